import type { RunEnd, RunInfo, RunUpdate } from "../../generated/server";
import type { Run, Update } from "../contract";
import { completed } from "./updates";

/** The rest after each move of a turn-based replay, in seconds. */
const BEAT = 0.7;

/** A recorded run. The server sends it faster than it is shown, so the page can pause, hurry and rewind it. */
export class Replay implements Run {
  readonly isReplay = true;
  readonly isActive = false;
  tick = 0;
  isPlaying = true;
  pace = 1;
  /** Whether a dialog is in front of it. */
  isCovered = false;
  /** Set once all of it has arrived. */
  end: RunEnd | undefined;
  /** How many updates have been handed out. */
  position = 0;
  private readonly updates: Update[] = [];
  private rested = 0;

  constructor(readonly info: RunInfo) {}

  get ticksPerSecond(): number {
    return this.info.ticksPerSecond ?? 0;
  }

  get options(): Run["options"] {
    return this.info.options as Run["options"];
  }

  get speed(): number {
    return this.isPlaying && !this.isCovered ? this.pace : 0;
  }

  /** How many updates have arrived. */
  get length(): number {
    return this.updates.length;
  }

  get isOver(): boolean {
    return this.end !== undefined && this.position === this.length;
  }

  goesOnAs(info: RunInfo): boolean {
    return !this.end && info.id === this.info.id;
  }

  async act(): Promise<boolean> {
    return false;
  }

  receive(wire: RunUpdate): void {
    this.updates.push({ ...completed(wire, this.updates.at(-1)), choices: [] });
    this.end = wire.end ?? undefined;
  }

  /** The updates that fall due in `seconds` of the run's own time. A move waits until the view is idle. */
  due(seconds: number, isViewIdle: boolean): Update[] {
    const from = this.position;
    if (this.ticksPerSecond > 0) {
      // The server skips a long wait, and says so with a fresh update.
      const next = this.updates[from];
      if (next?.fresh && seconds > 0) this.tick = Math.max(this.tick, next.tick);
      this.tick = Math.min(this.tick + seconds * this.ticksPerSecond, this.updates.at(-1)?.tick ?? 0);
      while ((this.updates[this.position]?.tick ?? Infinity) <= this.tick) this.position++;
    } else {
      this.rested = isViewIdle ? this.rested + seconds : 0;
      if (from < this.length && (from === 0 || this.rested >= BEAT)) [this.position, this.rested] = [from + 1, 0];
    }
    return this.updates.slice(from, this.position);
  }

  /** Jumps to just after an update, and gives what a new view needs to get there. */
  seek(index: number): Update[] {
    const passed = this.updates.slice(0, Math.max(0, index) + 1);
    const last = passed.at(-1);
    this.position = passed.length;
    this.tick = last?.tick ?? 0;
    // A game with frames sends its view only once, and so it must see all that has happened since.
    if (!last || passed.length === 1 || passed.some(({ frame }) => frame !== undefined)) return passed;
    return [{ ...last, events: [], fresh: true }];
  }
}
