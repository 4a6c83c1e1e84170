import type { Hand } from "./Hand";

const DIRECTIONS: Readonly<Record<string, number>> = { ArrowLeft: -1, KeyA: -1, ArrowRight: 1, KeyD: 1 };
const DROP_KEYS = ["Space", "Enter", "NumpadEnter", "ArrowDown", "KeyS"];
/** A tap moves the hand by this share of the jar. */
const STEP = 1 / 54;
/** A key that is held this long glides, by this share of the jar a second. */
const GLIDE_AFTER_SECONDS = 0.16;
const GLIDE = 0.85;

/** Moves the hand by mouse, finger and keys. */
export class Steering {
  /** For the page's own slider and button. */
  readonly controls = {
    aim: (x: number) => {
      this.hand.aim(x);
      this.aimedByKey();
    },
    release: () => this.hand.release(),
  };
  private key: { code: string; seconds: number; x: number } | undefined;
  private finger: number | undefined;

  constructor(
    private readonly hand: Hand,
    private readonly width: number,
    private readonly aimedByKey: () => void,
  ) {}

  /** A mouse drops as it is pressed. A finger cannot hover, so it aims while down and drops as it lifts. */
  point(type: "down" | "move" | "up", x: number, { pointerType, pointerId }: PointerEvent): void {
    const isMouse = pointerType === "mouse";
    if (type === "down" && !isMouse) this.finger = pointerId;
    if (!isMouse && this.finger !== pointerId) return;
    this.hand.aim(x);
    if (type === (isMouse ? "down" : "up")) this.hand.release();
    if (type === "up") this.finger = undefined;
  }

  keyDown({ code, repeat }: KeyboardEvent): boolean {
    const direction = DIRECTIONS[code];
    if (direction) {
      if (repeat) return true;
      this.controls.aim(this.hand.x + direction * STEP * this.width);
      this.key = { code, seconds: 0, x: this.hand.x };
    } else if (code === "Home" || code === "End") {
      this.controls.aim(code === "Home" ? 0 : this.width);
    } else if (DROP_KEYS.includes(code)) {
      if (!repeat) this.hand.release();
    } else return false;
    return true;
  }

  keyUp({ code }: KeyboardEvent): boolean {
    if (code !== this.key?.code) return false;
    if (this.key.seconds > GLIDE_AFTER_SECONDS) this.aimedByKey();
    this.key = undefined;
    return true;
  }

  advance(seconds: number, isActive: boolean): void {
    // A key that comes up elsewhere is never heard of.
    if (!isActive || !document.hasFocus()) this.key = undefined;
    if (!this.key) return;
    this.key.seconds += seconds;
    if (this.key.seconds <= GLIDE_AFTER_SECONDS) return;
    this.key.x += (DIRECTIONS[this.key.code] ?? 0) * GLIDE * this.width * seconds;
    this.hand.aim(this.key.x);
  }
}
