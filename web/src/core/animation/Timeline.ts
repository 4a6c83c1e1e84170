import { Clock } from "../Clock";
import { bezierPoint, type Point } from "./bezier";
import { type Ease, resolveEase } from "./easing";

/** The numeric properties of a target, all optional. */
export type TweenValues<T> = { [K in keyof T as T[K] extends number ? K : never]?: number };

export interface Pacing {
  /** Seconds for one pass; 0.3 unless given. */
  dur?: number;
  /** `outQuad` unless given. */
  ease?: Ease;
  /** Seconds to wait first. */
  delay?: number;
  /** How many more times to play. */
  repeat?: number;
  /** Whether every other pass runs backwards. */
  yoyo?: boolean;
}

export interface TweenOpts<T = Record<string, number>> extends Pacing {
  /** Where to start. Other properties start from the value they have when the tween begins. */
  from?: TweenValues<T>;
  /** Where to end. These may also stand beside `dur`. */
  to?: TweenValues<T>;
}

/** When a step starts: at a time in seconds, or with the step before it. By default, after everything so far. */
export type Position = number | "<";

type Placed = Record<"x" | "y" | "alpha" | "rotation", number>;

interface Entry {
  start: number;
  duration: number;
  seek(time: number): void;
  rewind?(): void;
}

/** A sequence of tweens, calls and other timelines. Awaiting it plays it. Make one with `Timeline()`. */
export class Sequencer implements PromiseLike<void> {
  private readonly entries: Entry[] = [];
  /** The entries by their starts, until another is added. */
  private ordered: Entry[] | undefined;
  private length = 0;
  private repeats = 0;
  private alternates = false;
  private lap = 0;
  private drawn = -1;
  private playback?: { done: Promise<void>; end(): void };

  /** Seconds from start to end, with repeats. */
  get duration(): number {
    return this.length === 0 ? 0 : this.length * (this.repeats + 1);
  }

  /** Tweens numeric properties of `target`. */
  to<T extends object>(target: T, opts: TweenOpts<NoInfer<T>> & TweenValues<NoInfer<T>>, at?: Position): this;
  // Inside a view, TypeScript cannot list the numeric properties of `this`.
  to(target: Placed, opts: TweenOpts<Placed> & TweenValues<Placed>, at?: Position): this;
  to(target: object, opts: TweenOpts<object>, at?: Position): this {
    const { dur, ease, delay, repeat, yoyo, from, to, ...inline } = opts;
    const live = target as Record<string, unknown>;
    const starts = (from ?? {}) as Record<string, number>;
    const ends = { ...inline, ...to } as Record<string, number>;
    const keys = Object.keys({ ...starts, ...ends });
    for (const key of keys) {
      if (typeof live[key] !== "number") throw new Error(`Cannot tween "${key}": the target has no such number.`);
    }
    let spans: { key: string; first: number; last: number }[] | undefined;
    const draw = (share: number) => {
      if (live.destroyed) return;
      spans ??= keys.map((key) => ({
        key,
        first: starts[key] ?? Number(live[key]),
        last: ends[key] ?? Number(live[key]),
      }));
      for (const { key, first, last } of spans) live[key] = first * (1 - share) + last * share;
    };
    return this.run(draw, { dur, ease, delay, repeat, yoyo }, at);
  }

  /** Moves `target` along the Bézier curve with these control points. */
  path(target: Point, controls: readonly Point[], pacing: Pacing = {}, at?: Position): this {
    return this.run((share) => Object.assign(target, bezierPoint(controls, share)), pacing, at);
  }

  /** Calls `draw` every frame with the eased share, from 0 to 1. */
  run(draw: (share: number) => void, pacing: Pacing = {}, at?: Position): this {
    const { dur = 0.3, ease = "outQuad", delay = 0, repeat = 0, yoyo = false } = pacing;
    const curve = resolveEase(ease);
    const seek = (time: number) => draw(time >= dur ? 1 : curve(time / dur));
    const start = this.startOf(at) + delay;
    if (repeat === 0) return this.place({ start, duration: dur, seek });
    return this.add(new Sequencer().repeat(repeat).yoyo(yoyo).place({ start: 0, duration: dur, seek }), start);
  }

  call(callback: () => void, at?: Position): this {
    return this.place({ start: this.startOf(at), duration: 0, seek: () => callback() });
  }

  wait(seconds: number): this {
    return this.place({ start: this.length, duration: seconds, seek: () => {} });
  }

  /** Nests another timeline, as it is now. */
  add(child: Sequencer, at?: Position): this {
    return this.place({
      start: this.startOf(at),
      duration: child.duration,
      seek: (time) => child.seek(time),
      rewind: () => child.rewind(),
    });
  }

