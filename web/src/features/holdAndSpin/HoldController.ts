import { perform } from "../../core/stageCommands";
import { announce, type Feature, type RoundCtx, type RoundEvent } from "../Feature";
import { NOTHING_HELD, nextHoldState } from "./HoldState";
import type { HoldView } from "./HoldView";

/** Hold-and-spin: coins stay, the other cells spin again, and the prizes are collected. */
export class HoldController implements Feature {
  readonly id = "holdAndSpin";
  state = NOTHING_HELD;

  constructor(private readonly view: HoldView) {}

  canEnter({ event }: RoundCtx): boolean {
    return event.type === "holdStarted";
  }

  async enter(ctx: RoundCtx): Promise<void> {
    this.state = nextHoldState(NOTHING_HELD, ctx);
    announce(ctx, "HOLD_AND_SPIN");
    await perform(ctx.bus, "STAGE/PULSE", { cells: this.state.held.map(({ cell }) => cell) });
    await perform(ctx.bus, "STAGE/COVER", { covered: true });
    await this.view.open(this.state);
  }

  onRoundEvent(event: RoundEvent, ctx: RoundCtx): void {
    this.state = nextHoldState(this.state, ctx);
    if (event.type === "respin") ctx.waitUntil(this.view.respin(this.state));
    if (event.type === "holdEnded") ctx.waitUntil(this.view.collect(event.fullGrid, ctx));
  }

  /** The board stays up while its win is counted. */
  isOver({ event, round, index }: RoundCtx): boolean {
    return this.state.ended && (event.type !== "holdEnded" || round.events[index + 1]?.type !== "wins");
  }

  async exit({ bus }: RoundCtx): Promise<void> {
    await this.view.close(() => perform(bus, "STAGE/COVER", { covered: false }));
  }
}
