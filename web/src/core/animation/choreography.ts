import type { Container, Texture } from "pixi.js";
import type { Particles } from "../Particles";
import type { Point } from "./bezier";
import { spring } from "./easing";
import { Timeline } from "./Timeline";

/** What each well-known animation is summoned with. */
export interface AnimationPayloads {
  /** `amount` is the win in stakes. */
  winPulse: { target: Container; amount: number };
  pop: { target: Container };
  drop: { target: Container; height: number };
  bounce: { target: Container };
  shake: { target: Container; strength: number };
  explode: { target: Container };
  trail: { target: Container; path: readonly Point[]; particles: Particles; frames: readonly Texture[] };
  rowTrace: { row: number };
}

type Choreography = { [Id in Exclude<keyof AnimationPayloads, "rowTrace">]: (p: AnimationPayloads[Id]) => Timeline };

const POP = spring({ stiffness: 420, damping: 22 });

const scaleTo = (size: number, dur: number, ease: "outQuad" | "inQuad" | "outBack" | "inOutSine") =>
  ({ x: size, y: size, dur, ease }) as const;

/** The moves that every game starts with. Targets rest at a scale of 1. */
export const choreography: Choreography = {
  winPulse: ({ target, amount }) =>
    Timeline()
      .to(target.scale, scaleTo(1.14, 0.22, "outBack"))
      .to(target.scale, scaleTo(1, 0.28, "inOutSine"))
      .repeat(amount >= 5 ? 2 : 1),

  pop: ({ target }) => Timeline().to(target.scale, { from: { x: 0.2, y: 0.2 }, x: 1, y: 1, ...POP }),

  // The pivot moves, so the target's own place may change meanwhile.
  drop: ({ target, height }) =>
    Timeline()
      .to(target.pivot, { from: { y: height }, y: 0, dur: 0.12 + Math.sqrt(height) / 110, ease: "inQuad" })
      .to(target.pivot, { y: 14, dur: 0.07, repeat: 1, yoyo: true }),

  bounce: ({ target }) =>
    Timeline()
      .to(target.scale, { x: 1.18, y: 0.86, dur: 0.07 })
      .to(target.scale, { x: 1, y: 1, dur: 0.4, ease: "outElastic" }),

  shake: ({ target, strength }) =>
    Timeline().run(
      (share) => {
        const reach = strength * (1 - share);
        target.pivot.set(Math.sin(share * 47) * reach, Math.sin(share * 31) * reach * 0.6);
      },
      { dur: 0.5, ease: "linear" },
    ),

  explode: ({ target }) =>
    Timeline()
      .to(target.scale, scaleTo(1.22, 0.1, "outQuad"))
      .to(target.scale, scaleTo(0.1, 0.16, "inQuad"))
      .to(target, { alpha: 0, dur: 0.16, ease: "inQuad" }, "<"),

  trail: ({ target, path, particles, frames }) => {
    const flight = Timeline().path(target, path, { dur: 0.45, ease: "inOutQuad" });
    for (let time = 0.03; time < 0.45; time += 0.03) {
      flight.call(() => particles.burst({ frames, x: target.x, y: target.y, count: 1, speed: 40, life: 0.4 }), time);
    }
    return flight;
  },
};
