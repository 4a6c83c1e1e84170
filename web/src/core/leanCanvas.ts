import {
  type Batch,
  type BatchableSprite,
  type CanvasRenderer,
  canvasUtils,
  DefaultBatcher,
  type TextureSource,
} from "pixi.js";
import { scaledCopy } from "./scaledCopies";

const WHITE = 0xffffff;

/** A sprite that needs no tint, turned frame or rounding, as nearly all do. */
function isPlain({ packAsQuad, color, texture, roundPixels }: BatchableSprite): boolean {
  const { source, rotate } = texture;
  const isSmooth = source.style.scaleMode !== "nearest" && source.style.addressModeU === "clamp-to-edge";
  return packAsQuad && (color & WHITE) === WHITE && !rotate && !roundPixels && isSmooth;
}

/** Smaller sprites are cheap, and would show the steps between pixels. Larger ones would take too much memory. */
function isWorthCopying(width: number, height: number): boolean {
  return Math.min(width, height) >= 40 && width * height <= 400 * 400;
}

/**
 * Trims the work of each sprite on Canvas2D. Pixi sets the whole drawing state again for every one, and packs vertices
 * that only a GPU would read. A batch with anything but plain sprites still goes Pixi's way.
 */
export function makeCanvasLean(renderer: CanvasRenderer): void {
  const { canvasContext, globalUniforms } = renderer;
  const pipe = renderer.renderPipes.batch;
  const inFull = pipe.execute.bind(pipe);
  pipe.execute = (batch: Batch) => {
    const quads = (batch.elements ?? []) as BatchableSprite[];
    const { worldColor, worldTransformMatrix: world } = globalUniforms.globalUniformData;
    const isIdentity = world.a === 1 && world.d === 1 && !(world.b || world.c || world.tx || world.ty);
    if (worldColor >>> 0 !== 0xffffffff || !isIdentity || !quads.every(isPlain)) return inFull(batch);

    const { activeContext: context, activeResolution: zoom } = canvasContext;
    canvasContext.setBlendMode(batch.blendMode);
    context.imageSmoothingEnabled = true;
    let lastAlpha = -1;
    let source: TextureSource | undefined;
    let picture: CanvasImageSource | null = null;
    for (const { texture, color, transform, bounds } of quads) {
      const alpha = color >>> 24;
      if (alpha === 0) continue;
      if (texture.source !== source) picture = canvasUtils.getCanvasSource(texture);
      source = texture.source;
      if (!picture) continue;
      if (alpha !== lastAlpha) context.globalAlpha = alpha / 255;
      lastAlpha = alpha;
      const { a, b, c, d, tx, ty } = transform;
      const { frame } = texture;
      const scale = source.resolution;
      const from = [frame.x * scale, frame.y * scale, frame.width * scale, frame.height * scale] as const;
      const [across, down] = [bounds.maxX - bounds.minX, bounds.maxY - bounds.minY];
      const [width, height] = [Math.round(across * a * zoom), Math.round(down * d * zoom)];
      if (b !== 0 || c !== 0 || !(picture instanceof ImageBitmap) || !isWorthCopying(width, height)) {
        context.setTransform(a * zoom, b * zoom, c * zoom, d * zoom, tx * zoom, ty * zoom);
        context.drawImage(picture, ...from, bounds.minX, bounds.minY, across, down);
        continue;
      }
      // On whole pixels with or without a copy, so that nothing shifts when it gets one.
      const left = Math.round((tx + (bounds.minX + across / 2) * a) * zoom - width / 2);
      const top = Math.round((ty + (bounds.minY + down / 2) * d) * zoom - height / 2);
      const copy = scaledCopy(texture, picture, width, height);
      context.resetTransform();
      if (copy) context.drawImage(copy, left, top);
      else context.drawImage(picture, ...from, left, top, width, height);
    }
  };

  const startBatch = pipe.buildStart.bind(pipe);
  pipe.buildStart = (instructions) => {
    startBatch(instructions);
    const batcher = (pipe as unknown as { _activeBatch: unknown })._activeBatch;
    if (batcher instanceof DefaultBatcher) batcher.packQuadAttributes = batcher.packQuadIndex = packNothing;
  };
}

function packNothing(): void {}
