import type { IEventBus, RecordedRound } from "../../core/EventBus";

/** Credits as money, rounded down as the server rounds. The product can pass 2^53. */
export function creditsToMoney(credits: number, stake: number, cost: number): number {
  return Number((BigInt(credits) * BigInt(stake)) / BigInt(cost));
}

/** Hands what the server paid to the HUD. It works nothing out. */
export class Payout {
  constructor(private readonly bus: IEventBus) {}

  async apply({ roundId, stake, payout }: RecordedRound, replay = false): Promise<void> {
    this.bus.emit({ type: "ROUND_END", payload: { roundId, stake, payout, replay } });
  }
}