  /** Plays the whole timeline `count` more times; `Infinity` loops until it is stopped. */
  repeat(count: number): this {
    if (!(count >= 0)) throw new Error(`A timeline cannot repeat ${count} times. Use 0 or more.`);
    this.repeats = Math.floor(count);
    return this;
  }

  yoyo(on = true): this {
    this.alternates = on;
    return this;
  }

  /** Shows the moment `time`. Every step that is passed on the way takes its last value, in order. */
  seek(time: number): this {
    if (this.length === 0) {
      this.draw(0);
      return this;
    }
    const lap = Math.min(Math.floor(Math.max(time, 0) / this.length), this.repeats);
    // With an endless step inside, the length is infinite, and zero times that is not zero.
    const lapStart = lap === 0 ? 0 : lap * this.length;
    const local = time >= this.duration ? this.length : Math.max(time - lapStart, 0);
    if (lap !== this.lap) {
      this.draw(this.runsBackwards() ? 0 : this.length);
      if (!this.alternates) this.rewind();
      this.lap = lap;
    }
    this.draw(this.runsBackwards() ? this.length - local : local);
    return this;
  }

  /** Starts it, once. */
  play(clock: Clock = Clock.shared): this {
    if (this.playback) return this;
    let resolve = () => {};
    let reject: (error: unknown) => void = () => {};
    const done = new Promise<void>((yes, no) => {
      resolve = yes;
      reject = no;
    });
    let time = 0;
    const advance = (seconds: number) => {
      time += seconds;
      try {
        this.seek(time);
        if (time >= this.duration) this.stop();
      } catch (error) {
        reject(error);
        this.stop();
      }
    };
    const leaveClock = clock.add(advance);
    this.playback = {
      done,
      end: () => {
        leaveClock();
        resolve();
      },
    };
    advance(clock.instant && Number.isFinite(this.duration) ? this.duration : 0);
    return this;
  }

  /** Jumps to the end, and wakes whoever awaits it. */
  finish(): void {
    if (Number.isFinite(this.duration)) this.seek(this.duration);
    this.stop();
  }

  /** Halts where it is, and wakes whoever awaits it. */
  stop(): void {
    this.playback?.end();
  }

  // biome-ignore lint/suspicious/noThenProperty: timelines are awaitable by design.
  then<A = void, B = never>(
    // biome-ignore lint/suspicious/noConfusingVoidType: this is the shape of PromiseLike<void>.
    fulfilled?: ((value: void) => A | PromiseLike<A>) | null,
    rejected?: ((reason: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    return (this.play().playback?.done ?? Promise.resolve()).then(fulfilled, rejected);
  }

  private runsBackwards(): boolean {
    return this.alternates && this.lap % 2 === 1;
  }

  private startOf(at?: Position): number {
    return at === "<" ? (this.entries.at(-1)?.start ?? 0) : (at ?? this.length);
  }

  private place(entry: Entry): this {
    if (!(entry.duration >= 0 && entry.start >= 0)) {
      throw new Error(`A step cannot start at ${entry.start} s and last ${entry.duration} s. Use 0 or more for both.`);
    }
    this.entries.push(entry);
    this.ordered = undefined;
    this.length = Math.max(this.length, entry.start + entry.duration);
    return this;
  }

  private rewind(): void {
    this.drawn = -1;
    this.lap = 0;
    for (const entry of this.entries) entry.rewind?.();
  }

  private draw(time: number): void {
    const before = this.drawn;
    this.drawn = time;
    const forwards = time >= before;
    // A long frame crosses many steps: they must still take effect in the order of their times.
    this.ordered ??= [...this.entries].sort((a, b) => a.start - b.start);
    const { ordered } = this;
    for (let index = 0; index < ordered.length; index++) {
      const { start, duration, seek } = ordered[forwards ? index : ordered.length - 1 - index] as Entry;
      const end = start + duration;
      const isCrossed = forwards ? time >= start && before < end : duration > 0 && before > start && time < end;
      if (isCrossed) seek(time >= end ? duration : Math.max(time - start, 0));
    }
  }
}

export type Timeline = Sequencer;

/** Starts building a timeline. `Timeline.parallel` and `Timeline.sequence` group others. */
export const Timeline = Object.assign((): Sequencer => new Sequencer(), {
  parallel: (...parts: Sequencer[]): Sequencer => parts.reduce((all, part) => all.add(part, 0), new Sequencer()),
  sequence: (...parts: Sequencer[]): Sequencer => parts.reduce((all, part) => all.add(part), new Sequencer()),
});
