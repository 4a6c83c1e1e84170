import type { RunInfo, RunUpdate } from "../../generated/server";
import type { Client } from "../../systems/net/Client";
import type { Run, Update } from "../contract";
import { RunClock } from "./RunClock";
import { completed } from "./updates";

/** A run that the server is playing for this page. */
export class LiveRun implements Run {
  readonly isReplay = false;
  tick = 0;
  /** Whether the server is sending its updates. */
  isJoined = false;
  isOver = false;
  /** Whether a dialog or another tab is in front of it. */
  isCovered = false;
  /** When the server was last heard. */
  heardAt = 0;
  private clock: RunClock | undefined;
  private last: Update | undefined;
  private seq = 0;

  constructor(
    private readonly client: Pick<Client, "callOnce">,
    public info: RunInfo,
  ) {}

  get ticksPerSecond(): number {
    return this.info.ticksPerSecond ?? 0;
  }

  get options(): Run["options"] {
    return this.info.options as Run["options"];
  }

  get isActive(): boolean {
    return this.isJoined && !this.isCovered && !this.isOver;
  }

  /** Whether its time should stand still. A turn-based run has none to stop, and one against the clock cannot. */
  get isPaused(): boolean {
    return this.isCovered && !this.isOver && this.ticksPerSecond > 0 && !this.info.againstClock;
  }

  /** The seconds of a view's clock to a real one. */
  get speed(): number {
    return this.isPaused ? 0 : this.info.speed;
  }

  /** Whether the first update of `info` goes on with this run. */
  goesOnAs(info: RunInfo): boolean {
    return !this.isOver && (info.id === this.info.id || info.endless);
  }

  receive(wire: RunUpdate, nowMs = performance.now()): Update {
    this.heardAt = nowMs;
    this.seq = Math.max(this.seq, wire.seq);
    if (wire.run) {
      this.info = wire.run;
      this.isJoined = true;
      this.tick = wire.tick;
      const ticksPerMs = (this.ticksPerSecond * wire.run.speed) / 1000;
      this.clock = ticksPerMs > 0 ? new RunClock(wire.tick, ticksPerMs, nowMs) : undefined;
    }
    this.clock?.hear(wire.tick, nowMs);
    this.last = completed(wire, this.last);
    this.isOver = this.last.over;
    if (wire.end) this.isJoined = false;
    return this.last;
  }

  /** Moves on to the frame that is about to be drawn. */
  advance(): void {
    if (this.isOver) this.tick = this.last?.tick ?? this.tick;
    else if (this.clock && !this.isPaused) this.tick = this.clock.advance(performance.now());
  }

  async act(action: unknown): Promise<boolean> {
    if (!this.isActive) return false;
    // On a slow device, the last frame's tick may be older than the server's patience.
    const tick = Math.floor(this.clock?.advance(performance.now()) ?? 0);
    return this.client.callOnce("input", { run: this.info.id, seq: ++this.seq, tick, action }).then(
      () => true,
      () => false,
    );
  }
}
