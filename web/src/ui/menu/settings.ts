import { languageOf } from "../../systems/i18n/locale";
import { forgetLanguageParameter } from "../../systems/i18n/page";
import { canVibrate } from "../../systems/input/haptics";
import type { Services } from "../../systems/services";
import { selectHighContrast, selectReducedMotion } from "../../systems/state/selectors";
import type { Settings } from "../../systems/state/settings";
import { button, type Child, h } from "../dom";
import { choices, toggle } from "../fields";
import { volumeSlider } from "../hud/volume";
import type { Modal } from "../Modals";

export function settingsPage(services: Services, { scope, close }: Modal): Child {
  const { store, i18n, audio, modals } = services;
  const { t } = i18n;
  const state = store.getState();
  const change = (change: Partial<Settings>) => store.dispatch({ type: "settings", change });
  const chooseLanguage = (language: string) => {
    change({ language });
    forgetLanguageParameter();
    services.setLanguage(language);
  };
  const startTutorial = () => {
    close();
    modals.open("tutorial");
  };
  return h(
    "div",
    { class: "settings" },
    choices(
      "language",
      t("settings.language"),
      Object.entries(i18n.languages),
      languageOf(i18n.locale),
      chooseLanguage,
    ),
    audio && [
      toggle(t("settings.sound"), !audio.muted, (on) => audio.setMuted(!on)),
      h("label", { class: "field" }, h("span", {}, t("settings.volume")), volumeSlider(scope, audio)),
    ],
    state.rules.turbo && toggle(t("hud.turbo"), state.settings.turbo, (turbo) => change({ turbo })),
    toggle(t("settings.shortcuts"), state.settings.shortcuts, (shortcuts) => change({ shortcuts })),
    canVibrate() && toggle(t("settings.haptics"), state.settings.haptics, (haptics) => change({ haptics })),
    toggle(t("settings.reducedMotion"), selectReducedMotion(state), (reducedMotion) => change({ reducedMotion })),
    toggle(t("settings.highContrast"), selectHighContrast(state), (highContrast) => change({ highContrast })),
    h("div", { class: "actions" }, button(t("tutorial.start"), startTutorial)),
  );
}
