import type { Scope } from "../../systems/Scope";
import type { Services } from "../../systems/services";
import {
  selectBalance,
  selectCanChangeStake,
  selectCelebrating,
  selectMode,
  selectPrice,
  selectReducedMotion,
  selectStake,
  selectWin,
} from "../../systems/state/selectors";
import type { State } from "../../systems/state/state";
import { button, h, setEnabled } from "../dom";
import { roundButton } from "./roundButton";

/** All that a round costs, with any bet mode. */
const selectStakeShown = (state: State) =>
  state.replaying || state.settlement ? state.roundStake : selectPrice(state) || selectStake(state);

export const selectStakeLabel = (state: State): string =>
  (state.replaying || state.settlement ? state.roundHasMode : selectMode(state)) ? "hud.cost" : "hud.stake";

/** A return that is no win is not called one where that is barred. */
const selectWinLabel = (state: State) => {
  if (state.replaying) return "stage.replay";
  return state.win > 0 && !selectCelebrating(state) ? "hud.returned" : "hud.win";
};

/** The balance, the win and the stake. */
export function meters(scope: Scope, { store, i18n, controls, modals }: Services): HTMLElement {
  const { t } = i18n;
  const label = (text: string) => h("span", { class: "meter-label" }, text);
  const amount = (id: string, selector: (state: State) => number) => {
    const element = h("bdi", { class: "meter-value", "data-testid": id });
    scope.add(
      store.bind(selector, (value) => {
        const text = i18n.money(value);
        element.textContent = text;
        element.dataset.amount = String(value);
        // The style sheet shrinks a long amount to fit its meter.
        element.style.setProperty("--characters", String(text.length));
      }),
    );
    return element;
  };
  const stepper = (rungs: 1 | -1) => {
    const [name, key] = rungs > 0 ? (["plus", "hud.raiseStake"] as const) : (["minus", "hud.lowerStake"] as const);
    const element = roundButton(name, t(key), () => controls.stepStake(rungs), { "data-clicks": false });
    const canStep = (state: State) =>
      selectCanChangeStake(state) && state.stakes[state.stakes.indexOf(state.stake) + rungs] !== undefined;
    scope.add(store.bind(canStep, (can) => setEnabled(element, can)));
    return element;
  };

  const winLabel = label("");
  const winAmount = amount("win", selectWin);
  const win = h("div", { class: "meter meter-win" }, winLabel, winAmount);
  const stakeLabel = label("");
  const stake = button(
    [stakeLabel, " ", amount("stake", selectStakeShown)],
    () => store.select(selectCanChangeStake) && modals.open("stakes"),
    { class: "meter", "data-clicks": true, "aria-haspopup": "dialog", title: t("hud.chooseStake") },
  );
  scope.add(
    store.bind(selectCanChangeStake, (can) => setEnabled(stake, can)),
    store.bind(selectStakeLabel, (key) => stakeLabel.replaceChildren(t(key))),
    store.bind(selectWinLabel, (key) => winLabel.replaceChildren(t(key))),
    store.bind(selectCelebrating, (on) => win.classList.toggle("celebrating", on)),
    store.watch(selectWin, () => {
      if (!store.select(selectCelebrating) || store.select(selectReducedMotion)) return;
      winAmount.animate({ transform: ["scale(1)", "scale(1.25)", "scale(1)"] }, { duration: 380, easing: "ease-out" });
    }),
  );
  const balanceLabel = t(store.getState().playMoney ? "hud.playBalance" : "hud.balance");
  return h(
    "div",
    { class: "meters" },
    h("div", { class: "meter meter-balance" }, label(balanceLabel), amount("balance", selectBalance)),
    win,
    h("div", { class: "stake", "data-tour": "stake" }, stepper(-1), stake, stepper(1)),
  );
}
