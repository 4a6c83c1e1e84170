import type { RecordedRound } from "../../core/events";
import type { Round } from "../../generated/server";
import type { SlotEvent, SlotSummary } from "../../generated/slot";
import { selectFreeRounds, selectMode } from "../state/selectors";
import type { GameStore } from "../state/state";
import type { Client } from "./Client";
import { ApiError } from "./errors";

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

export function recorded({ roundId, stake, price, payout, events, choices }: Round): RecordedRound {
  return { roundId, stake, price, payout, choices, events: events as SlotEvent[] };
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
    const mode = this.store.select(selectMode)?.id;
    const round = await this.client.enqueue("spin", { stake, mode, freeRounds, seed: this.seeds.shift() });
    this.receive(round, freeRounds);
    return round as Round & SpinResult;
  }

  /** Makes one of an open round's choices, exactly once, and gives the round with all its events so far. */
  async act({ roundId, events }: RecordedRound, choice: unknown): Promise<RecordedRound> {
    const reply = await this.client.enqueue("act", { roundId, choice }).catch((error: unknown) => {
      if (error instanceof ApiError && ["no_open_round", "illegal_choice"].includes(error.code)) return undefined;
      throw error;
    });
    const isNext = reply?.firstEvent === events.length;
    const round = isNext ? { ...reply, events: [...events, ...reply.events] } : await this.reread(roundId);
    this.receive(round);
    return recorded(round);
  }

  /** The round has gone on without this page: in another tab, or because the server finished it after a long wait. */
  private async reread(roundId: string): Promise<Round> {
    const { round } = await this.client.enqueue("round", { roundId });
    if (!round) throw new Error(`The round ${roundId} is void.`);
    this.store.dispatch({ type: "session", session: await this.client.enqueue("session", {}), now: Date.now() });
    return { ...round, activity: null };
  }

  private receive(round: Round, freeRounds?: string): void {
    this.store.dispatch({ type: "roundReceived", round, freeRounds, now: Date.now() });
    const meters = (round.events as SlotEvent[]).flatMap((event) =>
      event.type === "meterChanged" && event.feature !== "symbolUpgrade" ? [[event.feature, event.value] as const] : [],
    );
    if (meters.length === 0) return;
    const carry = { ...(this.store.getState().carry[round.stake] as object | null), ...Object.fromEntries(meters) };
    this.store.dispatch({ type: "carry", stake: round.stake, carry });
  }
}
