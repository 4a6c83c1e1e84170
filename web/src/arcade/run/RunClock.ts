/** The updates of this long a time decide how far the server is. */
const WINDOW_MS = 2000;
/** A small correction changes the clock's speed by at most this share. */
const SLEW = 0.1;
/** A larger one is made at once. */
const JUMP_MS = 250;
/** With no news for this long, the clock stops. */
const COAST_MS = 1000;

/**
 * A smooth clock that follows the ticks of arriving updates. A network can only delay an update, so the quickest recent
 * one is the best guide, and the clock is never ahead of the server's. It never runs backwards.
 */
export class RunClock {
  tick: number;
  /** Each update's arrival, and the time at which tick 0 would have arrived by it. */
  private samples: { at: number; zero: number }[] = [];
  private zero: number;
  private heardAt: number;
  private readAt: number;

  constructor(
    tick: number,
    private readonly ticksPerMs: number,
    nowMs: number,
  ) {
    this.tick = tick;
    this.zero = nowMs - tick / ticksPerMs;
    this.heardAt = this.readAt = nowMs;
    this.hear(tick, nowMs);
  }

  hear(tick: number, nowMs: number): void {
    this.heardAt = nowMs;
    this.samples = this.samples.filter(({ at }) => at > nowMs - WINDOW_MS);
    this.samples.push({ at: nowMs, zero: nowMs - tick / this.ticksPerMs });
  }

  advance(nowMs: number): number {
    const error = Math.min(...this.samples.map(({ zero }) => zero)) - this.zero;
    const most = Math.abs(error) > JUMP_MS ? Infinity : (nowMs - this.readAt) * SLEW;
    this.zero += Math.max(-most, Math.min(most, error));
    this.readAt = nowMs;
    this.tick = Math.max(this.tick, (Math.min(nowMs, this.heardAt + COAST_MS) - this.zero) * this.ticksPerMs);
    return this.tick;
  }
}
