import { type Graphics, Matrix, type NineSliceSprite, type Sprite, type Text } from "pixi.js";
import type { Particles } from "../Particles";
import type { Brush, Stamp } from "./Brush";
import { letteringOf } from "./lettering";
import { apertureOf, outlinesOf } from "./outlines";
import { type Slices, slicesOf } from "./slices";

const WHITE = 0xffffff;
const MIDDLE = { x: 0.5, y: 0.5 };

/** One thing to do in a frame. It keeps what it works out until its view changes. */
export interface Step {
  /** Whether it could. */
  draw(brush: Brush): boolean;
}

export class SpriteStep implements Step {
  private stamp: Stamp | undefined = undefined;
  private placedTick = -1;
  private viewTick = -1;

  constructor(
    private readonly view: Sprite,
    private readonly operation: GlobalCompositeOperation,
  ) {}

  draw(brush: Brush): boolean {
    const { view } = this;
    if (view.groupAlpha === 0) return true;
    brush.blend(this.operation);
    brush.fade(view.groupAlpha);
    if (this.stamp && view.updateTick === this.placedTick && view._didViewChangeTick === this.viewTick) {
      brush.stamp(this.stamp);
      return true;
    }
    const { texture } = view;
    if (view.groupColor !== WHITE || texture.rotate) return false;
    if (!texture.source) return true;
    this.stamp = brush.texture(texture, view.anchor, view.groupTransform);
    this.placedTick = view.updateTick;
    this.viewTick = view._didViewChangeTick;
    return true;
  }
}

export class PanelStep implements Step {
  private slices: Slices | undefined = undefined;
  private viewTick = -1;

  constructor(
    private readonly view: NineSliceSprite,
    private readonly operation: GlobalCompositeOperation,
  ) {}

  draw(brush: Brush): boolean {
    const { view } = this;
    if (view.groupAlpha === 0 || !view.texture.source) return true;
    if (view.groupColor !== WHITE || view.texture.rotate) return false;
    if (!this.slices || view._didViewChangeTick !== this.viewTick) this.slices = slicesOf(view);
    this.viewTick = view._didViewChangeTick;
    brush.blend(this.operation);
    brush.fade(view.groupAlpha);
    brush.panel(view.texture, this.slices, view.groupTransform);
    return true;
  }
}

export class TextStep implements Step {
  constructor(
    private readonly view: Text,
    private readonly operation: GlobalCompositeOperation,
  ) {}

  draw(brush: Brush): boolean {
    const { view } = this;
    if (view.groupAlpha === 0) return true;
    const lettering = letteringOf(view, brush.zoom);
    if (!lettering || view.groupColor !== WHITE) return false;
    brush.blend(this.operation);
    brush.fade(view.groupAlpha);
    brush.lettering(lettering, view.groupTransform);
    return true;
  }
}

export class ShapesStep implements Step {
  constructor(
    private readonly view: Graphics,
    private readonly operation: GlobalCompositeOperation,
  ) {}

  draw(brush: Brush): boolean {
    const { view } = this;
    if (view.groupAlpha === 0) return true;
    const outlines = outlinesOf(view.context);
    if (!outlines || view.groupColor !== WHITE) return false;
    brush.blend(this.operation);
    brush.outlines(outlines, view.groupTransform, view.groupAlpha);
    return true;
  }
}

/** Draws particles from their figures, with no sprite for each. */
export class ParticlesStep implements Step {
  private readonly transform = new Matrix();

  constructor(private readonly view: Particles) {}

  draw(brush: Brush): boolean {
    const { view, transform } = this;
    const { live, groupAlpha, groupTransform } = view;
    if (view.groupColor !== WHITE) return false;
    for (const { texture, x, y, scale, rotation, alpha, burst } of live) {
      if (texture.rotate) return false;
      const along = Math.cos(rotation) * scale;
      const across = Math.sin(rotation) * scale;
      transform.set(along, across, -across, along, x, y).appendFrom(transform, groupTransform);
      brush.blend(burst.additive ? "lighter" : "source-over");
      brush.fade(alpha * groupAlpha);
      brush.texture(texture, MIDDLE, transform);
    }
    return true;
  }
}

/** Covers the canvas with a picture of its size. */
export class PictureStep implements Step {
  constructor(private readonly picture: ImageBitmap) {}

  draw(brush: Brush): boolean {
    brush.stamp({ picture: this.picture, left: 0, top: 0 });
    return true;
  }
}

export class ClipStep implements Step {
  constructor(private readonly mask: Graphics) {}

  draw(brush: Brush): boolean {
    const area = apertureOf(this.mask.context);
    if (area) brush.clip(area, this.mask.groupTransform);
    return area !== undefined;
  }
}

export const UNCLIP: Step = {
  draw(brush) {
    brush.unclip();
    return true;
  },
};
