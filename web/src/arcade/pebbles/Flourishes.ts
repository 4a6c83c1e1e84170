import { type Container, Sprite, type Text, type TextStyleOptions, Texture } from "pixi.js";
import { AbstractDrawable } from "../../core/AbstractDrawable";
import { Timeline } from "../../core/animation/Timeline";
import { Particles } from "../../core/Particles";
import type { Stone } from "../../generated/pebbles";
import type { ViewContext } from "../contract";
import { LOOKS } from "./looks";
import { disc, glow, type Pen, roundPicture, shades } from "./paint";
import { type Types, tierOf } from "./types";

type Write = (content: string, style: TextStyleOptions) => Text;

const SPARK = "M0 -100Q12 -12 100 0Q12 12 0 100Q-12 12 -100 0Q-12 -12 0 -100Z";
const easeOut = (share: number) => 1 - (1 - share) ** 3;

/** What a merge throws off. Positions are in the jar's units, with `y` up from its floor. */
export class Flourishes extends AbstractDrawable {
  private readonly textures = new Map<string, Texture>();
  private readonly particles: Particles;

  constructor(
    private readonly context: ViewContext<Types>,
    private readonly write: Write,
  ) {
    super(context);
    const density = () => (context.reducedMotion ? 0 : context.app.quality.current.particles);
    this.particles = new Particles(context, 0, density).attach(this);
    this.once("destroyed", () => {
      for (const texture of this.textures.values()) texture.destroy(true);
    });
  }

  merge(x: number, y: number, tier: number, points: number): void {
    const { radius, stone } = tierOf(this.context.sheet, tier);
    const ring = new Sprite({ texture: this.ring, anchor: 0.5, x, y: -y, visible: !this.context.reducedMotion });
    this.during(ring, 0.45, (share) => {
      ring.setSize(2 * radius * (0.8 + 0.75 * easeOut(share)));
      ring.alpha = 1 - share;
    });
    const burst = { x, y: -y, area: [radius, radius] as const, speed: 260 + radius * 3, gravity: 700, life: 0.6 };
    this.particles.burst({ ...burst, frames: [this.chip(stone)], count: 6 + tier * 2, size: 10 + tier });
    this.particles.burst({ ...burst, frames: [this.spark], count: tier, size: 22 + tier * 2, spin: 4, gravity: 0 });

    const style = {
      fontSize: 26 + tier * 3,
      fontWeight: "800",
      stroke: { color: "#141230", width: 6, join: "round" },
    } as const;
    const label = this.write(`\u2066+${this.context.i18n.number(points)}\u2069`, style);
    this.during(label, 0.9, (share) => {
      label.position.set(x, -y - radius * 0.4 - (this.context.reducedMotion ? 0 : 56 * easeOut(share)));
      label.alpha = Math.min(1, 3 * (1 - share));
    });
  }

  celebrate(x: number, y: number): void {
    const { width, line } = this.context.sheet.jar;
    const frames = [this.spark];
    this.particles.burst({ frames, x, y: -y, count: 70, speed: 950, gravity: 600, life: 1.8, size: 44, spin: 5 });
    for (const { stone } of this.context.sheet.tiers) {
      const rain = { x: width / 2, y: -line * 1.1, area: [width, 120] as const, speed: 240, gravity: 190, life: 2.8 };
      this.particles.burst({ ...rain, frames: [this.chip(stone)], count: 9, size: 18 });
    }
  }

  private get ring(): Texture {
    return this.texture("ring", 192, (pen) => {
      const light = pen.createRadialGradient(0, 0, 0, 0, 0, 100);
      disc(pen, 0, 0, 100, shades(light, [0, "#ffffff99"], [0.7, "#ffffff10"], [0.92, "#ffffffcc"], [1, "#ffffff00"]));
    });
  }

  private get spark(): Texture {
    return this.texture("spark", 64, (pen) => {
      glow(pen, 0, 0, 80, "#ffd45e");
      pen.fillStyle = "#fffbe6";
      pen.fill(new Path2D(SPARK));
    });
  }

  private chip(stone: Stone): Texture {
    return this.texture(stone, 32, (pen) => disc(pen, 0, 0, 96, LOOKS[stone].body[0]));
  }

  private texture(name: string, pixels: number, draw: (pen: Pen) => void): Texture {
    const texture = this.textures.get(name) ?? Texture.from(roundPicture(pixels, draw), true);
    this.textures.set(name, texture);
    return texture;
  }

  private during(child: Container, seconds: number, draw: (share: number) => void): void {
    this.addChild(child);
    draw(0);
    this.animate(
      Timeline()
        .run(draw, { dur: seconds, ease: "linear" })
        .call(() => child.destroy()),
    );
  }
}
