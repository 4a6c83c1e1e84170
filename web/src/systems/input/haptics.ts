import type { Scope } from "../Scope";
import type { Services } from "../services";
import { selectCelebrating } from "../state/selectors";

export const canVibrate = (): boolean => typeof navigator.vibrate === "function" && navigator.maxTouchPoints > 0;

/** Lets the player feel reels stop and wins land, on a device that can. */
export function playHaptics(scope: Scope, { bus, store }: Services): void {
  const vibrate = (pattern: VibratePattern) => {
    // Browsers log an error for a vibration before the first touch, as in a resumed round.
    if (canVibrate() && store.getState().settings.haptics && navigator.userActivation?.hasBeenActive !== false) {
      navigator.vibrate(pattern);
    }
  };
  scope.add(
    bus.on("REEL_STOP", () => vibrate(8)),
    bus.on("WIN_EVALUATED", () => store.select(selectCelebrating) && vibrate([20, 40, 20])),
    bus.on("FEATURE_TRIGGERED", () => vibrate([40, 60, 40, 60, 120])),
    bus.on("BIG_WIN", () => vibrate([80, 50, 80, 50, 240])),
  );
}
