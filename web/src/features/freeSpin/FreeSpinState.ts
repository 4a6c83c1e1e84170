import type { RoundEvent } from "../Feature";

/** Plain JSON. It follows from the events alone, so a reload rebuilds it. */
export interface FreeSpinState {
  /** The spin on show, from 1. */
  number: number;
  of: number;
  multiplier: number;
}

export const FEATURE_MUSIC = "music_feature";

export const NO_FREE_SPINS: FreeSpinState = { number: 0, of: 0, multiplier: 1 };

export function nextFreeSpinState(state: FreeSpinState, event: RoundEvent): FreeSpinState {
  switch (event.type) {
    case "freeGamesStarted":
      return { number: 0, of: event.spins, multiplier: event.multiplier };
    case "freeSpin":
      return { ...state, number: event.number, of: event.of };
    case "freeGamesAwarded":
      return { ...state, of: state.of + event.spins };
    case "multiplierChanged":
      return { ...state, multiplier: event.multiplier };
    default:
      return state;
  }
}
