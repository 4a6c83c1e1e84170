import type { IEventBus, RecordedRound } from "../../core/EventBus";
import { perform } from "../../core/stageCommands";
import type { SlotSheet } from "../../generated/slot";
import { Orchestrator, type OrchestratorParts } from "./Orchestrator";
import { creditsToMoney, Payout } from "./Payout";
import { RoundMachine } from "./RoundMachine";
import { finalScreen, openingScreen } from "./stopMap";

/** The player's latest round. It outlives the scene, so that a new scene carries on where the old one stopped. */
export interface RoundMemory {
  round: RecordedRound | null;
  /** How many of its events have been shown. */
  shown: number;
  /** A spin that the server has not answered yet. */
  request?: Promise<RecordedRound>;
}

export interface RoundParts extends Omit<OrchestratorParts, "machine"> {
  memory: RoundMemory;
  ui: { maySpin(): boolean; lockInputs(): Promise<void>; unlockInputs(): void };
  /** Asks the server for a round. It rejects only if the server refuses. */
  spin(): Promise<RecordedRound>;
  /** The shortest round that the jurisdiction allows. */
  minRoundMs(): number;
  /** The least money that the wallet holds. Payouts are rounded down to it. */
  smallestUnit: number;
  setReplaying(on: boolean): void;
}

/** Whether a round's screens have this game's shape. One from an older game file may not. */
function fitsGrid({ events }: RecordedRound, { rows }: SlotSheet): boolean {
  const shape = finalScreen(events)?.map((reel) => reel.length);
  return shape === undefined || shape.join() === rows.join();
}

/** Whether today's cost gives a round's own payout, to within the rounding. If not, no amount in it can be shown. */
function fitsCost({ events, stake, payout }: RecordedRound, { cost }: SlotSheet, smallestUnit: number): boolean {
  const end = events.find((event) => event.type === "roundEnded");
  return !end || Math.abs(creditsToMoney(end.credits, stake, cost) - payout) < smallestUnit;
}

/** Runs one round at a time, from the player's wish to the next `IDLE`. */
export class RoundController {
  readonly machine: RoundMachine;
  private readonly bus: IEventBus;
  private readonly orchestrator: Orchestrator;
  private readonly payout: Payout;
  private readonly cleanups: (() => void)[];
  private busy = false;
  private replaying = false;
  private destroyed = false;

  constructor(private readonly parts: RoundParts) {
    // Destroying views wakes whatever awaited them, and that must not reach the next scene's views.
    this.bus = {
      on: (type, cb) => parts.bus.on(type, cb),
      emit: (event) => this.destroyed || parts.bus.emit(event),
    };
    this.machine = new RoundMachine(this.bus);
    this.orchestrator = new Orchestrator({ ...parts, bus: this.bus, machine: this.machine });
    this.payout = new Payout(this.bus);
    this.cleanups = [
      this.bus.on("UI/SPIN", () => {
        if (!this.busy && parts.ui.maySpin()) void this.exclusively(() => this.spin());
      }),
      this.bus.on("UI/REPLAY", ({ payload }) => {
        if (!this.busy) void this.exclusively(() => this.replay(payload));
      }),
      this.bus.on("ROUND_EVENT", ({ payload }) => {
        if (!this.replaying) parts.memory.shown = payload.index;
      }),
    ];
  }

  /** The screen that the reels rest on between rounds. It is never a part of a round that is still to be shown. */
  static restingScreen(sheet: SlotSheet, { round, shown }: RoundMemory): string[][] {
    return (round && fitsGrid(round, sheet) && finalScreen(round.events.slice(0, shown))) || openingScreen(sheet);
  }

  /** Finishes the round that a reload or a change of scene cut short, if there is one. */
  async resume(): Promise<void> {
    const { request, round, shown } = this.parts.memory;
    if (request) await this.exclusively(() => this.follow(request));
    else if (round && shown < round.events.length) await this.exclusively(() => this.settle(round, shown));
  }

  destroy(): void {
    this.destroyed = true;
    this.orchestrator.halt();
    for (const cleanup of this.cleanups) cleanup();
    if (!this.busy) return;
    this.parts.ui.unlockInputs();
    this.parts.bus.emit({ type: "ROUND_STATE", payload: { from: this.machine.state, to: "IDLE" } });
  }

  private async exclusively(run: () => Promise<void>): Promise<void> {
    this.busy = true;
    await this.parts.ui.lockInputs();
    if (!this.destroyed) await run();
    if (this.destroyed) return;
    this.busy = false;
    // Whoever hears of IDLE may spin at once.
    this.parts.ui.unlockInputs();
    if (this.machine.state !== "IDLE") this.machine.go("IDLE");
  }

  private spin(): Promise<void> {
    const { memory } = this.parts;
    const ask = async () => {
      const round = await this.parts.spin();
      Object.assign(memory, { round, shown: 0 });
      return round;
    };
    memory.request = ask().finally(() => {
      memory.request = undefined;
    });
    return this.follow(memory.request);
  }

  private async follow(request: Promise<RecordedRound>): Promise<void> {
    this.machine.go("SPIN_REQUESTED");
    this.bus.emit({ type: "SPIN_START" });
    void perform(this.bus, "STAGE/START_REELS", { reelSet: "base" });
    let round: RecordedRound;
    try {
      round = await request;
    } catch (error) {
      if (this.destroyed) return;
      await this.rest();
      this.bus.emit({ type: "ROUND_FAILED", payload: { error } });
      return;
    }
    if (this.destroyed) return;
    // Real time, counted from the reply: neither turbo nor a slow request shortens it.
    const earliestEnd = performance.now() + this.parts.minRoundMs();
    await this.settle(round, 0);
    while (performance.now() < earliestEnd) {
      await new Promise((resolve) => setTimeout(resolve, earliestEnd - performance.now()));
    }
  }

  private async settle(round: RecordedRound, from: number): Promise<void> {
    await this.reveal(round, from);
    if (this.destroyed) return;
    this.parts.memory.shown = round.events.length;
    await this.payout.apply(round);
  }

  private async replay(round: RecordedRound): Promise<void> {
    this.replaying = true;
    this.parts.setReplaying(true);
    await this.reveal(round, 0);
    if (this.destroyed) return;
    await this.payout.apply(round, true);
    // Left on the reels, the old win would read as a new one.
    await this.rest();
    this.parts.setReplaying(false);
    this.replaying = false;
  }

  private async reveal(round: RecordedRound, from: number): Promise<void> {
    this.machine.go("RESULT_RECEIVED");
    const { sheet, smallestUnit } = this.parts;
    const drawable = fitsGrid(round, sheet) && fitsCost(round, sheet, smallestUnit);
    if (!drawable) {
      const error = new Error(`Round ${round.roundId} was played on another grid or cost, so only its win is shown.`);
      this.bus.emit({ type: "ERROR", payload: { code: "game_changed", error } });
      await this.rest();
    }
    await this.orchestrator.reveal(drawable ? round : { ...round, events: [] }, from);
    this.machine.go("ROUND_END");
  }

  private rest(): Promise<void> {
    const screen = RoundController.restingScreen(this.parts.sheet, this.parts.memory);
    return perform(this.bus, "STAGE/SET_SCREEN", { screen });
  }
}
