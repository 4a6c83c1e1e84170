import { languageOf } from "../../systems/i18n/locale";
import { forgetLanguageParameter } from "../../systems/i18n/page";
import { canVibrate } from "../../systems/input/haptics";
import type { PreferenceStore } from "../../systems/preferences";
import type { Scope } from "../../systems/Scope";
import type { Services } from "../../systems/services";
import { selectHighContrast, selectReducedMotion } from "../../systems/state/selectors";
import type { Settings } from "../../systems/state/settings";
import { type Child, h } from "../dom";
import { choices, toggle } from "../fields";
import { volumeSlider } from "../hud/volume";

type Needs = Pick<Services, "i18n" | "audio" | "setLanguage"> & { store: PreferenceStore };

/** The settings that every kind of game has. Its `own` stand after the sound. */
export function sharedSettings({ store, i18n, audio, setLanguage }: Needs, scope: Scope, own?: Child): Child {
  const { t } = i18n;
  const state = store.getState();
  const change = (change: Partial<Settings>) => store.dispatch({ type: "settings", change });
  const chooseLanguage = (language: string) => {
    change({ language });
    forgetLanguageParameter();
    setLanguage(language);
  };
  return [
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
    own,
    toggle(t("settings.shortcuts"), state.settings.shortcuts, (shortcuts) => change({ shortcuts })),
    canVibrate() && toggle(t("settings.haptics"), state.settings.haptics, (haptics) => change({ haptics })),
    toggle(t("settings.reducedMotion"), selectReducedMotion(state), (reducedMotion) => change({ reducedMotion })),
    toggle(t("settings.highContrast"), selectHighContrast(state), (highContrast) => change({ highContrast })),
  ];
}
