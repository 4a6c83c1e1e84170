import { perform } from "../../core/stageCommands";
import { announce, type Feature, type RoundCtx, type RoundEvent } from "../Feature";

/** The view of a bonus that is played between spins. */
export interface BonusView {
  open(ctx: RoundCtx): PromiseLike<unknown>;
  /** Shows an event, if it is one of this bonus. */
  show(event: RoundEvent, ctx: RoundCtx): PromiseLike<unknown> | undefined;
  close(): Promise<void>;
}

/** Runs a bonus's view from `bonusStarted` to `bonusEnded`. */
export class BonusController implements Feature {
  constructor(
    readonly id: string,
    private readonly kind: string,
    private readonly view: BonusView,
  ) {}

  canEnter({ event }: RoundCtx): boolean {
    return event.type === "bonusStarted" && event.feature === this.id;
  }

  async enter(ctx: RoundCtx): Promise<void> {
    announce(ctx, this.kind);
    if (ctx.event.type === "bonusStarted") await perform(ctx.bus, "STAGE/PULSE", ctx.event);
    await this.view.open(ctx);
  }

  onRoundEvent(event: RoundEvent, ctx: RoundCtx): void {
    const shown = this.view.show(event, ctx);
    if (shown) ctx.waitUntil(shown);
  }

  isOver({ event }: RoundCtx): boolean {
    return event.type === "bonusEnded" && event.feature === this.id;
  }

  exit(): Promise<void> {
    return this.view.close();
  }
}
