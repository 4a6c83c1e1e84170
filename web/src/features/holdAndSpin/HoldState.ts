import type { Cell, Coin } from "../../generated/slot";
import type { RoundCtx } from "../Feature";

/** A held coin, and its prize in money. */
export interface Prize {
  cell: Cell;
  amount: number;
  jackpot?: string;
}

/** Plain JSON. It follows from the events alone, so a reload rebuilds it. */
export interface HoldState {
  symbol: string;
  held: readonly Prize[];
  respins: number;
  ended: boolean;
}

export const NOTHING_HELD: HoldState = { symbol: "", held: [], respins: 0, ended: false };

export function nextHoldState(state: HoldState, { event, money }: Pick<RoundCtx, "event" | "money">): HoldState {
  const priced = (coins: readonly Coin[]) => coins.map(({ credits, ...coin }) => ({ ...coin, amount: money(credits) }));
  switch (event.type) {
    case "holdStarted":
      return { symbol: event.symbol, held: priced(event.coins), respins: event.respins, ended: false };
    case "respin":
      return { ...state, held: [...state.held, ...priced(event.landed)], respins: event.respins };
    case "holdEnded":
      return { ...state, ended: true };
    default:
      return state;
  }
}
