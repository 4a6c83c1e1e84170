import { lossLeft, type Obstacle } from "../../systems/compliance";
import type { Services } from "../../systems/services";
import { priceOf, selectMode, selectPrice } from "../../systems/state/selectors";
import { button, facts, h, setChildren } from "../dom";
import type { ModalFactory } from "../Modals";
import { explain, noStakeDialog } from "./connection";

const PRIMARY = { class: "button primary" };

/** The dialogs for what keeps a round from starting. They load with the game, so that they also open offline. */
export function notices(services: Services): Record<Obstacle, ModalFactory> {
  const { store, i18n, client, controls, modals } = services;
  const { t } = i18n;
  const leave = () => services.leave && button(t("hud.leave"), services.leave);
  const history = () => button(t("menu.history"), () => modals.open("history"));
  const summary = () => {
    const { clocks, netPosition } = store.getState();
    return facts([
      [t("status.sessionTime"), i18n.clock(Date.now() - clocks.startedAt)],
      [t("status.netPosition"), i18n.signedMoney(netPosition)],
    ]);
  };
  /** Offers the highest stake within `budget`, if that is a lower one. */
  const lowerStake = (budget: number, close: () => void) => {
    const state = store.getState();
    const fits = (stake: number) => stake < state.stake && priceOf({ ...state, stake }, selectMode(state)) <= budget;
    const lower = state.stakes.findLast(fits);
    if (lower === undefined) return undefined;
    const choose = () => {
      controls.setStake(lower);
      close();
    };
    return button(t("noFunds.lower", { stake: i18n.money(lower) }), choose, PRIMARY);
  };
  /** A button that closes its dialog once the server has agreed, and else says why it did not. */
  const serverButton = (label: string, problem: HTMLElement, close: () => void, task: () => Promise<void>) =>
    button(label, () => task().then(close, (error) => setChildren(problem, explain(i18n, error))), PRIMARY);

  return {
    noFunds({ scope, close }) {
      const { balance, playMoney } = store.getState();
      const stake = store.select(selectPrice);
      const problem = h("div", { class: "problem", role: "alert" });
      const refill = async () => store.dispatch({ type: "balance", ...(await client.enqueue("refill", {})) });
      scope.add(store.watch((state) => state.balance >= selectPrice(state), close));
      return {
        title: t("noFunds.title"),
        icon: "wallet",
        body: [h("p", {}, t("noFunds.body", { balance: i18n.money(balance), stake: i18n.money(stake) })), problem],
        actions: [
          lowerStake(balance, close),
          playMoney
            ? serverButton(t("noFunds.refill"), problem, close, refill)
            : [button(t("noFunds.check"), services.refresh), leave()],
        ],
      };
    },

    realityCheck({ close }) {
      const problem = h("div", { class: "problem", role: "alert" });
      const acknowledge = async () => {
        const activity = await client.enqueue("realityCheck", {});
        store.dispatch({ type: "activity", activity, now: Date.now() });
      };
      return {
        title: t("realityCheck.title"),
        icon: "clock",
        required: true,
        body: [h("p", {}, t("realityCheck.body")), summary(), problem],
        actions: [leave(), history(), serverButton(t("realityCheck.continue"), problem, close, acknowledge)],
      };
    },

    break({ scope, close }) {
      const countdown = h("p", { class: "countdown", role: "timer" });
      const tick = () => {
        const left = store.getState().clocks.nextRoundAt - Date.now();
        countdown.textContent = i18n.clock(Math.ceil(left / 1000) * 1000);
        if (left <= 0) close();
      };
      tick();
      scope.every(250, tick);
      return {
        title: t("break.title"),
        icon: "clock",
        required: true,
        body: [h("p", {}, t("break.body")), countdown],
        actions: [leave(), history()],
      };
    },

    timeLimit: () => ({
      title: t("timeLimit.title"),
      icon: "clock",
      required: true,
      body: [h("p", {}, t("timeLimit.body")), summary()],
      actions: [leave(), history()],
    }),

    // The server opens no such session, but a game's stakes can rise under one that is open.
    noStake: noStakeDialog(i18n, services.leave),

    lossLimit({ close }) {
      const state = store.getState();
      return {
        title: t("lossLimit.title"),
        icon: "shield",
        body: [h("p", {}, t("lossLimit.body", { limit: i18n.money(state.rules.lossLimit ?? 0) })), summary()],
        actions: [leave(), history(), lowerStake(lossLeft(state) ?? 0, close)],
      };
    },
  };
}
