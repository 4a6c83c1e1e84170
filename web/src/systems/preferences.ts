import type { Scope } from "./Scope";
import { selectHighContrast, selectReducedMotion } from "./state/selectors";
import { saveSettings } from "./state/settings";
import type { GameStore } from "./state/state";

/** Follows the system's wishes, stores the player's, and marks the page with both for the style sheets. */
export function followPreferences(scope: Scope, store: GameStore, root: HTMLElement): void {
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
    store.bind(
      (state) => state.round,
      (round) => root.setAttribute("data-round-state", round),
    ),
  );
}
