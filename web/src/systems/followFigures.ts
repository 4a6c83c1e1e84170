import type { GameDetails } from "../generated/server";
import type { Client } from "./net/Client";
import type { Scope } from "./Scope";
import type { GameStore } from "./state/state";

const FIGURES_POLL_MS = 2000;
const FIGURES_POLLS = 15;

/** A server that has just started may still be computing the game's figures. */
export function followFigures(scope: Scope, client: Client, store: GameStore, { figures }: GameDetails): void {
  store.dispatch({ type: "figures", figures });
  let polls = 0;
  scope.every(FIGURES_POLL_MS, async () => {
    const { figures, rules } = store.getState();
    if (figures || (polls++ >= FIGURES_POLLS && !rules.showOdds)) return;
    const details = await client.callOnce("game", {}).catch(() => undefined);
    if (details?.figures) store.dispatch({ type: "figures", figures: details.figures });
  });
}
