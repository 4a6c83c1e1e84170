// Turns twenty frames a second into motion at any rate. Lengths are in the jar's units, with `y` up from its floor.
import type { PebblesEvent, Placed } from "../../generated/pebbles";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const GRAINS = 16;
const ANGLES = 512;
const FULL_SIZE = 63;
/** A frame holds only the low bits of an id. */
const IDS = 2 ** 14;
/** The ticks in which two merging pebbles flow together. */
const MELT_TICKS = 5;

/** Reads a frame's `pile`. */
export function unpack(pile: string): Placed[] {
  const read = (digits: string) => [...digits].reduce((sum, digit) => sum * 64 + DIGITS.indexOf(digit), 0);
  return (pile.match(/.{11}/g) ?? []).map((digits) => {
    const [high, low, size] = [read(digits.slice(0, 5)), read(digits.slice(5, 10)), read(digits.slice(10))];
    return { id: high >> 16, tier: low >> 26, x: high & 0xffff, y: (low >> 9) & 0x1ffff, angle: low % ANGLES, size };
  });
}

export const centreOf = ({ x, y }: Placed) => ({ x: x / GRAINS, y: y / GRAINS });
export const keyOf = ({ id }: Placed) => id % IDS;

/** A pebble at one moment. */
export interface Pose {
  id: number;
  tier: number;
  x: number;
  y: number;
  /** Anticlockwise. */
  turns: number;
  /** A share of its tier's radius. */
  size: number;
  /** In units a tick. */
  speed: number;
  /** The ticks since a merge made it, or `Infinity`. */
  age: number;
  /** How far it has flowed into a merge, from 0 to 1. */
  melt: number;
}

/** A pebble that the server has not placed: in the hand, or just out of it. */
export function loosePose(tier: number, x: number, y: number, size = 1): Pose {
  return { id: -1, tier, x, y, size, turns: 0, speed: Infinity, age: Infinity, melt: 0 };
}

interface Key {
  tick: number;
  x: number;
  y: number;
  turns: number;
  size: number;
}

interface Track {
  tier: number;
  keys: [Key, ...Key[]];
  madeAt: number;
  end?: { tick: number; x: number; y: number };
}

const mix = (from: number, to: number, share: number) => from + (to - from) * share;

/** Where each pebble has been seen. Events fill in what happens between two frames. */
export class Tracks {
  private readonly tracks = new Map<number, Track>();

  /** Starts again from these pebbles, which count as having always been there. */
  reset(tick: number, pebbles: readonly Placed[]): void {
    this.tracks.clear();
    this.frame(-1e9, pebbles);
    this.frame(tick, pebbles);
  }

  frame(tick: number, pebbles: readonly Placed[]): void {
    for (const pebble of pebbles) this.see(tick, pebble);
  }

  event(event: PebblesEvent): void {
    if (event.type === "dropped") this.see(event.tick, event.pebble);
    if (event.type !== "merged") return;
    this.see(event.tick, event.made).madeAt = event.tick;
    for (const pebble of event.from) this.see(event.tick, pebble).end = { tick: event.tick, ...centreOf(event.made) };
  }

  /** The pebbles at `tick`, which must not go back: what lies before it is forgotten. */
  at(tick: number): Pose[] {
    const poses: Pose[] = [];
    for (const [id, { tier, keys, madeAt, end }] of this.tracks) {
      while (keys[1] && keys[1].tick <= tick) keys.shift();
      const [from, to = from] = keys;
      const melt = end ? Math.max(0, (tick - end.tick) / MELT_TICKS) : 0;
      if (melt >= 1) this.tracks.delete(id);
      if (melt >= 1 || tick < from.tick) continue;
      const span = to.tick - from.tick || 1;
      const share = (tick - from.tick) / span;
      const [x, y] = [mix(from.x, to.x, share), mix(from.y, to.y, share)];
      poses.push({
        ...{ id, tier, melt, age: tick - madeAt, turns: mix(from.turns, to.turns, share) },
        ...{ x: mix(x, end?.x ?? x, melt), y: mix(y, end?.y ?? y, melt) },
        size: mix(from.size, to.size, share),
        speed: Math.hypot(to.x - from.x, to.y - from.y) / span,
      });
    }
    return poses;
  }

  private see(tick: number, pebble: Placed): Track {
    const key = { tick, ...centreOf(pebble), turns: pebble.angle / ANGLES, size: pebble.size / FULL_SIZE };
    const track = this.tracks.get(keyOf(pebble)) ?? { tier: pebble.tier, keys: [key], madeAt: -Infinity };
    const last = track.keys.at(-1) ?? key;
    key.turns += Math.round(last.turns - key.turns);
    if (last.tick === tick) Object.assign(last, key);
    else track.keys.push(key);
    this.tracks.set(keyOf(pebble), track);
    return track;
  }
}

const LEAST_DELAY = 5;
const MOST_DELAY = 18;
/** Frames farther apart than this had a sleep between them, not a delay. */
const LONGEST_FRAME_GAP = 8;

/** The tick on show. It trails the frames by enough to always have one ahead, and by more on an uneven connection. */
export class Playhead {
  tick = 0;
  private delay = LEAST_DELAY;
  private lastFrame = -Infinity;

  reset(tick: number): void {
    [this.tick, this.lastFrame] = [tick - this.delay, tick];
  }

  /** Notes that the frame of `tick` has come. */
  arrived(tick: number, now: number): void {
    const needed = tick - this.lastFrame <= LONGEST_FRAME_GAP ? now - this.lastFrame + 1 : 0;
    this.delay = Math.min(MOST_DELAY, Math.max(LEAST_DELAY, needed, this.delay - 0.02));
    this.lastFrame = tick;
  }

  /** Moves on by about `ticks`, a little faster or slower to keep its distance from `now`. */
  follow(now: number, ticks: number): void {
    const behind = now - this.delay - (this.tick + ticks);
    const slack = ticks / 4;
    this.tick +=
      ticks +
      (behind > MOST_DELAY ? behind : Math.max(behind < -MOST_DELAY ? -ticks : -slack, Math.min(slack, behind)));
  }
}
