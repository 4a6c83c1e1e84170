import type { Scope } from "../../systems/Scope";
import type { Services } from "../../systems/services";
import { selectCelebrating, selectMode, selectPrice, selectStake } from "../../systems/state/selectors";
import { h } from "../dom";

/** Says to a screen reader what the canvas shows. */
export function announcer(scope: Scope, { bus, store, i18n }: Services): HTMLElement {
  const { t, money } = i18n;
  const element = h("div", { class: "unseen", role: "status", "data-testid": "announcer" });
  // A new node each time, so that the same result twice running is read twice.
  const say = (text: string) => element.replaceChildren(h("p", {}, text));
  scope.add(
    store.watch(
      (state) => selectPrice({ ...state, purchase: null }) || selectStake(state),
      (stake) =>
        say(`${t(selectMode({ ...store.getState(), purchase: null }) ? "hud.cost" : "hud.stake")} ${money(stake)}`),
    ),
    bus.on("ANNOUNCE", ({ payload }) => say(payload.text)),
    bus.on("ROUND_EVENT", ({ payload: { event } }) => {
      if (event.type === "freeGamesAwarded") say(t("stage.freeGamesWon", { spins: event.spins }));
      if (event.type === "holdStarted") say(t("feature.holdAndSpin.title"));
      if (event.type === "maxWin") say(t("stage.maxWin"));
      if (event.type === "freeSpin") {
        const progress = t("stage.freeSpinOf", { number: event.number, of: event.of });
        say(`${progress}. ${t("stage.totalWin")} ${money(store.getState().win)}`);
      }
    }),
    bus.on("ROUND_END", ({ payload: { payout, replay } }) => {
      const outcome = payout === 0 ? "noWin" : store.select(selectCelebrating) ? "win" : "returned";
      const values = { amount: money(payout), balance: money(store.getState().balance) };
      say(t(`announce.${replay ? "replay" : outcome}`, values));
    }),
  );
  return element;
}
