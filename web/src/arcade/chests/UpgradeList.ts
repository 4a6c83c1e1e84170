import type { ChestsView, Upgrade } from "../../generated/chests";
import { button, h, setText } from "../../ui/dom";
import { shareOf } from "./amounts";
import { art } from "./art";
import { setAttribute, setShare } from "./parts";
import type { Kit } from "./types";
import { describeStep, isAffordable, PriceTag, purchase } from "./wares";

export const UPGRADES: readonly Upgrade[] = [
  "damage",
  "chestsPerTap",
  "returnSpeed",
  "critChance",
  "critBonus",
  "oneShot",
];

/** The six upgrades. Each card fills up as the coins near its price. */
export class UpgradeList {
  readonly element: HTMLElement;
  private readonly cards;

  constructor(private readonly kit: Kit) {
    this.cards = UPGRADES.map((upgrade, index) => {
      const [level, step, price] = [
        h("span", { class: "level" }),
        h("span", { class: "step" }),
        new PriceTag(kit, "coins"),
      ];
      const content = [
        h("span", { class: "picture" }, art(upgrade), level),
        h("b", {}, kit.words.t(`upgrade.${upgrade}`)),
        step,
        price.element,
      ];
      const element = button(content, () => this.buy(upgrade), {
        class: "chests-card",
        title: kit.words.t(`upgrade.${upgrade}.about`),
        "data-upgrade": upgrade,
        "aria-keyshortcuts": index + 1,
      });
      return { upgrade, element, level, step, price };
    });
    this.element = h(
      "div",
      { class: "chests-upgrades" },
      this.cards.map(({ element }) => element),
    );
  }

  cardOf(upgrade: Upgrade): HTMLElement {
    return this.cards.find((card) => card.upgrade === upgrade)?.element ?? this.element;
  }

  buy(upgrade: Upgrade): void {
    void purchase(this.kit, this.cardOf(upgrade), { type: "buy", upgrade });
  }

  /** Gives whether anything can be bought. */
  sync({ world, shop }: ChestsView): boolean {
    const { words, context } = this.kit;
    for (const { upgrade, element, level, step, price } of this.cards) {
      const ware = shop.upgrades[upgrade];
      setText(level, context.i18n.number(world.upgrades[upgrade]));
      setText(
        step,
        describeStep(this.kit, ware, (value) => words.upgradeValue(upgrade, value)),
      );
      price.set(ware);
      setShare(element, ware.next ? shareOf(world.coins, ware.next.price) : 0);
      setAttribute(element, "aria-disabled", String(!isAffordable(ware, world.coins)));
    }
    return UPGRADES.some((upgrade) => isAffordable(shop.upgrades[upgrade], world.coins));
  }
}
