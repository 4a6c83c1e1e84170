import { Bounds, canvasUtils, type Matrix, type PointData, type Texture } from "pixi.js";
import type { Box } from "../Layout";
import type { Lettering } from "./lettering";
import type { Aperture, Outline } from "./outlines";
import { Stamp } from "./Stamp";
import { earnCopy, isWorthCopying, mayEarnCopy, readyCopy } from "./scaledCopies";
import { drawSlices, type Slices } from "./slices";

/** Whether a frame is all of its picture, and is drawn at its own size. */
function fills(
  picture: CanvasImageSource,
  across: number,
  down: number,
  { width, height }: Stamp,
): picture is ImageBitmap {
  const isOwnSize = across === width && down === height;
  return isOwnSize && picture instanceof ImageBitmap && picture.width === width && picture.height === height;
}

function pictureOf(texture: Texture): CanvasImageSource | null {
  const { resource } = texture.source;
  const isReady = resource instanceof ImageBitmap || resource instanceof HTMLCanvasElement;
  return isReady ? resource : canvasUtils.getCanvasSource(texture);
}

/** Makes the calls on a canvas. Each is dear, so it remembers the canvas's state and sets only what differs. */
export class Brush {
  /** Pixels to a unit. */
  zoom = 1;

  private nowMs = 0;
  private alpha = 1;
  private operation: GlobalCompositeOperation = "source-over";
  private isSmooth = true;
  private isTransformed = false;
  /** In pixels, the box around what the innermost mask lets through, or else the canvas. */
  private sight = new Bounds();
  private readonly outerSights: Bounds[] = [];

  constructor(private readonly context: CanvasRenderingContext2D) {}

  /** Starts a frame in one colour. */
  begin(background: string): void {
    const { context } = this;
    const { width, height } = context.canvas;
    this.nowMs = performance.now();
    this.sight.set(0, 0, width, height);
    this.reset();
    // This tells the browser that it need not keep the last frame.
    context.clearRect(0, 0, width, height);
    context.fillStyle = background;
    context.fillRect(0, 0, width, height);
  }

  /** Leaves the canvas as Pixi expects it, even after a frame that was cut short. */
  end(): void {
    while (this.outerSights.length > 0) this.unclip();
    this.blend("source-over");
  }

  clip({ path, box }: Aperture, transform: Matrix): void {
    this.context.save();
    this.place(transform);
    this.context.clip(path);
    this.outerSights.push(this.sight);
    this.sight = new Bounds();
    this.sight.addBounds(box, transform);
    this.sight.scale(this.zoom);
  }

  unclip(): void {
    this.sight = this.outerSights.pop() ?? this.sight;
    this.context.restore();
    this.reset();
  }

  blend(operation: GlobalCompositeOperation): void {
    if (operation !== this.operation) this.context.globalCompositeOperation = this.operation = operation;
  }

  fade(alpha: number): void {
    if (alpha !== this.alpha) this.context.globalAlpha = this.alpha = alpha;
  }

  /** Copies a picture of the canvas's size onto it. */
  fillWith(picture: ImageBitmap): void {
    this.unplace();
    this.context.drawImage(picture, 0, 0);
  }

  stamp(stamp: Stamp): void {
    if (!stamp.picture || this.isAside(stamp)) return;
    this.unplace();
    this.context.drawImage(stamp.picture, stamp.left, stamp.top);
  }

  /** Draws a texture. If a stamp would do the same again, it returns that. */
  texture(texture: Texture, anchor: PointData, transform: Matrix): Stamp | undefined {
    const picture = pictureOf(texture);
    if (!picture) return undefined;
    const { frame, orig, trim, source } = texture;
    const x = (trim?.x ?? 0) - anchor.x * orig.width;
    const y = (trim?.y ?? 0) - anchor.y * orig.height;
    const { width, height } = trim ?? orig;
    const scale = source.resolution;
    const across = frame.width * scale;
    const down = frame.height * scale;
    const box = { x, y, width, height };
    const stamp = this.stampOf(texture, box, transform);
    if (stamp) {
      stamp.picture = fills(picture, across, down, stamp) ? picture : this.copyFor(stamp, texture);
      if (stamp.picture) {
        this.stamp(stamp);
        return stamp;
      }
      if (this.isAside(stamp)) return undefined;
    }
    this.aim(texture, box, transform, stamp);
    this.context.drawImage(picture, frame.x * scale, frame.y * scale, across, down, x, y, width, height);
    return undefined;
  }

