import type { Score } from "../../generated/theme";
import { gently, renderScore, type Stereo } from "./synth";

export interface Order {
  id: number;
  score: Score;
  loop: boolean;
}

/** Without `samples` if the score could not be rendered. */
export interface Delivery {
  id: number;
  samples?: Stereo;
}

// In turns, so that a short effect does not wait for a whole piece of music.
self.onmessage = async ({ data: { id, score, loop } }: MessageEvent<Order>) => {
  const samples = await gently(renderScore(score, loop)).catch(() => undefined);
  self.postMessage({ id, samples }, { transfer: samples?.map(({ buffer }) => buffer) ?? [] });
};
