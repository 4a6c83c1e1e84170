import type { IEventBus } from "../../core/EventBus";
import type { RecordedRound } from "../../core/events";
import { perform } from "../../core/stageCommands";
import { type Feature, isOfASpin, type RoundCtx } from "../../features/Feature";
import type { SlotEvent, SlotSheet } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { creditsToMoney } from "../../sheet/money";
import type { RoundMachine } from "./RoundMachine";
import { finalScreen } from "./screens";
import { buildStopMap } from "./stopMap";

export interface OrchestratorParts {
  bus: IEventBus;
  sheet: SlotSheet;
  machine: RoundMachine;
  /** Offered each event in this order. */
  features: readonly Feature[];
  celebratesLosses(): boolean;
  /** Told when events are being passed over in silence, on the way to where a round resumes. */
  setCatchingUp(on: boolean): void;
}

/** Takes a round that waits for the player on by one choice. */
export type Chooser = (round: RecordedRound) => Promise<RecordedRound>;

/** Shows a round's events strictly in the server's order, each to its end before the next begins. */
export class Orchestrator {
  private active: Feature[] = [];
  private catchingUp = false;
  private halted = false;
  private total = 0;
  private free = false;

  constructor(private readonly parts: OrchestratorParts) {}

  /** Takes the round from `RESULT_RECEIVED` to `FEATURES`. Events before `from` are passed over at once. */
  async reveal(opening: RecordedRound, from = 0, choose?: Chooser): Promise<RecordedRound> {
    const { machine, bus } = this.parts;
    const leaveSpin = () => {
      if (machine.state !== "REVEAL") return;
      machine.go("WINS_APPLIED");
      machine.go("FEATURES");
    };
    let round = opening;
    this.total = 0;
    this.free = false;
    machine.go("REVEAL");
    for (let index = 0; ; index++) {
      while (choose && index === round.events.length && round.choices?.length && !this.halted) {
        this.catchUp(false);
        round = await choose(round);
      }
      const event = round.events[index];
      if (!event) break;
      if (index > 0 && !isOfASpin(event)) leaveSpin();
      await this.show(round, event, index, index < from);
    }
    leaveSpin();
    this.catchUp(false);
    if (round.payout !== this.total) bus.emit({ type: "WIN_EVALUATED", payload: { total: round.payout } });
    return round;
  }

  /** Calls no more features and views. */
  halt(): void {
    this.halted = true;
  }

  private catchUp(on: boolean): void {
    if (on === this.catchingUp) return;
    this.catchingUp = on;
    this.parts.setCatchingUp(on);
    if (!on) this.parts.bus.emit({ type: "WIN_EVALUATED", payload: { total: this.total } });
  }

  private async show(round: RecordedRound, event: SlotEvent, index: number, catchingUp: boolean): Promise<void> {
    const { bus, sheet, features } = this.parts;
    this.catchUp(catchingUp);
    if (!catchingUp) bus.emit({ type: "ROUND_EVENT", payload: { index, event } });
    const money = (credits: number) => creditsToMoney(credits, round.stake, sheet.cost);
    const waits: PromiseLike<unknown>[] = [];
    // A round that waits for a choice has no payout yet, only what it has won so far.
    const won = round.choices?.length ? round.events.findLast((each) => each.type === "wins")?.total : undefined;
    const celebrate = this.celebrates(won === undefined ? round.payout : money(won), round);
    const ctx: RoundCtx = {
      round,
      event,
      index,
      sheet,
      bus,
      catchingUp,
      celebrate,
      money,
      waitUntil: (done) => waits.push(done),
    };
    const last = index === round.events.length - 1 && !round.choices?.length;

    // The cap can end a round in the middle of a feature.
    if (event.type === "roundEnded") await this.leave(ctx, () => true);
    for (const feature of features) {
      await this.guarded(async () => {
        if (this.active.includes(feature) || !feature.canEnter(ctx)) return;
        this.active.push(feature);
        bus.emit({ type: "feature:enter", payload: { id: feature.id } });
        await feature.enter(ctx);
      });
    }
    if (!(await this.guarded(() => this.present(ctx)))) {
      const screen = finalScreen(round.events.slice(0, index + 1));
      if (screen) await this.guarded(() => perform(bus, "STAGE/SET_SCREEN", { screen }));
    }
    for (const feature of this.active) {
      await this.guarded(async () => {
        feature.onRoundEvent?.(event, ctx);
        await Promise.all(waits.splice(0));
      });
    }
    if (!catchingUp) bus.emit({ type: "ROUND_EVENT_SHOWN", payload: { index, event } });
    await this.leave(ctx, (feature) => last || (feature.isOver?.(ctx) ?? true));
  }

  /** A return is a win only above what the round cost. A free round counts as costing its stake. */
  private celebrates(amount: number, { stake, price }: RecordedRound): boolean {
    return amount > (price || stake) || this.parts.celebratesLosses();
  }

  /** Exits the features that are over, the latest first. */
  private async leave(ctx: RoundCtx, isOver: (feature: Feature) => boolean): Promise<void> {
    for (const feature of [...this.active].reverse()) {
      await this.guarded(async () => {
        if (!isOver(feature)) return;
        this.active = this.active.filter((other) => other !== feature);
        await feature.exit(ctx);
        this.parts.bus.emit({ type: "feature:exit", payload: { id: feature.id } });
      });
    }
  }

  /** The part of an event that the reels themselves show. */
  private async present({ event, round, bus, sheet, money, catchingUp }: RoundCtx): Promise<void> {
    switch (event.type) {
      case "spin": {
        const { reelSet, stops, locked } = event;
        if (featureOf(sheet, "tower")) await perform(bus, "STAGE/LOCK_ROWS", { locked: locked ?? 0 });
        await perform(bus, "STAGE/START_REELS", { reelSet });
        await perform(bus, "STAGE/STOP_REELS", { reelSet, reels: buildStopMap(sheet, event, this.free) });
        if (!catchingUp) bus.emit({ type: "SPIN_STOP", payload: { stops } });
        return;
      }
      case "wildExpanded":
        return perform(bus, "STAGE/EXPAND_WILD", event);
      case "held":
        return perform(bus, "STAGE/HOLD_SYMBOLS", event);
      case "symbolsChanged":
        return perform(bus, "STAGE/CHANGE_SYMBOLS", event);
      case "rowsUnlocked":
        return perform(bus, "STAGE/LOCK_ROWS", event);
      case "freeGamesStarted":
      case "freeGamesEnded":
        this.free = event.type === "freeGamesStarted";
        return;
      case "cascade":
        return perform(bus, "STAGE/CASCADE", event);
      case "freeGamesAwarded":
        return perform(bus, "STAGE/PULSE", event);
      case "wins": {
        this.total = money(event.total);
        await perform(bus, "STAGE/HIGHLIGHT", {
          wins: event.wins.map((win) => ({ win, amount: money(win.credits) })),
          amount: money(event.credits),
          stakes: event.credits / sheet.cost,
          celebrate: this.celebrates(this.total, round),
        });
        // Only now, or the HUD would give the count away.
        if (!catchingUp) bus.emit({ type: "WIN_EVALUATED", payload: { total: this.total } });
        return;
      }
    }
  }

  /** The round is already paid, so a view that fails is reported and the round goes on. */
  private async guarded(step: () => Promise<void>): Promise<boolean> {
    try {
      if (!this.halted) await step();
      return true;
    } catch (error) {
      this.parts.bus.emit({ type: "ERROR", payload: { code: "reveal_failed", error } });
      return false;
    }
  }
}
