import type { ModeOffer } from "../../generated/server";
import { lossLeft } from "../../systems/compliance";
import type { Services } from "../../systems/services";
import { priceOf } from "../../systems/state/selectors";
import type { State } from "../../systems/state/state";
import { button, facts, h } from "../dom";
import { modeTitle } from "../hud/betModes";
import type { Modal, ModalView } from "../Modals";
import { describeMode } from "../menu/describeModes";
import { wordingOf } from "../menu/wording";

/** The message that says why a round at this price cannot be played, if it cannot. */
function refusalOf(state: State, price: number): string | undefined {
  if (price > (state.rules.maxStake ?? Infinity)) return "modes.overStakeLimit";
  if (price > (lossLeft(state) ?? Infinity)) return "modes.overLossLimit";
  return price > state.balance ? "modes.overBalance" : undefined;
}

/** Asks once more, with the price on the button, before any money is spent. */
function confirmation(services: Services, mode: ModeOffer, { scope, close }: Modal): ModalView {
  const { store, i18n, controls, modals } = services;
  const { t, money } = i18n;
  const state = store.getState();
  const price = money(priceOf(state, mode));
  const buy = () => {
    modals.closeAll();
    controls.buy(mode.id);
  };
  // A framing page may change the stake, and the price that was shown is the only one that may be charged.
  scope.add(store.watch((now) => priceOf(now, mode), close));
  return {
    title: modeTitle(services, mode.id),
    icon: "wallet",
    body: [
      h("p", {}, t("modes.confirm", { price })),
      facts([
        [t("hud.stake"), money(state.stake)],
        [t("hud.balance"), money(state.balance)],
      ]),
    ],
    actions: [
      button(t("modes.cancel"), close),
      button(t("modes.buyFor", { price }), buy, { class: "button primary", "data-testid": "confirm" }),
    ],
  };
}

/** Every bet mode that the session may play, with its price and its return. */
export function modesDialog(services: Services, { scope, close }: Modal): ModalView {
  const { store, i18n, controls, modals, game } = services;
  const { t } = i18n;
  const state = store.getState();
  const card = (mode: ModeOffer) => {
    const price = priceOf(state, mode);
    const isOn = state.mode === mode.id;
    const refusal = isOn ? undefined : refusalOf(state, price);
    const rules = game.sheet.modes?.find(({ id }) => id === mode.id);
    const choose = () => {
      if (mode.buysFeature) {
        modals.register("purchase", (modal) => confirmation(services, mode, modal));
        return modals.open("purchase");
      }
      controls.toggleMode(mode.id);
      close();
    };
    const label = t(mode.buysFeature ? "modes.choose" : isOn ? "modes.off" : "modes.on");
    return h(
      "li",
      { class: "offer", "data-mode-id": mode.id },
      h("h3", {}, modeTitle(services, mode.id)),
      h("bdi", { class: "offer-price" }, i18n.money(price)),
      rules && h("p", { class: "fine" }, describeMode(rules, services, wordingOf(services)).text.join(" ")),
      refusal && h("p", { class: "problem" }, t(refusal)),
      button(label, choose, { class: "button primary", disabled: refusal !== undefined }),
    );
  };
  scope.add(store.watch((now) => now.stake, close));
  // The button that opens this promises a buy, and a small window shows only the first card.
  const buysFirst = [...state.offers.modes].sort((a, b) => Number(b.buysFeature) - Number(a.buysFeature));
  return { title: t("modes.title"), variant: "form", body: h("ul", { class: "offers" }, buysFirst.map(card)) };
}
