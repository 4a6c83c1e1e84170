import type { Matrix } from "pixi.js";

/** An upright sprite's picture at its size on the screen, and the whole pixels that it goes to. */
export class Stamp {
  left = 0;
  top = 0;
  private readonly scaleX: number;
  private readonly scaleY: number;

  /** The picture's corner is `shiftX, shiftY` pixels from the origin of `transform`, and a unit is `zoom` pixels. */
  constructor(
    readonly picture: ImageBitmap,
    readonly width: number,
    readonly height: number,
    private readonly shiftX: number,
    private readonly shiftY: number,
    private readonly zoom: number,
    transform: Matrix,
  ) {
    this.scaleX = transform.a;
    this.scaleY = transform.d;
    this.slideTo(transform);
  }

  /** Follows its sprite, and tells whether it could: not if that has turned or changed its size. */
  slideTo({ a, b, c, d, tx, ty }: Matrix): boolean {
    this.left = Math.round(tx * this.zoom + this.shiftX);
    this.top = Math.round(ty * this.zoom + this.shiftY);
    return a === this.scaleX && d === this.scaleY && b === 0 && c === 0;
  }
}
