import { Container, Sprite, Texture } from "pixi.js";
import type { Pose } from "./motion";
import { glow, type Pen, paintBody, paintLight, roundPicture } from "./paint";
import { type Context, tierOf } from "./types";

/** The ticks in which a merge's pebble swells to its size. */
const SWELL_TICKS = 14;

/** From 0.6 to a little over 1, and back to 1. */
function swell(share: number): number {
  return share >= 1 ? 1 : 1 + 0.4 * (share - 1) ** 2 * (3.2 * (share - 1) + 2.2);
}

class StoneSprite extends Container {
  readonly halo = this.addChild(new Sprite({ anchor: 0.5, visible: false }));
  readonly body = this.addChild(new Sprite({ anchor: 0.5 }));
  readonly light = this.addChild(new Sprite({ anchor: 0.5 }));
}

/** Draws poses, with pictures made for the screen's own pixels. */
export class Stones extends Container {
  private readonly sprites: StoneSprite[] = [];
  private pictures: { body: Texture; light: Texture }[] = [];
  private readonly halo = Texture.from(
    roundPicture(128, (pen) => glow(pen, 0, 0, 100, "#ffd45e")),
    true,
  );
  private density = 0;

  constructor(private readonly context: Context) {
    super();
    this.once("destroyed", () => {
      this.dropPictures();
      this.halo.destroy(true);
    });
  }

  /** Repaints the stones if the screen's pixels to a unit have changed by much. */
  sharpen(density: number): void {
    if (Math.abs(density / this.density - 1) < 0.2) return;
    this.density = density;
    this.dropPictures();
    this.pictures = this.context.sheet.tiers.map(({ stone, radius }) => {
      const paint = (draw: (pen: Pen) => void) => Texture.from(roundPicture(2.6 * radius * density, draw), true);
      return {
        body: paint((pen) => paintBody(pen, stone, this.context.highContrast)),
        light: paint((pen) => paintLight(pen, stone)),
      };
    });
  }

  /** `size` is a share of each pose's full size. */
  draw(poses: readonly (Pose & { size?: number })[]): void {
    const { sheet, reducedMotion } = this.context;
    while (this.sprites.length < poses.length) this.sprites.push(this.addChild(new StoneSprite()));
    for (const [index, sprite] of this.sprites.entries()) {
      const pose = poses[index];
      const pictures = pose && this.pictures[pose.tier];
      sprite.visible = pictures !== undefined;
      if (!pose || !pictures) continue;
      const { radius, stone } = tierOf(sheet, pose.tier);
      const size = (pose.size ?? 1) * (reducedMotion ? 1 : swell(pose.age / SWELL_TICKS)) * (1 - pose.melt / 3);
      sprite.position.set(pose.x, -pose.y);
      sprite.scale.set((2 * radius * size) / pictures.body.width);
      sprite.body.texture = pictures.body;
      sprite.body.rotation = -2 * Math.PI * pose.turns;
      sprite.light.texture = pictures.light;
      sprite.halo.visible = stone === "sunstone";
      sprite.halo.texture = this.halo;
      sprite.halo.scale.set((1.6 * pictures.body.width) / this.halo.width);
    }
  }

  private dropPictures(): void {
    for (const { body, light } of this.sprites)
      if (!body.destroyed) [body.texture, light.texture] = [Texture.EMPTY, Texture.EMPTY];
    for (const { body, light } of this.pictures.splice(0)) for (const texture of [body, light]) texture.destroy(true);
  }
}
