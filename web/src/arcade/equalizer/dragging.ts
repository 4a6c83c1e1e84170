// Dragging a card onto its target, with a mouse or a finger.

export interface Drag {
  /** Whether the card may be played now. */
  isAllowed(): boolean;
  /** What it can be dropped on. */
  targets: readonly HTMLElement[];
  dropped(): void;
}

/** How far beside a target a drop still counts, in CSS pixels. */
const REACH = 24;
/** How far a press moves before the card follows it. */
const SLACK = 8;

const holds = (box: DOMRect, { clientX, clientY }: PointerEvent, reach = 0) =>
  clientX >= box.left - reach &&
  clientX <= box.right + reach &&
  clientY >= box.top - reach &&
  clientY <= box.bottom + reach;

/** A press that never leaves the card's place plays it. A card that is let go anywhere else than on a target goes back. */
export function makeDraggable(card: HTMLElement, drag: Drag): void {
  let grip: { pointer: number; x: number; y: number; home: DOMRect; isLifted: boolean; hasLeft: boolean } | undefined;
  let wasDragged = false;
  const isOnTarget = (event: PointerEvent) =>
    drag.targets.some((target) => holds(target.getBoundingClientRect(), event, REACH));

  card.addEventListener("pointerdown", (event) => {
    wasDragged = false;
    if (grip || event.button !== 0 || !drag.isAllowed()) return;
    const home = card.getBoundingClientRect();
    grip = { pointer: event.pointerId, x: event.clientX, y: event.clientY, home, isLifted: false, hasLeft: false };
    card.setPointerCapture(event.pointerId);
  });

  card.addEventListener("pointermove", (event) => {
    if (grip?.pointer !== event.pointerId) return;
    grip.isLifted ||= Math.hypot(event.clientX - grip.x, event.clientY - grip.y) > SLACK;
    if (!grip.isLifted) return;
    grip.hasLeft ||= !holds(grip.home, event);
    // The overlay is scaled to the window.
    const zoom = grip.home.width / card.offsetWidth;
    card.style.translate = `${(event.clientX - grip.x) / zoom}px ${(event.clientY - grip.y) / zoom}px`;
    card.classList.add("is-dragged");
    card.classList.toggle("is-on-target", isOnTarget(event));
  });

  const letGo = (event: PointerEvent) => {
    if (grip?.pointer !== event.pointerId) return;
    wasDragged = grip.isLifted;
    // A finger that slid on the card gets no click from the browser.
    const isMeant = !grip.hasLeft || isOnTarget(event);
    grip = undefined;
    if (!wasDragged) return;
    card.style.translate = "";
    card.classList.remove("is-dragged", "is-on-target");
    if (event.type === "pointerup" && drag.isAllowed() && isMeant) drag.dropped();
  };
  card.addEventListener("pointerup", letGo);
  card.addEventListener("pointercancel", letGo);

  // The browser ends a mouse's drag with a click on the card. One from the keyboard has no `detail`.
  const swallow = (event: MouseEvent) => wasDragged && event.detail > 0 && event.stopImmediatePropagation();
  card.addEventListener("click", swallow, { capture: true });
}
