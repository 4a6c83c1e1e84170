import type { Services } from "../../systems/services";
import { button, type Child, h } from "../dom";
import { toggle } from "../fields";
import type { Modal } from "../Modals";
import { sharedSettings } from "./sharedSettings";

export function settingsPage(services: Services, { scope, close }: Modal): Child {
  const { store, i18n, modals } = services;
  const { t } = i18n;
  const { rules, settings } = store.getState();
  const setTurbo = (turbo: boolean) => store.dispatch({ type: "settings", change: { turbo } });
  const startTutorial = () => {
    close();
    modals.open("tutorial");
  };
  return h(
    "div",
    { class: "settings" },
    sharedSettings(services, scope, rules.turbo && toggle(t("hud.turbo"), settings.turbo, setTurbo)),
    h("div", { class: "actions" }, button(t("tutorial.start"), startTutorial)),
  );
}
