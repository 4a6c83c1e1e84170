import type { Scope } from "../Scope";
import type { Services } from "../services";

/** Binds the game's keys. Letters go by position, so they work on an Arabic layout too. */
export function listenToKeyboard(scope: Scope, { store, controls, modals, audio }: Services): void {
  const commands: Record<string, () => void> = {
    Space: () => controls.primary(),
    Enter: () => controls.primary(),
    ArrowUp: () => controls.stepStake(1),
    ArrowDown: () => controls.stepStake(-1),
    KeyT: () => controls.toggleTurbo(),
    KeyA: () => modals.open("autoplay"),
    KeyM: () => audio?.setMuted(!audio.muted),
    KeyI: () => modals.open("paytable"),
    KeyH: () => modals.open("history"),
  };
  scope.listen<KeyboardEvent>(window, "keydown", (event) => {
    const { modalOpen, settings } = store.getState();
    const command = commands[event.code];
    if (!command || modalOpen || event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target instanceof Element ? event.target : document.body;
    if (target.closest("input, select, textarea")) return;
    const presses = event.code === "Space" || event.code === "Enter";
    // Each stake needs a press of its own: a held key must not become autoplay.
    if (presses && event.repeat) return event.preventDefault();
    if (!settings.shortcuts || (presses && target.closest("button, a"))) return;
    event.preventDefault();
    if (!event.repeat || event.code.startsWith("Arrow")) command();
  });
}
