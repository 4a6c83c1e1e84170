import type { Matrix } from "pixi.js";
import type { Box } from "../Layout";

/** The whole pixels that an upright sprite or panel goes to, and its picture at that size if it has one. */
export class Stamp {
  picture: ImageBitmap | undefined = undefined;
  readonly width: number;
  readonly height: number;
  left = 0;
  top = 0;
  private readonly scaleX: number;
  private readonly scaleY: number;
  /** From the view's origin to its corner, in pixels. */
  private readonly shiftX: number;
  private readonly shiftY: number;

  /** `box` is in the view's own units, and `zoom` in pixels to a unit of the scene. */
  constructor(
    box: Box,
    transform: Matrix,
    private readonly zoom: number,
  ) {
    this.scaleX = transform.a;
    this.scaleY = transform.d;
    this.width = Math.round(box.width * transform.a * zoom);
    this.height = Math.round(box.height * transform.d * zoom);
    this.shiftX = (box.x + box.width / 2) * transform.a * zoom - this.width / 2;
    this.shiftY = (box.y + box.height / 2) * transform.d * zoom - this.height / 2;
    this.slideTo(transform);
  }

  /** Follows its view, and tells whether it could: not if that has turned or changed its size. */
  slideTo({ a, b, c, d, tx, ty }: Matrix): boolean {
    this.left = Math.round(tx * this.zoom + this.shiftX);
    this.top = Math.round(ty * this.zoom + this.shiftY);
    return a === this.scaleX && d === this.scaleY && b === 0 && c === 0;
  }
}
