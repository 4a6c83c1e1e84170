import type { Amount, ChestsAction, Currency, Ware } from "../../generated/chests";
import { h, setText } from "../../ui/dom";
import { covers } from "./amounts";
import { art } from "./art";
import { setAttribute } from "./parts";
import type { Kit } from "./types";

export function isAffordable({ next }: Ware, purse: Amount): boolean {
  return next !== null && covers(purse, next.price);
}

/** The price of a ware's next level, or word that there is none. */
export class PriceTag {
  readonly element: HTMLElement;
  private readonly text = h("bdi");

  constructor(
    private readonly kit: Kit,
    currency: Currency,
  ) {
    const unit = h("span", { class: "unseen" }, kit.words.t(currency));
    this.element = h("span", { class: "chests-price" }, art(currency), this.text, unit);
  }

  set({ next }: Ware): void {
    setText(this.text, next ? this.kit.words.price(next.price) : this.kit.words.t("top"));
    setAttribute(this.element, "data-top", !next);
  }
}

/** A ware's value now and at its next level. */
export function describeStep({ words }: Kit, { value, next }: Ware, name: (value: Amount) => string): string {
  return next ? words.t("step", { from: name(value), to: name(next.value) }) : name(value);
}

/** Sends a purchase. Its control answers the touch at once, and shakes if the purchase cannot be made. */
export async function purchase({ context, fx }: Kit, control: HTMLElement, action: ChestsAction): Promise<void> {
  if (!context.run.isActive) return;
  if (control.getAttribute("aria-disabled") !== "true") {
    fx.pop(control, 0.94);
    context.play("tick");
    if (await context.run.act(action)) return;
  }
  fx.shake(control, 5);
  context.play("deny");
}
