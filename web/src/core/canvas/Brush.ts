import { Bounds, canvasUtils, type Matrix, type PointData, type Texture } from "pixi.js";
import type { Lettering } from "./lettering";
import type { Aperture, Outline } from "./outlines";
import { Stamp } from "./Stamp";
import { isWorthCopying, scaledCopy } from "./scaledCopies";
import { drawSlices, type Slices } from "./slices";

/** Whether a frame is all of its picture, and is drawn at its own size. */
function fills(picture: ImageBitmap, across: number, down: number, width: number, height: number): boolean {
  return across === width && down === height && picture.width === width && picture.height === height;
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
  cover(picture: ImageBitmap): void {
    this.unplace();
    this.context.drawImage(picture, 0, 0);
  }

  stamp({ picture, left, top, width, height }: Stamp): void {
    if (this.isAside(left, top, width, height)) return;
    this.unplace();
    this.context.drawImage(picture, left, top);
  }

  /** Draws a texture. If a stamp would do the same again, it returns that. */
  texture(texture: Texture, anchor: PointData, transform: Matrix): Stamp | undefined {
    const picture = pictureOf(texture);
    if (!picture) return undefined;
    const { context, zoom } = this;
    const { frame, orig, trim, source } = texture;
    const x = (trim?.x ?? 0) - anchor.x * orig.width;
    const y = (trim?.y ?? 0) - anchor.y * orig.height;
    const { width: across, height: down } = trim ?? orig;
    const width = Math.round(across * transform.a * zoom);
    const height = Math.round(down * transform.d * zoom);
    const shiftX = (x + across / 2) * transform.a * zoom - width / 2;
    const shiftY = (y + down / 2) * transform.d * zoom - height / 2;
    const isUpright = transform.b === 0 && transform.c === 0 && width > 0 && height > 0;
    const isSmooth = source.style.magFilter !== "nearest";

    // On whole pixels with or without a copy, so that nothing shifts when it gets one.
    const isFixed = isUpright && isSmooth && picture instanceof ImageBitmap;
    const snaps = isFixed && isWorthCopying(width, height);
    const scale = source.resolution;
    const isWhole = isFixed && !snaps && fills(picture, frame.width * scale, frame.height * scale, width, height);
    const copy = isWhole ? picture : snaps && scaledCopy({ texture, width, height }, picture, this.nowMs);
    if (copy) {
      const stamp = new Stamp(copy, width, height, shiftX, shiftY, zoom, transform);
      this.stamp(stamp);
      return stamp;
    }
    const left = Math.round(transform.tx * zoom + shiftX);
    const top = Math.round(transform.ty * zoom + shiftY);
    if (isUpright && this.isAside(left, top, width, height)) return undefined;
    this.smooth(isSmooth);
    const fromX = frame.x * scale;
    const fromY = frame.y * scale;
    const fromWidth = frame.width * scale;
    const fromHeight = frame.height * scale;
    if (snaps) {
      this.unplace();
      context.drawImage(picture, fromX, fromY, fromWidth, fromHeight, left, top, width, height);
    } else {
      this.place(transform);
      context.drawImage(picture, fromX, fromY, fromWidth, fromHeight, x, y, across, down);
    }
    return undefined;
  }

  /** Draws a panel. If a stamp would do the same again, it returns that. */
  panel(texture: Texture, slices: Slices, transform: Matrix): Stamp | undefined {
    const picture = pictureOf(texture);
    if (!picture) return undefined;
    const { zoom } = this;
    const { box } = slices;
    const width = Math.round(box.width * transform.a * zoom);
    const height = Math.round(box.height * transform.d * zoom);
    const isSmooth = texture.source.style.magFilter !== "nearest";
    const isFixed = transform.b === 0 && transform.c === 0 && isSmooth && picture instanceof ImageBitmap;
    const copy =
      isFixed && isWorthCopying(width, height) && scaledCopy({ texture, width, height, slices }, picture, this.nowMs);
    if (copy) {
      const shiftX = (box.x + box.width / 2) * transform.a * zoom - width / 2;
      const shiftY = (box.y + box.height / 2) * transform.d * zoom - height / 2;
      const stamp = new Stamp(copy, width, height, shiftX, shiftY, zoom, transform);
      this.stamp(stamp);
      return stamp;
    }
    this.smooth(isSmooth);
    this.place(transform);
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

  private isAside(left: number, top: number, width: number, height: number): boolean {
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
