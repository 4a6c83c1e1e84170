import { cubicBezier } from "animejs/easings/cubic-bezier";
import { eases } from "animejs/easings/eases";
import { spring as solveSpring } from "animejs/easings/spring";

/** Maps a share of the time to a share of the distance. */
export type EaseFunction = (share: number) => number;

type Family = "Quad" | "Cubic" | "Quart" | "Quint" | "Sine" | "Circ" | "Expo" | "Bounce" | "Back" | "Elastic";
export type EaseName = "linear" | `${"in" | "out" | "inOut" | "outIn"}${Family}`;

/** A curve's name, the four numbers of a CSS `cubic-bezier`, or a function. */
export type Ease = EaseName | readonly [number, number, number, number] | EaseFunction;

export function resolveEase(ease: Ease): EaseFunction {
  if (typeof ease === "function") return ease;
  if (typeof ease !== "string") return cubicBezier(...ease);
  if (!/^(linear|(in|out|inOut|outIn)[A-Z].*)$/.test(ease) || !Object.hasOwn(eases, ease)) {
    throw new Error(`Unknown ease "${ease}". Use a name such as "outCubic", "inQuad", "outBack" or "linear".`);
  }
  // These two families take settings, so anime.js lists their factories.
  return /Back|Elastic/.test(ease) ? (eases[ease] as () => EaseFunction)() : (eases[ease] as EaseFunction);
}

export interface SpringOpts {
  stiffness?: number;
  damping?: number;
  mass?: number;
  velocity?: number;
}

/** A damped spring as the `dur` and `ease` of a tween: `{ y: 0, ...spring({ stiffness: 300 }) }`. */
export function spring(opts: SpringOpts = {}): { dur: number; ease: EaseFunction } {
  const solved = solveSpring(opts);
  return { dur: solved.solverDuration, ease: solved.ease };
}
