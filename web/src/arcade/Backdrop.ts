import { Sprite, Texture } from "pixi.js";
import type { Box } from "../core/Layout";

/** A picture behind a view that is painted anew for each size of the window. It frees the one before. */
export class Backdrop extends Sprite {
  constructor() {
    super({ zIndex: -1 });
  }

  /** Stretches a canvas over `box`. Without one, nothing is shown. */
  hang(canvas: HTMLCanvasElement | undefined, box: Box): void {
    this.release();
    if (canvas) this.texture = Texture.from(canvas, true);
    this.position.set(box.x, box.y);
    this.setSize(box.width, box.height);
  }

  override destroy(): void {
    if (!this.destroyed) this.release();
    super.destroy();
  }

  private release(): void {
    const old = this.texture;
    this.texture = Texture.EMPTY;
    if (old !== Texture.EMPTY) old.destroy(true);
  }
}
