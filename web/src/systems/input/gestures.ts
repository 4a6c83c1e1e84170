import type { Scope } from "../Scope";
import type { Services } from "../services";

const TAP_PX = 12;
const SWIPE_PX = 60;
const SWIPE_MS = 700;

/** What a pointer meant that moved by `dx` and `dy` CSS pixels in `milliseconds`. */
export function gestureOf(dx: number, dy: number, milliseconds: number): "tap" | "swipe" | null {
  if (Math.hypot(dx, dy) <= TAP_PX) return "tap";
  const isAlongReels = Math.abs(dy) >= SWIPE_PX && Math.abs(dy) >= 2 * Math.abs(dx);
  return isAlongReels && milliseconds <= SWIPE_MS ? "swipe" : null;
}

/** A swipe along the reels spins them, and a tap skips. A tap never stakes money. */
export function listenToGestures(scope: Scope, surface: HTMLElement, { store, controls }: Services): void {
  let down: PointerEvent | undefined;
  scope.listen<PointerEvent>(surface, "pointerdown", (event) => {
    // A second finger makes it a pinch.
    down = event.isPrimary && event.button === 0 ? event : undefined;
  });
  scope.listen(surface, "pointercancel", () => {
    down = undefined;
  });
  scope.listen<PointerEvent>(surface, "pointerup", (up) => {
    if (down?.pointerId !== up.pointerId) return;
    const gesture = gestureOf(up.clientX - down.clientX, up.clientY - down.clientY, up.timeStamp - down.timeStamp);
    down = undefined;
    if (gesture === "tap") controls.skip();
    if (gesture === "swipe" && store.getState().settings.shortcuts) controls.spin();
  });
}
