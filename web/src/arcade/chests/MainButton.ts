import type { ChestsView } from "../../generated/chests";
import { h } from "../../ui/dom";
import { art } from "./art";
import { clickPitches } from "./clickPitches";
import { setAttribute, setShare, target } from "./parts";
import type { Kit } from "./types";

/** The button comes back this much later than the server's, so that an uneven network refuses no tap. */
const MARGIN_TICKS = 2;

/** The big button. It goes down at the touch, without waiting for the server, and bounces once it has returned. */
export class MainButton {
  readonly element: HTMLButtonElement;
  private readonly highlight = h("i", { class: "highlight" });
  private readonly cap = h("span", { class: "cap" }, h("span", { class: "face" }, art("chests"), this.highlight));
  private readonly pitch = clickPitches();
  private stroke: { from: number; until: number } | undefined;
  private returnTicks = 0;
  private unanswered = 0;

  constructor(private readonly kit: Kit) {
    const attributes = { class: "chests-button", "aria-label": kit.words.t("button"), "aria-keyshortcuts": "Space" };
    this.element = target(
      attributes,
      () => this.press(),
      h("i", { class: "base" }),
      h("span", { class: "well" }, this.cap),
    );
  }

  press(): void {
    if (this.stroke || !this.kit.tap()) return;
    this.goDown();
    const stroke = this.stroke;
    this.unanswered++;
    void this.kit.context.run.act({ type: "press" }).then((accepted) => {
      if (accepted) return;
      this.unanswered = Math.max(0, this.unanswered - 1);
      if (this.stroke === stroke) this.stroke = undefined;
    });
  }

  /** The server's word of a press, which is news only in a replay. */
  pressed(): void {
    if (this.unanswered > 0) this.unanswered--;
    else this.goDown();
  }

  sync({ world, shop }: ChestsView, isFresh: boolean): void {
    this.returnTicks = shop.returnTicks;
    if (!isFresh) return;
    this.unanswered = 0;
    const until = world.buttonUntil;
    this.stroke = until === null ? undefined : { from: until - this.returnTicks - this.pressTicks, until };
  }

  frame(now: number): void {
    if (this.stroke && now >= this.stroke.until) {
      this.stroke = undefined;
      this.kit.fx.move(this.element, [{ scale: 1 }, { scale: "0.94 1.16" }, { scale: "1.07 0.95" }, { scale: 1 }], 320);
      this.kit.context.play("ready");
    }
    setAttribute(this.element, "aria-disabled", String(Boolean(this.stroke)));
    setShare(this.element, this.depth(now));
  }

  private get pressTicks(): number {
    return this.kit.context.sheet.pressTicks;
  }

  private depth(now: number): number {
    if (!this.stroke) return 0;
    const bottom = this.stroke.from + this.pressTicks;
    if (now < bottom) return 1 - ((bottom - now) / this.pressTicks) ** 2;
    return (this.stroke.until - now) / (this.stroke.until - bottom);
  }

  private goDown(): void {
    const { fx, context } = this.kit;
    const from = this.kit.now();
    this.stroke = { from, until: from + this.pressTicks + this.returnTicks + MARGIN_TICKS };
    this.frame(from);
    fx.move(this.highlight, [{ opacity: 1 }, { opacity: 0 }], 260);
    fx.spray("sparks", fx.centreOf(this.element), 14, { spread: 3, speed: 520 });
    context.vibrate(12);
    const index = this.pitch(performance.now());
    if (index !== null) context.play("press", { index });
  }
}
