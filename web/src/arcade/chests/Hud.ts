import type { ChestsView, Currency, Effector } from "../../generated/chests";
import { h, setChildren, setText } from "../../ui/dom";
import { shareOf } from "./amounts";
import { art, chestArt } from "./art";
import { Meter, setAttribute, setShare, target } from "./parts";
import type { Kit } from "./types";

const CURRENCIES: readonly Currency[] = ["coins", "gems", "stars"];
const EFFECTORS: readonly Effector[] = ["money", "damage", "chests"];

/** What stands around the field: the purse, the way to the next tier and to Frenzy, the effectors and the offer. */
export class Hud {
  readonly top: HTMLElement;
  readonly effectors: HTMLElement;
  readonly offer: HTMLButtonElement;
  readonly hint = h("p", { class: "chests-hint" });
  private readonly counters = { coins: h("bdi"), gems: h("bdi"), stars: h("bdi") };
  private readonly nextChest = h("span");
  private readonly tier = new Meter("tier", this.nextChest);
  private readonly frenzy = new Meter("frenzy", art("fury"));
  private readonly timers = EFFECTORS.map((name) => ({ name, meter: new Meter(name, art(name)) }));
  private view: ChestsView | undefined;
  /** When the offer that the player has tapped would end. */
  private claimed: number | undefined;

  constructor(private readonly kit: Kit) {
    const purses = CURRENCIES.map((name) =>
      h(
        "p",
        { class: "chests-purse", "data-purse": name },
        art(name),
        h("span", { class: "unseen" }, kit.words.t(name)),
        this.counters[name],
      ),
    );
    this.top = h(
      "div",
      { class: "chests-top" },
      h("div", { class: "purses" }, purses),
      h("div", { class: "goals" }, this.tier.element, this.frenzy.element),
    );
    this.effectors = h(
      "div",
      { class: "chests-effectors" },
      this.timers.map(({ meter }) => meter.element),
    );
    this.offer = target({ class: "chests-offer", "aria-keyshortcuts": "E" }, () => this.claim());
  }

  counterOf(currency: Currency): Element {
    return this.counters[currency].parentElement?.firstElementChild ?? this.top;
  }

  claim(): void {
    const { fx, context } = this.kit;
    const offer = this.view?.world.offer;
    if (!offer || this.claimed === offer.until || !context.run.isActive) return;
    this.claimed = offer.until;
    fx.spray("sparks", fx.centreOf(this.offer), 20);
    context.play("coin");
    void context.run.act({ type: "claim" }).then((accepted) => {
      if (!accepted) this.claimed = undefined;
    });
  }

  sync(view: ChestsView): void {
    const { words } = this.kit;
    const [{ world, shop }, before] = [view, this.view];
    this.view = view;
    for (const name of CURRENCIES) {
      const counter = this.counters[name];
      if (counter.dataset.amount === world[name]) continue;
      counter.dataset.amount = world[name];
      counter.title = words.exact(world[name]);
      setText(counter, words.amount(world[name]));
    }
    const needed = shop.nextTierDamage;
    const goal = needed === null ? shop.tier : shop.tier + 1;
    if (before?.shop.tier !== shop.tier) setChildren(this.nextChest, chestArt(goal));
    if (needed === null) this.tier.set(words.tier(goal), 1);
    else {
      const label = words.t("nextTier", { tier: words.tier(goal), damage: words.price(needed) });
      this.tier.set(label, shareOf(shop.upgrades.damage.value, needed));
    }
    if (world.offer && world.offer.until !== before?.world.offer?.until) {
      const { effector } = world.offer;
      setChildren(this.offer, h("span", { class: "orb" }, art(effector)), h("b", {}, words.effector(effector)));
    }
    const hint = this.hintFor(view);
    setAttribute(this.hint, "data-low", view.world.chests.length > 0);
    setText(this.hint, hint ? words.t(`hint.${hint}`) : "");
  }

  frame(now: number): void {
    if (!this.view) return;
    const { world, shop } = this.view;
    const { words, context } = this.kit;
    const seconds = (until: number) => Math.max(0, Math.ceil((until - now) / context.run.ticksPerSecond));
    const { frenzyUntil, frenzyChests, offer } = world;
    const needed = context.sheet.frenzyChests;
    if (frenzyUntil === null)
      this.frenzy.set(words.t("toFrenzy", { count: frenzyChests, needed }), frenzyChests / needed);
    else
      this.frenzy.set(words.t("frenzyLeft", { seconds: seconds(frenzyUntil) }), (frenzyUntil - now) / shop.frenzyTicks);
    for (const { name, meter } of this.timers) {
      const until = world.effectors[name];
      setAttribute(meter.element, "hidden", until === null);
      if (until !== null) meter.set(words.effector(name), (until - now) / shop.effectorTicks[name]);
    }
    setAttribute(this.offer, "hidden", !offer || offer.until === this.claimed);
    if (offer) setShare(this.offer, (offer.until - now) / context.sheet.offerTicks);
  }

  /** A new player's next step, until the first purchase. */
  private hintFor({ world, shop }: ChestsView): string | undefined {
    if (world.rebirths > 0 || Object.values(world.upgrades).some(Boolean)) {
      return world.chests.length >= shop.maxChests ? "full" : undefined;
    }
    const price = shop.upgrades.damage.next?.price;
    if (price && shareOf(world.coins, price) === 1) return "buy";
    if (world.drops.length > 0) return "collect";
    return world.chests.length > 0 ? "hit" : "press";
  }
}
