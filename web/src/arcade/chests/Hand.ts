import type { Field } from "./Field";
import type { Hud } from "./Hud";
import type { MainButton } from "./MainButton";
import type { Kit } from "./types";

/** A held finger or key taps this often a second, so that nobody needs a sore hand or an autoclicker. */
const HELD_TAPS_PER_SECOND = 5;
/** A press counts as held after this long. */
const HOLD_SECONDS = 0.35;

/** Turns pointers into taps: one as it goes down, more while it is held, and a pickup for each drop that it crosses. */
export class Hand {
  private readonly held = new Map<number, { x: number; y: number; nextTap: number }>();
  private taps: number[] = [];
  private nextKey = 0;

  constructor(
    private readonly kit: Kit,
    stage: HTMLElement,
    private readonly parts: { button: MainButton; field: Field; hud: Hud },
  ) {
    stage.addEventListener("pointerdown", ({ button, pointerId, clientX: x, clientY: y }) => {
      if (button !== 0) return;
      stage.setPointerCapture(pointerId);
      this.held.set(pointerId, { x, y, nextTap: kit.now() + HOLD_SECONDS * this.second });
      this.touch(x, y);
    });
    stage.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
      Object.assign(this.held.get(pointerId) ?? {}, { x, y });
      const drop = document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-drop]");
      if (drop) parts.field.collect(Number(drop.dataset.drop));
    });
    stage.addEventListener("lostpointercapture", ({ pointerId }) => this.held.delete(pointerId));
    // The focus stays where it is, and a long press opens no menu.
    for (const type of ["mousedown", "contextmenu"]) stage.addEventListener(type, (event) => event.preventDefault());
  }

  /** The server keeps the cap on taps. Keeping it here too spares the player a tap that looks good and does nothing. */
  countTap(): boolean {
    const { run, sheet } = this.kit.context;
    const now = this.kit.now();
    this.taps = this.taps.filter((tap) => Math.abs(now - tap) < this.second);
    if (!run.isActive || this.taps.length >= sheet.tapsPerSecond) return false;
    this.taps.push(now);
    return true;
  }

  /** Slows a key's own repeats to the pace of a held finger. */
  atPace(isRepeat: boolean, tap: () => void): void {
    if (isRepeat && this.kit.now() < this.nextKey) return;
    this.nextKey = this.kit.now() + this.second / HELD_TAPS_PER_SECOND;
    tap();
  }

  frame(now: number): void {
    for (const pointer of this.held.values()) {
      if (now < pointer.nextTap) continue;
      pointer.nextTap = now + this.second / HELD_TAPS_PER_SECOND;
      this.touch(pointer.x, pointer.y);
    }
  }

  private get second(): number {
    return this.kit.context.run.ticksPerSecond;
  }

  private touch(x: number, y: number): void {
    const { button, field, hud } = this.parts;
    const control = document.elementFromPoint(x, y)?.closest("button");
    if (control === button.element) button.press();
    else if (control === hud.offer) hud.claim();
    else if (control?.dataset.chest) field.hit(Number(control.dataset.chest));
    else if (control?.dataset.drop) field.collect(Number(control.dataset.drop));
  }
}
