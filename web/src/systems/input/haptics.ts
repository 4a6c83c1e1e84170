import type { Scope } from "../Scope";
import type { Services } from "../services";
import { selectCelebrating } from "../state/selectors";

export const canVibrate = (): boolean => typeof navigator.vibrate === "function" && navigator.maxTouchPoints > 0;

export function vibrate(pattern: VibratePattern): void {
  // Browsers log an error for a vibration before the first touch, as in a resumed round.
  if (canVibrate() && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate(pattern);
}

/** Lets the player feel reels stop and wins land, on a device that can. */
export function playHaptics(scope: Scope, { bus, store }: Services): void {
  const feel = (pattern: VibratePattern) => store.getState().settings.haptics && vibrate(pattern);
  scope.add(
    bus.on("REEL_STOP", () => feel(8)),
    bus.on("WIN_EVALUATED", () => store.select(selectCelebrating) && feel([20, 40, 20])),
    bus.on("FEATURE_TRIGGERED", () => feel([40, 60, 40, 60, 120])),
    bus.on("BIG_WIN", () => feel([80, 50, 80, 50, 240])),
  );
}
