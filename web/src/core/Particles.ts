import { Sprite, Texture } from "pixi.js";
import { AbstractDrawable, type Host } from "./AbstractDrawable";
import { decorativeRandom } from "./random";

/** A handful of particles. Distances are in the view's own units, times in seconds and angles in radians. */
export interface Burst {
  /** Shown in turn. */
  frames: readonly Texture[];
  fps?: number;
  x: number;
  y: number;
  /** The width and height of the box around `x, y` that they start in. */
  area?: readonly [number, number];
  count: number;
  /** The fastest particle's; the slowest has half. */
  speed?: number;
  /** The mean direction; straight up unless given. */
  angle?: number;
  /** The angle that they fan over; a full circle unless given. */
  spread?: number;
  gravity?: number;
  life?: number;
  /** The largest particle's width. */
  size?: number;
  /** The fastest turn, in radians a second. */
  spin?: number;
  opacity?: number;
  additive?: boolean;
  /** Upright and of two sizes only, which Canvas2D draws several times faster. */
  plain?: boolean;
}

/** @internal */
export interface Particle {
  burst: Burst;
  texture: Texture;
  x: number;
  y: number;
  scale: number;
  rotation: number;
  alpha: number;
  vx: number;
  vy: number;
  turn: number;
  age: number;
  life: number;
  phase: number;
}

const MAX_PARTICLES = 240;

/** Small pictures under gravity. */
export class Particles extends AbstractDrawable {
  /** @internal */
  readonly live: Particle[] = [];
  private readonly random = decorativeRandom(1);
  private readonly sprites: Sprite[] = [];

  /** `density` is the share of each burst to show, from 0 to 1. @internal */
  constructor(
    host: Host,
    zIndex: number,
    private readonly density: () => number = () => 1,
  ) {
    super(host, zIndex);
    this.everyFrame((seconds) => this.move(seconds));
    this.listen("THEME_CHANGED", () => this.clear());
    this.onRender = () => this.arrangeSprites();
  }

  /** @internal */
  get count(): number {
    return this.live.length;
  }

  burst(burst: Burst): void {
    const [first] = burst.frames;
    if (!first || this.host.clock.instant) return;
    const wanted = Math.floor(burst.count * this.density() + this.random());
    if (wanted === 0) return;
    const { speed = 300, angle = -Math.PI / 2, spread = Math.PI * 2, life = 0.8, size = 48, plain } = burst;
    const spin = plain ? 0 : (burst.spin ?? 0);
    const centred = () => this.random() - 0.5;
    for (let left = Math.min(wanted, MAX_PARTICLES - this.live.length); left > 0; left--) {
      const heading = angle + centred() * spread;
      const pace = speed * (0.5 + this.random() / 2);
      const rotation = spin === 0 ? 0 : this.random() * Math.PI * 2;
      const x = burst.x + centred() * (burst.area?.[0] ?? 0);
      const y = burst.y + centred() * (burst.area?.[1] ?? 0);
      const share = this.random();
      this.live.push({
        burst,
        texture: first,
        x,
        y,
        scale: (size * (0.6 + 0.4 * (plain ? Math.round(share) : share))) / first.width,
        rotation,
        alpha: 0,
        vx: Math.cos(heading) * pace,
        vy: Math.sin(heading) * pace,
        turn: centred() * 2 * spin,
        age: 0,
        life: life * (0.75 + this.random() / 4),
        phase: this.random() * burst.frames.length,
      });
    }
  }

  clear(): void {
    this.live.length = 0;
    this.arrangeSprites();
  }

  private move(seconds: number): void {
    let kept = 0;
    for (const particle of this.live) {
      const { burst } = particle;
      particle.age += seconds;
      const share = particle.age / particle.life;
      if (share >= 1) continue;
      particle.vy += (burst.gravity ?? 0) * seconds;
      particle.x += particle.vx * seconds;
      particle.y += particle.vy * seconds;
      particle.rotation += particle.turn * seconds;
      particle.alpha = (burst.opacity ?? 1) * Math.min(1, share * 12, (1 - share) * 4);
      const frame = Math.floor(particle.phase + particle.age * (burst.fps ?? 0)) % burst.frames.length;
      particle.texture = burst.frames[frame] ?? particle.texture;
      this.live[kept++] = particle;
    }
    if (kept < this.live.length) this.live.length = kept;
  }

  /** Only a frame that Pixi draws needs a sprite for each. */
  private arrangeSprites(): void {
    const { live, sprites } = this;
    while (sprites.length < live.length) sprites.push(this.addChild(new Sprite({ anchor: 0.5 })));
    for (const [index, sprite] of sprites.entries()) {
      const particle = live[index];
      sprite.visible = particle !== undefined;
      sprite.texture = particle?.texture ?? Texture.EMPTY;
      if (!particle) continue;
      sprite.position.set(particle.x, particle.y);
      sprite.scale.set(particle.scale);
      sprite.rotation = particle.rotation;
      sprite.alpha = particle.alpha;
      sprite.blendMode = particle.burst.additive ? "add" : "normal";
    }
  }
}
