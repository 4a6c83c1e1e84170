import {
  type Container,
  type Graphics,
  Matrix,
  type NineSliceSprite,
  type Sprite,
  type Text,
  type Texture,
} from "pixi.js";
import type { Particles } from "../Particles";
import type { Brush } from "./Brush";
import { letteringOf } from "./lettering";
import { apertureOf, outlinesOf } from "./outlines";
import type { Stamp } from "./Stamp";
import { type Slices, slicesOf } from "./slices";

const WHITE = 0xffffff;
const MIDDLE = { x: 0.5, y: 0.5 };

/** One thing to do in a frame. It keeps what it works out until its view changes. */
export interface Step {
  /** Whether it could. */
  draw(brush: Brush): boolean;
}

/** Draws one view, unless it is clear. It cannot tint. */
export abstract class ViewStep<View extends Container = Container> implements Step {
  operation: GlobalCompositeOperation = "source-over";

  constructor(protected readonly view: View) {}

  draw(brush: Brush): boolean {
    const { groupAlpha, groupColor } = this.view;
    if (groupAlpha === 0) return true;
    if (groupColor !== WHITE) return false;
    brush.blend(this.operation);
    brush.fade(groupAlpha);
    return this.paint(brush);
  }

  protected abstract paint(brush: Brush): boolean;
}

/** Draws a view of one texture, with a stamp for as long as that holds. */
abstract class TextureStep<View extends Sprite | NineSliceSprite> extends ViewStep<View> {
  private stamp: Stamp | undefined = undefined;
  private placedTick = -1;
  private viewTick = -1;

  protected paint(brush: Brush): boolean {
    const { view, stamp } = this;
    const isInPlace = view.updateTick === this.placedTick;
    const looksAlike = view._didViewChangeTick === this.viewTick;
    this.placedTick = view.updateTick;
    if (stamp && looksAlike && (isInPlace || stamp.slideTo(view.groupTransform))) {
      brush.stamp(stamp);
      return true;
    }
    const { texture } = view;
    this.stamp = undefined;
    if (texture.rotate) return false;
    if (!texture.source) return true;
    this.stamp = this.paintAnew(brush, texture, looksAlike);
    this.viewTick = view._didViewChangeTick;
    return true;
  }

  protected abstract paintAnew(brush: Brush, texture: Texture, looksAlike: boolean): Stamp | undefined;
}

export class SpriteStep extends TextureStep<Sprite> {
  protected paintAnew(brush: Brush, texture: Texture): Stamp | undefined {
    return brush.texture(texture, this.view.anchor, this.view.groupTransform);
  }
}

export class PanelStep extends TextureStep<NineSliceSprite> {
  private slices: Slices | undefined = undefined;

  protected paintAnew(brush: Brush, texture: Texture, looksAlike: boolean): Stamp | undefined {
    if (!this.slices || !looksAlike) this.slices = slicesOf(this.view);
    return brush.panel(texture, this.slices, this.view.groupTransform);
  }
}

export class TextStep extends ViewStep<Text> {
  protected paint(brush: Brush): boolean {
    const lettering = letteringOf(this.view, brush.zoom);
    if (lettering) brush.lettering(lettering, this.view.groupTransform);
    return lettering !== undefined;
  }
}

export class ShapesStep extends ViewStep<Graphics> {
  protected paint(brush: Brush): boolean {
    const { context, groupTransform, groupAlpha } = this.view;
    const outlines = outlinesOf(context);
    if (outlines) brush.outlines(outlines, groupTransform, groupAlpha);
    return outlines !== undefined;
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
    brush.fillWith(this.picture);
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
