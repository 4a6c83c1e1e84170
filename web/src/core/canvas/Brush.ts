import { Bounds, canvasUtils, type Matrix, type PointData, type Texture } from "pixi.js";
import type { Lettering } from "./lettering";
import type { Aperture, Outline } from "./outlines";
import { scaledCopy } from "./scaledCopies";
import type { Slices } from "./slices";

/** A picture that is copied as it is to whole pixels. */
export interface Stamp {
  picture: CanvasImageSource;
  left: number;
  top: number;
}

/** Smaller sprites are cheap, and would show the steps between pixels. Larger ones would take too much memory. */
function isWorthCopying(width: number, height: number): boolean {
  return width >= 40 && height >= 40 && width * height <= 400 * 400;
}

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

  stamp({ picture, left, top }: Stamp): void {
    this.unplace();
    this.context.drawImage(picture, left, top);
  }

  /** Draws a texture. If a stamp would do the same again, it returns that. */
  texture(texture: Texture, anchor: PointData, transform: Matrix): Stamp | undefined {
    const { context, zoom, sight } = this;
    const { frame, orig, trim, source } = texture;
    const x = (trim?.x ?? 0) - anchor.x * orig.width;
    const y = (trim?.y ?? 0) - anchor.y * orig.height;
    const { width: across, height: down } = trim ?? orig;
    const width = Math.round(across * transform.a * zoom);
    const height = Math.round(down * transform.d * zoom);
    const left = Math.round((transform.tx + (x + across / 2) * transform.a) * zoom - width / 2);
    const top = Math.round((transform.ty + (y + down / 2) * transform.d) * zoom - height / 2);
    const isUpright = transform.b === 0 && transform.c === 0 && width > 0 && height > 0;
    const isAside = left > sight.maxX || top > sight.maxY || left + width < sight.minX || top + height < sight.minY;
    const picture = isUpright && isAside ? null : pictureOf(texture);
    if (!picture) return undefined;

    this.smooth(source.style.magFilter !== "nearest");
    // On whole pixels with or without a copy, so that nothing shifts when it gets one.
    const isFixed = isUpright && this.isSmooth && picture instanceof ImageBitmap;
    const snaps = isFixed && isWorthCopying(width, height);
    const scale = source.resolution;
    const isWhole = isFixed && !snaps && fills(picture, frame.width * scale, frame.height * scale, width, height);
    const copy = isWhole ? picture : snaps && scaledCopy(texture, picture, width, height, this.nowMs);
    if (copy) {
      const stamp = { picture: copy, left, top };
      this.stamp(stamp);
      return stamp;
    }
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

  panel(texture: Texture, { columns, rows }: Slices, transform: Matrix): void {
    const picture = pictureOf(texture);
    if (!picture) return;
    this.smooth(texture.source.style.magFilter !== "nearest");
    this.place(transform);
    for (const x of columns) {
      for (const y of rows) this.context.drawImage(picture, x.from, y.from, x.span, y.span, x.to, y.to, x.size, y.size);
    }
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
