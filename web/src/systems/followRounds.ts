import type { EventBus } from "../core/EventBus";
import type { Scope } from "./Scope";
import type { GameStore } from "./state/state";

/** Keeps the store in step with what the stage shows. */
export function followRounds(scope: Scope, bus: EventBus, store: GameStore): void {
  const setWin = (win: number) => store.dispatch({ type: "win", win });
  scope.add(
    bus.on("UI/REPLAY", ({ payload: { stake, price } }) => store.dispatch({ type: "replay", stake, price })),
    bus.on("SPIN_START", () => setWin(0)),
    bus.on("CHOICE_REQUESTED", () => store.dispatch({ type: "flag", flag: "choosing", on: true })),
    bus.on("CHOICE_MADE", () => store.dispatch({ type: "flag", flag: "choosing", on: false })),
    bus.on("WIN_EVALUATED", ({ payload }) => setWin(payload.total)),
    bus.on("ROUND_END", ({ payload }) => {
      setWin(payload.payout);
      if (!payload.replay) store.dispatch({ type: "roundShown" });
    }),
    bus.on("ROUND_STATE", ({ payload }) => store.dispatch({ type: "roundState", round: payload.to })),
  );
}
