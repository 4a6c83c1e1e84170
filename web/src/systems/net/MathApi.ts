import type { RecordedRound } from "../../core/EventBus";
import type { Round } from "../../generated/server";
import type { SlotEvent, SlotSummary } from "../../generated/slot";
import { selectFreeRounds } from "../state/selectors";
import type { GameStore } from "../state/state";
import type { Client } from "./Client";

export interface SpinRequest {
  /** In money. */
  stake: number;
  /** The session's id. */
  session: string;
}

/** What the server decided. The browser only shows it. */
export type SpinResult = RecordedRound & SlotSummary & Pick<Round, "nextState" | "balance" | "status">;

export function buildSpinRequest({ stake, session }: SpinRequest): SpinRequest {
  if (!Number.isSafeInteger(stake) || stake < 0) {
    throw new RangeError(`The stake ${stake} is not an amount. Give whole millionths, such as 500000 for 0.50.`);
  }
  return { stake, session };
}

export function recorded({ roundId, stake, payout, events }: Round): RecordedRound {
  return { roundId, stake, payout, events: events as SlotEvent[] };
}

/** The server's math, as the round controller sees it. */
export class MathApi {
  constructor(
    private readonly client: Client,
    private readonly store: GameStore,
    /** Seeds for the coming spins. Only a development server accepts them. */
    private readonly seeds: string[] = [],
  ) {}

  /** Plays one round, exactly once however often the connection drops. It rejects only if the server refuses. */
  async spin({ stake }: SpinRequest): Promise<SpinResult> {
    const freeRounds = this.store.select(selectFreeRounds)?.id;
    const round = await this.client.enqueue("spin", { stake, freeRounds, seed: this.seeds.shift() });
    this.store.dispatch({ type: "roundReceived", round, freeRounds, now: Date.now() });
    return round as Round & SpinResult;
  }
}
