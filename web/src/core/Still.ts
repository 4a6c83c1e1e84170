import { Container, type DestroyOptions, ImageSource, Matrix, RenderTexture, Sprite, Texture } from "pixi.js";
import type { Application } from "./Application";
import type { Point } from "./animation/bezier";
import { makeBitmap } from "./canvas/bitmap";

/** Swaps a canvas for a bitmap, which is cheaper to draw. */
function fixed(drawn: Texture): Texture {
  const bitmap = makeBitmap(drawn.width, drawn.height, (context) => context.drawImage(drawn.source.resource, 0, 0));
  if (!bitmap) return drawn;
  drawn.destroy(true);
  return new Texture({ source: new ImageSource({ resource: bitmap }) });
}

/**
 * Large art that seldom changes. Canvas2D in software spends most of a frame scaling such art, so there it is drawn
 * once at the screen's own pixels and then only copied. WebGL draws `content` as it is.
 */
export class Still extends Container {
  readonly content = new Container();
  private readonly copy?: Sprite;

  constructor(private readonly app: Application) {
    super();
    if (app.backend === "canvas") this.copy = new Sprite();
    this.addChild(this.copy ?? this.content);
  }

  /** Call it after changing `content`. `origin` and `scale` say where its parent is, in CSS pixels. */
  refresh(origin: Point = { x: 0, y: 0 }, scale = 1): void {
    if (!this.copy) return;
    const { renderer } = this.app;
    const zoom = scale * renderer.resolution;
    const [x, y] = [origin.x * renderer.resolution, origin.y * renderer.resolution];
    const bounds = this.content.getLocalBounds();
    const left = Math.max(0, Math.floor(x + bounds.minX * zoom));
    const top = Math.max(0, Math.floor(y + bounds.minY * zoom));
    const width = Math.max(1, Math.min(renderer.canvas.width, Math.ceil(x + bounds.maxX * zoom)) - left);
    const height = Math.max(1, Math.min(renderer.canvas.height, Math.ceil(y + bounds.maxY * zoom)) - top);

    this.dropCopy();
    const target = RenderTexture.create({ width, height, resolution: 1 });
    const transform = new Matrix(zoom, 0, 0, zoom, x - left, y - top);
    renderer.render({ container: this.content, target, transform, clear: false });
    this.copy.texture = fixed(target);
    this.copy.scale.set(1 / zoom);
    this.copy.position.set((left - x) / zoom, (top - y) / zoom);
  }

  override destroy(_options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.dropCopy();
    this.content.destroy({ children: true, context: true });
    super.destroy({ children: true });
  }

  private dropCopy(): void {
    if (!this.copy || this.copy.texture === Texture.EMPTY) return;
    const { texture } = this.copy;
    this.copy.texture = Texture.EMPTY;
    const { resource } = texture.source;
    texture.destroy(true);
    if (resource instanceof ImageBitmap) resource.close();
  }
}
