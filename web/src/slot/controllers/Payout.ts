import type { IEventBus } from "../../core/EventBus";
import type { RecordedRound } from "../../core/events";

/** Hands what the server paid to the HUD. It works nothing out. */
export class Payout {
  constructor(private readonly bus: IEventBus) {}

  async apply({ roundId, stake, payout }: RecordedRound, replay = false): Promise<void> {
    this.bus.emit({ type: "ROUND_END", payload: { roundId, stake, payout, replay } });
  }
}
