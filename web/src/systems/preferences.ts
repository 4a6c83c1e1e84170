import type { Scope } from "./Scope";
import { Store } from "./state/Store";
import { selectHighContrast, selectReducedMotion } from "./state/selectors";
import { loadSettings, type Preferences, type Settings, saveSettings } from "./state/settings";

type Change = { type: "settings"; change: Partial<Settings> } | { type: "prefers"; prefers: Preferences["prefers"] };

/** A store that holds the player's preferences, and perhaps more. */
export type PreferenceStore = Pick<Store<Preferences, Change>, "getState" | "select" | "watch" | "bind" | "dispatch">;

/** For a page with no other state. */
export function createPreferences(): PreferenceStore {
  return new Store<Preferences, Change>(
    (state, action) =>
      action.type === "prefers"
        ? { ...state, prefers: action.prefers }
        : { ...state, settings: { ...state.settings, ...action.change } },
    { settings: loadSettings(), prefers: { reducedMotion: false, highContrast: false } },
  );
}

/** Follows the system's wishes, stores the player's, and marks the page with both for the style sheets. */
export function followPreferences(scope: Scope, store: PreferenceStore): void {
  const motion = matchMedia("(prefers-reduced-motion: reduce)");
  const contrast = matchMedia("(prefers-contrast: more), (forced-colors: active)");
  const read = () => {
    store.dispatch({ type: "prefers", prefers: { reducedMotion: motion.matches, highContrast: contrast.matches } });
  };
  read();
  scope.listen(motion, "change", read);
  scope.listen(contrast, "change", read);

  const page = document.documentElement;
  scope.add(
    store.watch((state) => state.settings, saveSettings),
    store.bind(selectReducedMotion, (on) => page.toggleAttribute("data-reduced-motion", on)),
    store.bind(selectHighContrast, (on) => page.toggleAttribute("data-high-contrast", on)),
  );
}
