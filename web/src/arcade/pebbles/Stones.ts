import { Container, Sprite, Texture } from "pixi.js";
import type { Pose } from "./motion";
import { glow, type Pen, paintBody, paintLight, roundPicture, shades } from "./paint";
import { type Context, tierOf } from "./types";

/** The ticks for which a merge's pebble bulges, and for which one of the top tier sends out rays. */
const BULGE_TICKS = 16;
const RAY_TICKS = 220;

function paintRays(pen: Pen): void {
  pen.fillStyle = shades(pen.createRadialGradient(0, 0, 10, 0, 0, 100), [0, "#fff3b0"], [1, "#ffb02e00"]);
  for (let ray = 0; ray < 12; ray++) {
    pen.rotate(Math.PI / 6);
    pen.fill(new Path2D("M0 0L-13 -99H13Z"));
  }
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
  private readonly rays = this.addChild(
    new Sprite({ texture: Texture.from(roundPicture(384, paintRays), true), anchor: 0.5 }),
  );
  private density = 0;

  constructor(private readonly context: Context) {
    super();
    const { texture: rays } = this.rays;
    this.once("destroyed", () => {
      rays.destroy(true);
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

  draw(poses: readonly Pose[]): void {
    const { sheet, reducedMotion } = this.context;
    this.drawRays(
      reducedMotion ? undefined : poses.findLast(({ tier, age }) => tier === sheet.tiers.length - 1 && age < RAY_TICKS),
    );
    while (this.sprites.length < poses.length) this.sprites.push(this.addChild(new StoneSprite()));
    for (const [index, sprite] of this.sprites.entries()) {
      const pose = poses[index];
      const pictures = pose && this.pictures[pose.tier];
      sprite.visible = pictures !== undefined;
      if (!pose || !pictures) continue;
      const { radius, stone } = tierOf(sheet, pose.tier);
      const bulge = reducedMotion ? 0 : 0.1 * Math.sin(Math.PI * Math.min(1, pose.age / BULGE_TICKS));
      const size = pose.size * (1 + bulge) * (1 - pose.melt / 3);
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

  private drawRays(from: Pose | undefined): void {
    this.rays.visible = from !== undefined;
    if (!from) return;
    const share = from.age / RAY_TICKS;
    this.rays.position.set(from.x, -from.y);
    this.rays.setSize(2.3 * this.context.sheet.jar.width * Math.sqrt(Math.min(1, share * 5)));
    this.rays.rotation = share * 1.8;
    this.rays.alpha = Math.min(1, 3 * (1 - share));
  }

  private dropPictures(): void {
    for (const { body, light } of this.sprites)
      if (!body.destroyed) [body.texture, light.texture] = [Texture.EMPTY, Texture.EMPTY];
    for (const { body, light } of this.pictures.splice(0)) for (const texture of [body, light]) texture.destroy(true);
  }
}
