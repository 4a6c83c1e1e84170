import { Container, Graphics, Texture } from "pixi.js";
import type { Host } from "../../core/AbstractDrawable";
import type { Application } from "../../core/Application";
import { Animations, type PayloadOf } from "../../core/animation/Animations";
import type { Point } from "../../core/animation/bezier";
import { Timeline } from "../../core/animation/Timeline";
import { Clock } from "../../core/Clock";
import type { IEventBus } from "../../core/EventBus";
import type { Box } from "../../core/Layout";
import { Particles } from "../../core/Particles";
import type { ResourceManager } from "../../core/ResourceManager";
import { ZLayers } from "../../core/ZLayers";
import type { SlotSheet } from "../../generated/slot";
import { GridShape } from "../Grid";
import { Banner } from "./Banner";

/** The player's language and preferences, as the canvas needs them. */
export interface Player {
  t(key: string, values?: Record<string, string | number>): string;
  money(amount: number): string;
  number(value: number): string;
  /** A symbol's name for players. */
  symbol(name: string): string;
  rightToLeft(): boolean;
  turbo(): boolean;
  reducedMotion(): boolean;
  highContrast(): boolean;
}

/** The room for jackpots and gauges, in board units: `upright` on either side of the reels, or else above them. */
export interface ShelfPlan {
  upright: boolean;
  jackpots: Box;
  gauges: Box[];
}

/** What the slot's views and features draw with. It gives no access to the reels. */
export class Stage implements Host {
  readonly bus: IEventBus;
  /** Runs faster under turbo and skip. */
  readonly clock: Clock;
  readonly resources: ResourceManager;
  /** In board units, with the origin in the middle of the grid. Its children are ordered by `ZLayers`. */
  readonly board = new Container({ sortableChildren: true, label: "board" });
  readonly grid: GridShape;
  readonly particles: Particles;
  readonly banner: Banner;
  /** The scale at which banners and amounts suit this grid and window. @internal */
  uiScale = 1;
  /** The scale at which a `Meter` fits between the grid and what is around it. @internal */
  meterScale = 1;
  /** @internal */
  shelves: ShelfPlan = { upright: false, jackpots: { x: 0, y: 0, width: 0, height: 0 }, gauges: [] };

  constructor(
    readonly app: Application,
    readonly sheet: SlotSheet,
    readonly player: Player,
  ) {
    this.bus = app.bus;
    this.resources = app.resources;
    this.clock = new Clock(app.clock);
    this.grid = new GridShape(sheet.rows);
    this.particles = new Particles(this, ZLayers.PARTICLES, this.density).attach(this.board);
    this.banner = new Banner(this).attach(this.board);
  }

  /** The share of particles to show. @internal */
  readonly density = (): number => {
    // Canvas2D may be drawing every pixel in software.
    const backendShare = this.app.backend === "canvas" ? 0.5 : 1;
    return this.player.reducedMotion() ? 0 : this.app.quality.current.particles * backendShare;
  };

  /** Plays a sound, unless the round is catching up. */
  cue(id: string, index?: number): void {
    if (!this.clock.instant) this.bus.emit({ type: "CUE", payload: { id, index } });
  }

  /** Has a screen reader say something, unless the round is catching up. */
  say(text: string): void {
    if (!this.clock.instant) this.bus.emit({ type: "ANNOUNCE", payload: { text } });
  }

  /** Loops a sound until the returned function is called. */
  loop(id: string): () => void {
    if (!this.clock.instant) this.bus.emit({ type: "CUE", payload: { id, loop: true } });
    return () => this.bus.emit({ type: "CUE_STOP", payload: { id } });
  }

  /** Plays a registered animation on the stage's clock. */
  summon<Id extends string>(id: Id, payload: PayloadOf<Id>): Timeline {
    return Animations.summon(id, payload, this.clock);
  }

  /** One of the theme's particles, such as `coin` or `spark`. */
  particle(name: string): { frames: Texture[]; fps: number; plain: boolean } {
    const { frames = [], fps = 0 } = this.resources.theme.particles[name] ?? {};
    const plain = this.app.backend === "canvas";
    return { frames: frames.flatMap((id) => this.resources.findTexture(id) ?? []), fps, plain };
  }

  /** One of the theme's props, such as `lock`. It is empty if the theme lacks it. */
  prop(name: string): Texture {
    return this.resources.findTexture(this.resources.theme.props?.[name] ?? "") ?? Texture.EMPTY;
  }

  /** A trail of sparks that arcs from one point to another. */
  comet(from: Point, to: Point): Timeline {
    const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) * 0.3, y: Math.min(from.y, to.y) - 40 };
    const at = { ...from };
    const flight = Timeline().path(at, [from, bend, to], { dur: 0.4, ease: "inQuad" });
    const shed = () =>
      this.particles.burst({
        ...this.particle("spark"),
        ...at,
        count: 2,
        speed: 50,
        life: 0.35,
        size: 80,
        additive: true,
      });
    for (let time = 0.02; time < 0.4; time += 0.03) flight.call(shed, time);
    return flight;
  }

  sparks({ x, y }: Point, count = 10): void {
    this.particles.burst({
      ...this.particle("spark"),
      x,
      y,
      count,
      speed: 360,
      life: 0.6,
      size: 56,
      spin: 4,
      additive: true,
    });
  }

  coins({ x, y }: Point, count: number): void {
    this.particles.burst({
      ...this.particle("coin"),
      x,
      y,
      count,
      speed: 760,
      spread: 1.5,
      gravity: 1700,
      life: 1.1,
      spin: 3,
    });
  }

  /** @internal */
  destroy(): void {
    for (const child of this.board.removeChildren()) {
      // Without options, a Graphics frees its drawing only if it shares it with no other.
      child.destroy(child instanceof Graphics ? undefined : { children: true, context: true });
    }
    this.board.destroy();
    this.clock.destroy();
  }
}
