import type { Score } from "../../generated/theme";
import { gently, renderScore, type Stereo } from "./synth";
import type { Delivery, Order } from "./synthWorker";
import SynthWorker from "./synthWorker?worker&inline";

/** `null` once it is known that the page may have none, as under a strict Content-Security-Policy. */
let worker: Worker | null | undefined;
let lastId = 0;
const waiting = new Map<number, (samples?: Stereo) => void>();
const ahead = new WeakMap<Score, { loop: boolean; samples: Promise<Stereo | undefined> }>();

/** Renders a score in a worker, since a piece of music takes a second or two. Failing that, the page does it. */
export async function synthesise(score: Score, loop: boolean): Promise<Stereo> {
  const early = ahead.get(score);
  ahead.delete(score);
  return (await (early?.loop === loop ? early.samples : order(score, loop))) ?? gently(renderScore(score, loop));
}

/** Has the worker begin on a score that will be asked for. */
export function synthesiseAhead(score: Score, loop: boolean): void {
  if (!ahead.has(score)) ahead.set(score, { loop, samples: order(score, loop) });
}

function order(score: Score, loop: boolean): Promise<Stereo | undefined> {
  const job: Order = { id: ++lastId, score, loop };
  return new Promise((deliver) => {
    waiting.set(job.id, deliver);
    try {
      if (worker === undefined) worker = hire();
      if (worker) worker.postMessage(job);
      else dismiss();
    } catch {
      dismiss();
    }
  });
}

function hire(): Worker {
  const hired = new SynthWorker();
  hired.onmessage = ({ data: { id, samples } }: MessageEvent<Delivery>) => {
    waiting.get(id)?.(samples);
    waiting.delete(id);
  };
  hired.onerror = dismiss;
  return hired;
}

function dismiss(): void {
  worker?.terminate();
  worker = null;
  for (const deliver of waiting.values()) deliver();
  waiting.clear();
}
