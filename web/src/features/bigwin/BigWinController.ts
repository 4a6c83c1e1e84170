import type { Feature, RoundCtx } from "../Feature";
import { tierOf } from "./BigWinState";
import type { BigWinView } from "./BigWinView";

/** Celebrates a round that won many stakes. It changes no amount. */
export class BigWinController implements Feature {
  readonly id = "bigWinCelebration";

  constructor(private readonly view: BigWinView) {}

  canEnter({ event, round, celebrate }: RoundCtx): boolean {
    if (event.type !== "roundEnded" || round.events.some(({ type }) => type === "maxWin")) return false;
    // A bought feature that returns less than its price is no big win, however many stakes that is.
    return celebrate && round.payout > (round.price ?? 0) && tierOf(round.payout, round.stake) !== undefined;
  }

  async enter({ bus, round: { payout, stake } }: RoundCtx): Promise<void> {
    bus.emit({ type: "BIG_WIN", payload: { tier: tierOf(payout, stake) ?? "big", amount: payout } });
    await this.view.countUp(payout, stake);
  }

  exit(): Promise<void> {
    return this.view.close();
  }
}
