/** Hears the seconds that have passed since the last frame. */
export type TickListener = (seconds: number) => void;

/** The longest step that a frame may take, so that nothing jumps when a hidden tab returns. */
const MAX_DELTA_SECONDS = 0.1;

/** The seconds between two frame times in milliseconds, capped. @internal */
export function cappedDelta(previousMs: number, nowMs: number): number {
  return Math.min(Math.max((nowMs - previousMs) / 1000, 0), MAX_DELTA_SECONDS);
}

/** Game time. Timelines, reels and particles all follow a clock, so one `advance` moves everything alike. */
export class Clock {
  /** The clock that the application advances, and that timelines use unless given another. */
  static readonly shared = new Clock();

  /** Seconds of this clock to one of its parent's. */
  speed = 1;
  /** While set, a timeline that starts on this clock jumps to its end. This is how a round catches up. */
  instant = false;
  /** The seconds passed so far. */
  time = 0;

  private readonly listeners = new Set<{ call: TickListener }>();
  private leaveParent?: () => void;

  /** @internal */
  constructor(parent?: Clock) {
    this.leaveParent = parent?.add((seconds) => this.advance(seconds));
  }

  /** Subscribes from the next frame on, and returns the function that unsubscribes. */
  add(call: TickListener): () => void {
    const entry = { call };
    this.listeners.add(entry);
    return () => void this.listeners.delete(entry);
  }

  advance(seconds: number): void {
    const step = seconds * this.speed;
    this.time += step;
    for (const entry of [...this.listeners]) if (this.listeners.has(entry)) entry.call(step);
  }

  /** @internal */
  get listenerCount(): number {
    return this.listeners.size;
  }

  /** Stops for good. Whatever awaits a timeline of this clock is never woken. @internal */
  destroy(): void {
    this.leaveParent?.();
    this.listeners.clear();
    this.instant = false;
  }
}
