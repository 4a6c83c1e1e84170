import "../styles/betModes.css";
import type { ModeOffer } from "../../generated/server";
import type { Scope } from "../../systems/Scope";
import type { Services } from "../../systems/services";
import { priceOf, selectCanChangeStake } from "../../systems/state/selectors";
import { button, h, setEnabled } from "../dom";

/** More switches than this are only in the dialog. */
const MOST_SWITCHES = 2;

/** A mode's name: a studio's translation, or else the title in the game file. */
export function modeTitle({ i18n, game }: Pick<Services, "i18n" | "game">, id: string): string {
  if (i18n.has(`mode.${id}`)) return i18n.t(`mode.${id}`);
  const title = game.sheet.modes?.find((mode) => mode.id === id)?.title ?? id;
  // The two usual modes need no title in the file, and are then named in the player's language.
  return title === "ante" || title === "buy" ? i18n.t(`modes.${title}`) : title;
}

/** A switch for each ante bet, and the way to a bonus buy. What the jurisdiction bars is not there at all. */
export function betModes(scope: Scope, services: Services): HTMLElement | undefined {
  const { store, i18n, controls, modals } = services;
  const { modes } = store.getState().offers;
  if (modes.length === 0) return undefined;
  const antes = modes.filter(({ buysFeature }) => !buysFeature);
  const switches = antes.length > MOST_SWITCHES ? [] : antes;

  const toggle = (mode: ModeOffer) => {
    const price = h("bdi", { class: "mode-price" });
    const element = button([h("span", {}, modeTitle(services, mode.id)), price], () => controls.toggleMode(mode.id), {
      class: "button mode ante",
      "data-mode-id": mode.id,
    });
    scope.add(
      store.bind(
        (state) => priceOf(state, mode),
        (amount) => price.replaceChildren(i18n.money(amount)),
      ),
      store.bind(
        (state) => state.mode === mode.id,
        (on) => element.setAttribute("aria-pressed", String(on)),
      ),
    );
    return element;
  };
  const open = () => store.select(selectCanChangeStake) && modals.open("modes");
  const label = i18n.t(switches.length === antes.length ? "modes.buy" : "modes.title");
  const attributes = {
    class: "button mode buy",
    "data-testid": "modes",
    "data-clicks": true,
    "aria-haspopup": "dialog",
  };
  const buttons = [
    ...(switches.length < modes.length ? [button(label, open, attributes)] : []),
    ...switches.map(toggle),
  ];
  scope.add(
    store.bind(selectCanChangeStake, (can) => {
      for (const each of buttons) setEnabled(each, can);
    }),
  );
  return h("div", { class: "bet-modes" }, buttons);
}
