// The hero's cards as buttons.
import type { View } from "../../generated/equalizer";
import { h, setChildren, setEnabled } from "../../ui/dom";
import { cardClass, cardFace, describe } from "./cards";
import type { Advice } from "./coach";
import { makeDraggable } from "./dragging";
import { control, digits, numeral } from "./pieces";
import { type Context, entry, say } from "./types";

export interface HandListener {
  /** `card` is its place in the sheet. */
  play(card: number): void;
  /** The place in the hand that the pointer or the focus is on, if any. */
  look(place: number | undefined): void;
  /** What a card can be dragged onto. */
  targets: readonly HTMLElement[];
}

export class HandRow {
  readonly element = h("div", { class: "eq-hand", role: "group", tabindex: -1 });
  private dealt = "";

  constructor(
    private readonly context: Context,
    private readonly listener: HandListener,
  ) {
    this.element.setAttribute("aria-label", say(context, "pile.hand"));
  }

  show(view: View): void {
    const key = JSON.stringify([view.hand, view.previews, view.goal]);
    if (key === this.dealt) return;
    this.dealt = key;
    this.element.classList.toggle("is-new", view.hero.played === 0);
    setChildren(
      this.element,
      view.hand.map((card, place) => this.card(view, card, place)),
    );
  }

  /** A pressed card stays raised until the game `isWaiting` for the player again. */
  offer(view: View, state: { mayPlay: boolean; isWaiting: boolean; advice: Advice | undefined }): void {
    for (const [place, card] of [...this.element.querySelectorAll(".eq-card")].entries()) {
      setEnabled(card, state.mayPlay);
      card.classList.toggle("is-advised", state.advice?.pointsAt === view.hand[place]);
      if (state.isWaiting) card.classList.remove("is-chosen");
    }
  }

  /** Puts the teacher's word and a button in place of the cards, and waits for a press. */
  confirm(text: string): Promise<void> {
    const { context } = this;
    this.dealt = "";
    return new Promise((resolve) => {
      const next = control("next", say(context, "next"), resolve, "N", "eq-button is-primary");
      setChildren(this.element, h("div", { class: "eq-verdict", dir: context.i18n.dir }, h("p", {}, text), next));
      next.focus({ preventScroll: true });
    });
  }

  private card(view: View, index: number, place: number): HTMLElement {
    const { context, listener } = this;
    const card = entry(context.sheet.cards, index);
    const result = view.previews[place] ?? 0;
    const distance = Math.abs(result - view.goal);
    const play = () => {
      element.classList.add("is-chosen");
      listener.play(index);
    };
    const outcome = h(
      "span",
      { class: `eq-result${distance === 0 ? " is-exact" : ""}` },
      digits(`= ${numeral(result)}`),
    );
    const element = control("card", [cardFace(context, card), outcome], play, String(place + 1), cardClass(card));
    element.title = describe(context, card);
    const gives = `${say(context, "gives", { result })} ${say(context, "away", { distance })}`;
    element.setAttribute("aria-label", `${element.title} ${gives}`);
    element.style.setProperty("--place", String(place));
    const isAllowed = () => element.getAttribute("aria-disabled") === "false";
    const look = () => isAllowed() && listener.look(place);
    makeDraggable(element, { isAllowed, targets: listener.targets, dropped: play });
    // On a move, not on entering: a new card that lands under a resting pointer is not being looked at.
    element.addEventListener("pointermove", look);
    element.addEventListener("focus", () => element.matches(":focus-visible") && look());
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => listener.look(undefined));
    return element;
  }
}