  /** Draws a panel. If a stamp would do the same again, it returns that. */
  panel(texture: Texture, slices: Slices, transform: Matrix): Stamp | undefined {
    const picture = pictureOf(texture);
    if (!picture) return undefined;
    const stamp = this.stampOf(texture, slices.box, transform);
    if (stamp) stamp.picture = this.copyFor(stamp, texture, slices);
    if (stamp?.picture) {
      this.stamp(stamp);
      return stamp;
    }
    this.aim(texture, slices.box, transform, stamp);
    drawSlices(this.context, picture, slices);
    return undefined;
  }

  lettering({ picture, x, y, width, height }: Lettering, transform: Matrix): void {
    this.smooth(true);
    this.place(transform);
    this.context.drawImage(picture, x, y, width, height);
  }

  outlines(outlines: readonly Outline[], transform: Matrix, opacity: number): void {
    const { context } = this;
    let lastFill = "";
    let lastPen: Outline["pen"];
    this.place(transform);
    for (const { path, color, alpha, pen } of outlines) {
      this.fade(alpha * opacity);
      if (!pen) {
        if (color !== lastFill) context.fillStyle = lastFill = color;
        context.fill(path);
        continue;
      }
      if (pen !== lastPen) {
        context.strokeStyle = color;
        context.lineWidth = pen.width;
        context.lineCap = pen.cap;
        context.lineJoin = pen.join;
        context.miterLimit = pen.miterLimit;
        lastPen = pen;
      }
      context.stroke(path);
    }
  }

  /** Only a smooth texture of a picture that cannot change has one, and only while it is upright. */
  private stampOf({ source }: Texture, box: Box, transform: Matrix): Stamp | undefined {
    const isUpright = transform.b === 0 && transform.c === 0 && transform.a > 0 && transform.d > 0;
    const isFixed = source.resource instanceof ImageBitmap && source.style.magFilter !== "nearest";
    return isUpright && isFixed ? new Stamp(box, transform, this.zoom) : undefined;
  }

  private copyFor(stamp: Stamp, texture: Texture, slices?: Slices): ImageBitmap | undefined {
    if (!isWorthCopying(stamp)) return undefined;
    const sighting = { texture, width: stamp.width, height: stamp.height, slices };
    const copy = readyCopy(sighting);
    if (!copy && mayEarnCopy(stamp) && !this.isAside(stamp)) earnCopy(sighting, this.nowMs);
    return copy;
  }

  /** Sets the canvas to draw in a view's units: on whole pixels if a copy may come, so that nothing shifts then. */
  private aim({ source }: Texture, box: Box, transform: Matrix, stamp?: Stamp): void {
    this.smooth(source.style.magFilter !== "nearest");
    if (!stamp || !mayEarnCopy(stamp)) {
      this.place(transform);
      return;
    }
    const across = stamp.width / box.width;
    const down = stamp.height / box.height;
    this.context.setTransform(across, 0, 0, down, stamp.left - box.x * across, stamp.top - box.y * down);
    this.isTransformed = true;
  }

  private isAside({ left, top, width, height }: Stamp): boolean {
    const { sight } = this;
    return left > sight.maxX || top > sight.maxY || left + width < sight.minX || top + height < sight.minY;
  }

  /** Puts the canvas in its first state, whoever used it last. */
  private reset(): void {
    const { context } = this;
    context.resetTransform();
    context.globalAlpha = this.alpha = 1;
    context.globalCompositeOperation = this.operation = "source-over";
    context.imageSmoothingEnabled = this.isSmooth = true;
    this.isTransformed = false;
  }

  private place({ a, b, c, d, tx, ty }: Matrix): void {
    const { zoom } = this;
    this.context.setTransform(a * zoom, b * zoom, c * zoom, d * zoom, tx * zoom, ty * zoom);
    this.isTransformed = true;
  }

  private unplace(): void {
    if (this.isTransformed) this.context.resetTransform();
    this.isTransformed = false;
  }

  private smooth(isSmooth: boolean): void {
    if (isSmooth !== this.isSmooth) this.context.imageSmoothingEnabled = this.isSmooth = isSmooth;
  }
}
