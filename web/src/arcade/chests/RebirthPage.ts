import type { ChestsView } from "../../generated/chests";
import { button, h, setText } from "../../ui/dom";
import { covers, shareOf } from "./amounts";
import { art } from "./art";
import { Meter, setAttribute } from "./parts";
import type { Kit } from "./types";
import { purchase } from "./wares";

/** What a rebirth would bring and cost. It cannot be undone, so it takes a second press, on another button. */
export class RebirthPage {
  readonly element: HTMLElement;
  private readonly stars = h("bdi");
  private readonly advice = new Meter("rebirth", null);
  private readonly next = h("p", { class: "fine" });
  private readonly begin: HTMLButtonElement;
  private readonly question: HTMLElement;
  private readonly cancel: HTMLButtonElement;

  constructor(private readonly kit: Kit) {
    const { words, fx } = kit;
    const ask = () => (this.begin.getAttribute("aria-disabled") === "true" ? fx.shake(this.begin, 5) : this.ask(true));
    this.begin = button(words.t("rebirth"), ask, { class: "chests-action", "data-testid": "rebirth" });
    const confirm = () => {
      void purchase(kit, this.question, { type: "rebirth" });
      this.ask(false);
    };
    // "Not yet" takes the first button's place, so that a double tap does no harm.
    this.cancel = button(words.t("rebirth.cancel"), () => this.ask(false), { class: "chests-action quiet" });
    const yes = button(words.t("rebirth.confirm"), confirm, {
      class: "chests-action",
      "data-testid": "confirm-rebirth",
    });
    this.question = h("div", { class: "question", hidden: true }, this.cancel, yes);
    this.element = h(
      "div",
      { class: "chests-rebirth" },
      h("p", { class: "gain" }, art("stars"), this.stars, h("span", { class: "unseen" }, words.t("stars"))),
      this.advice.element,
      this.next,
      h("p", {}, words.t("rebirth.about")),
      this.begin,
      this.question,
    );
  }

  /** Gives whether a rebirth is advised. */
  sync({ world, prestige }: ChestsView): boolean {
    const { words } = this.kit;
    const isAdvised = covers(prestige.stars, prestige.advisedStars);
    setText(this.stars, `+${words.amount(prestige.stars)}`);
    const advice = isAdvised
      ? words.t("rebirth.now")
      : words.t("rebirth.from", { stars: words.price(prestige.advisedStars) });
    this.advice.set(advice, shareOf(prestige.stars, prestige.advisedStars));
    const missing = BigInt(prestige.nextAt) - BigInt(world.lifetime);
    setText(this.next, missing > 0n ? words.t("rebirth.next", { coins: words.price(String(missing)) }) : "");
    setAttribute(this.begin, "aria-disabled", String(prestige.stars === "0"));
    return isAdvised;
  }

  private ask(isAsking: boolean): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.begin.hidden = isAsking;
    this.question.hidden = !isAsking;
    if (hadFocus) (isAsking ? this.cancel : this.begin).focus();
  }
}
