// The canvas behind the cards: the land, and the two who fight in it.
import { Container, Graphics, Sprite, Texture } from "pixi.js";
import { AbstractDrawable } from "../../core/AbstractDrawable";
import type { Point } from "../../core/animation/bezier";
import { Timeline } from "../../core/animation/Timeline";
import type { Box } from "../../core/Layout";
import type { Particles } from "../../core/Particles";
import type { Scene, Side } from "../../generated/equalizer";
import type { ViewContext } from "../contract";
import { type Icon, paintIcon } from "./art/icons";
import { INK, type Pixels } from "./art/Pixels";
import { paintBackdrop } from "./art/scenery";
import { toCanvas } from "./pieces";
import type { Types } from "./types";

/** Design units to a pixel of the art. */
const PIXEL = 3;
/** Keeps a backdrop cheap in a window of any shape. */
const MAX_BACKDROP = 900;
const SIDES = ["hero", "enemy"] as const;

export class Stage extends AbstractDrawable {
  private readonly backdrop = this.addChild(new Sprite({ scale: PIXEL }));
  private readonly cast = this.addChild(new Container({ visible: false }));
  private readonly actors = { hero: this.actor(), enemy: this.actor() };
  private readonly textures = new Map<string, Texture>();
  private painted = "";

  constructor(
    private readonly context: ViewContext<Types>,
    private readonly particles: Particles,
  ) {
    super(context, -1);
    this.own(() => {
      for (const texture of this.textures.values()) texture.destroy(true);
    });
    this.everyFrame(() => {
      for (const [place, side] of SIDES.entries()) {
        const isUp = !context.reducedMotion && Math.floor(context.clock.time * 2 + place) % 2 === 1;
        this.actors[side].body.pivot.y = isUp ? 1 : 0;
      }
    });
  }

  /** Fills `bleed` with a land whose horizon is at this height. */
  setScene(scene: Scene, bleed: Box, horizon: number): void {
    const key = JSON.stringify([scene, bleed, horizon]);
    if (key === this.painted) return;
    const old = this.textures.get(this.painted);
    const across = (units: number) => Math.min(Math.ceil(units / PIXEL) + 1, MAX_BACKDROP);
    const paint = () => paintBackdrop(scene, across(bleed.width), across(bleed.height), across(horizon - bleed.y));
    this.backdrop.texture = this.texture(key, paint);
    this.backdrop.position.set(bleed.x, bleed.y);
    this.backdrop.visible = !this.context.highContrast;
    old?.destroy(true);
    this.textures.delete(this.painted);
    this.painted = key;
  }

  /** Stands someone with their feet on `spot`. */
  place(side: Side, name: string, paint: () => Pixels, spot: Point): void {
    const { stand, body } = this.actors[side];
    body.texture = this.texture(name, paint);
    stand.position.set(Math.round(spot.x), Math.round(spot.y));
    stand.alpha = 1;
    this.cast.visible = true;
  }

  hideCast(): void {
    this.cast.visible = false;
  }

  setVeiled(isVeiled: boolean): void {
    this.actors.enemy.body.alpha = isVeiled ? 0.35 : 1;
  }

  hop(side: Side): void {
    this.move(0.25, (share) => {
      this.actors[side].body.y = -4 * PIXEL * Math.sin(share * Math.PI);
    });
  }

  lunge(side: Side): void {
    this.move(0.36, (share) => {
      this.actors[side].body.x = (side === "hero" ? 70 : -70) * Math.sin(share * Math.PI) ** 3;
    });
  }

  shake(side: Side, strength: number): void {
    this.move(0.35, (share) => {
      this.actors[side].body.x = strength * PIXEL * (1 - share) * Math.sin(share * 25);
    });
  }

  fall(side: Side): void {
    const { stand } = this.actors[side];
    this.animate(Timeline().to(stand, { alpha: 0, dur: 0.6 }));
    this.burst(side, "star", 22);
  }

  burst(side: Side, name: Icon, count: number): void {
    const { x, y } = this.actors[side].stand;
    const frames = [this.texture(name, () => paintIcon(name))];
    const rises = name === "heal" || name === "burn" || name === "power";
    const motion = rises ? { speed: 90, spread: 0.6, area: [100, 70] as const } : { speed: 320, gravity: 520 };
    this.particles.burst({ frames, x, y: y - 70, count, life: 0.8, size: 24, ...motion });
  }

  private move(dur: number, draw: (share: number) => void): void {
    if (!this.context.reducedMotion) this.animate(Timeline().run(draw, { dur, ease: "linear" }));
  }

  private actor() {
    const stand = this.cast.addChild(new Container());
    stand.addChild(new Graphics().rect(-48, -9, 96, 9).rect(-36, 0, 72, 3).fill({ color: INK, alpha: 0.3 }));
    return { stand, body: stand.addChild(new Sprite({ anchor: { x: 0.5, y: 1 }, scale: PIXEL })) };
  }

  private texture(key: string, paint: () => Pixels): Texture {
    const texture = this.textures.get(key) ?? Texture.from(toCanvas(paint()), true);
    texture.source.scaleMode = "nearest";
    this.textures.set(key, texture);
    return texture;
  }
}
