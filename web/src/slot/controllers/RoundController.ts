import type { IEventBus } from "../../core/EventBus";
import type { RecordedRound } from "../../core/events";
import { perform } from "../../core/stageCommands";
import type { SlotSheet } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { creditsToMoney } from "../../sheet/money";
import { Orchestrator, type OrchestratorParts } from "./Orchestrator";
import { Payout } from "./Payout";
import { RoundMachine } from "./RoundMachine";
import { finalScreen, openingScreen } from "./screens";

/** The player's latest round. It outlives the scene, so that a new scene carries on where the old one stopped. */
export interface RoundMemory {
  round: RecordedRound | null;
  /** How many of its events have been shown. */
  shown: number;
  /** A spin that the server has not answered yet. */
  request?: Promise<RecordedRound>;
  /** A choice that the server has not answered yet. It never rejects. */
  choice?: Promise<unknown>;
}

export interface RoundParts extends Omit<OrchestratorParts, "machine"> {
  memory: RoundMemory;
  ui: { maySpin(): boolean; lockInputs(): Promise<void>; unlockInputs(): void };
  /** Asks the server for a round. It rejects only if the server refuses. */
  spin(): Promise<RecordedRound>;
  /** Sends one of a round's choices, and gives the round with all its events so far. */
  act(round: RecordedRound, choice: unknown): Promise<RecordedRound>;
  /** The shortest round that the jurisdiction allows. */
  minRoundMs(): number;
  /** The least money that the wallet holds. Payouts are rounded down to it. */
  smallestUnit: number;
  setReplaying(on: boolean): void;
}

/** Whether a round's screens have this game's shape. One from an older game file may not. */
function fitsGrid({ events }: RecordedRound, sheet: SlotSheet): boolean {
  const { rows } = sheet;
  const least = featureOf(sheet, "expandingReels")?.least ?? rows;
  const fits = ({ length }: readonly string[], reel: number) =>
    length >= (least[reel] ?? 0) && length <= (rows[reel] ?? 0);
  return events.every(
    (event) => event.type !== "spin" || (event.screen.length === rows.length && event.screen.every(fits)),
  );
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
  private stopWaiting?: () => void;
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
    if (this.parts.memory.choice) await this.parts.memory.choice;
    if (this.destroyed) return;
    const { request, round, shown } = this.parts.memory;
    if (request) await this.exclusively(() => this.follow(request));
    else if (round && (shown < round.events.length || round.choices?.length)) {
      await this.exclusively(() => this.settle(round, shown));
    }
  }

  destroy(): void {
    this.destroyed = true;
    this.orchestrator.halt();
    this.stopWaiting?.();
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

  /** Waits for the player, for however long, and then for the server. A refused choice is asked for again. */
  private async choose(round: RecordedRound): Promise<RecordedRound> {
    const { memory } = this.parts;
    const { choices = [] } = round;
    memory.shown = round.events.length;
    const choice = await new Promise((resolve) => {
      this.stopWaiting = this.bus.on("UI/CHOOSE", ({ payload }) => {
        if (choices.some((offered) => JSON.stringify(offered) === JSON.stringify(payload.choice)))
          resolve(payload.choice);
      });
      this.bus.emit({ type: "CHOICE_REQUESTED", payload: { choices } });
    });
    this.stopWaiting?.();
    this.bus.emit({ type: "CHOICE_MADE", payload: { choice } });
    memory.choice = this.parts.act(round, choice).then(
      (next) => Object.assign(memory, { round: next }),
      (error) => this.bus.emit({ type: "ROUND_FAILED", payload: { error } }),
    );
    await memory.choice;
    memory.choice = undefined;
    return memory.round ?? round;
  }

  private async settle(opening: RecordedRound, from: number): Promise<void> {
    const round = await this.reveal(opening, from);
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

  /** Shows a round to its end, and gives it as it ended. */
  private async reveal(round: RecordedRound, from: number): Promise<RecordedRound> {
    this.machine.go("RESULT_RECEIVED");
    const { sheet, smallestUnit } = this.parts;
    const drawable = fitsGrid(round, sheet) && fitsCost(round, sheet, smallestUnit);
    if (!drawable) {
      const error = new Error(`Round ${round.roundId} was played on another grid or cost, so only its win is shown.`);
      this.bus.emit({ type: "ERROR", payload: { code: "game_changed", error } });
      await this.rest();
    }
    const choose = this.replaying ? undefined : (open: RecordedRound) => this.choose(open);
    let ended = round;
    if (drawable) ended = await this.orchestrator.reveal(round, from, choose);
    else {
      while (choose && ended.choices?.length && !this.destroyed) ended = await choose(ended);
      await this.orchestrator.reveal({ ...ended, events: [] });
    }
    this.machine.go("ROUND_END");
    return ended;
  }

  private rest(): Promise<void> {
    const screen = RoundController.restingScreen(this.parts.sheet, this.parts.memory);
    return perform(this.bus, "STAGE/SET_SCREEN", { screen });
  }
}
