import { languageOf } from "../../systems/i18n/locale";
import { forgetLanguageParameter } from "../../systems/i18n/page";
import { canVibrate } from "../../systems/input/haptics";
import type { Scope } from "../../systems/Scope";
import type { AudioControls, Services } from "../../systems/services";
import { selectHighContrast, selectReducedMotion } from "../../systems/state/selectors";
import type { Settings } from "../../systems/state/settings";
import { button, type Child, h } from "../dom";
import { choices, toggle } from "../fields";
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
      volumeSlider(scope, audio, t("settings.volume")),
    ],
    state.rules.turbo && toggle(t("hud.turbo"), state.settings.turbo, (turbo) => change({ turbo })),
    toggle(t("settings.shortcuts"), state.settings.shortcuts, (shortcuts) => change({ shortcuts })),
    canVibrate() && toggle(t("settings.haptics"), state.settings.haptics, (haptics) => change({ haptics })),
    toggle(t("settings.reducedMotion"), selectReducedMotion(state), (reducedMotion) => change({ reducedMotion })),
    toggle(t("settings.highContrast"), selectHighContrast(state), (highContrast) => change({ highContrast })),
    h("div", { class: "actions" }, button(t("tutorial.start"), startTutorial)),
  );
}

function volumeSlider(scope: Scope, audio: AudioControls, label: string): HTMLElement {
  const slider = h("input", { type: "range", min: 0, max: 100, step: 5, value: Math.round(audio.volume * 100) });
  scope.listen(slider, "input", () => audio.setVolume(slider.valueAsNumber / 100));
  return h("label", { class: "field" }, h("span", {}, label), slider);
}
