import type { FreeRounds, ModeOffer } from "../../generated/server";
import { creditsToMoney } from "../../sheet/money";
import type { Preferences } from "./settings";
import type { State } from "./state";

export const selectBalance = (state: State): number => state.balance;
export const selectWin = (state: State): number => state.win;
export const selectLocale = (state: State): string => state.locale;
/** The player's variant of each of the operator's A/B toggles. */
export const selectToggles = (state: State): State["toggles"] => state.toggles;

/** The operator's gift that the next spin uses, if there is one. */
export const selectFreeRounds = (state: State): FreeRounds | undefined => state.freeRounds[0];
/** The stake of the next spin. */
export const selectStake = (state: State): number => selectFreeRounds(state)?.stake ?? state.stake;
/** False where the session's cap is below the game's lowest stake. */
export const selectHasStake = (state: State): boolean => state.stakes.length > 0 || state.freeRounds.length > 0;
/** The bet mode of the next spin. A free round has none. */
export const selectMode = (state: State): ModeOffer | undefined =>
  selectFreeRounds(state) ? undefined : state.offers.modes.find(({ id }) => id === (state.purchase ?? state.mode));

/** What a round in `mode` costs at the player's stake, rounded down as the server rounds. */
export function priceOf({ stake, offers, smallestUnit }: State, mode: Pick<ModeOffer, "cost"> | undefined): number {
  if (!mode) return stake;
  const exact = creditsToMoney(mode.cost, stake, offers.cost);
  return exact - (exact % smallestUnit) || exact;
}

/** What the next spin costs. */
export const selectPrice = (state: State): number => (selectFreeRounds(state) ? 0 : priceOf(state, selectMode(state)));

/** False wherever the jurisdiction bars turbo, whatever the player chose elsewhere. */
export const selectTurbo = (state: State): boolean => state.settings.turbo && state.rules.turbo;
export const selectCanSkip = (state: State): boolean => state.rules.slamStop && !state.choosing;
export const selectMinRoundMs = (state: State): number => state.rules.minRoundMs;
export const selectCelebratesLosses = (state: State): boolean => state.rules.celebrateLosses;
/** Whether the win on the meter may be presented as one. */
export const selectCelebrating = (state: State): boolean =>
  state.win > (state.rules.celebrateLosses ? 0 : state.roundStake);

export const selectReducedMotion = (state: Preferences): boolean =>
  state.settings.reducedMotion ?? state.prefers.reducedMotion;
export const selectHighContrast = (state: Preferences): boolean =>
  state.settings.highContrast ?? state.prefers.highContrast;

/** No round is on its way, on screen or waiting to be resumed. */
export const selectIdle = (state: State): boolean =>
  state.round === "IDLE" && !state.inputsLocked && state.settlement === null;
/** Idle, with nothing in front of the game. */
export const selectReady = (state: State): boolean => selectIdle(state) && !state.modalOpen && !state.paused;
export const selectCanChangeStake = (state: State): boolean =>
  selectIdle(state) && state.autoplay === null && selectFreeRounds(state) === undefined;
