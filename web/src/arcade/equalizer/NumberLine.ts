// Shows at a glance who is closer: the goal in the middle, and a marker for each side.
import type { View } from "../../generated/equalizer";
import { h } from "../../ui/dom";

/** Per cent of the line from its middle. The first steps are the widest, because they decide most turns. */
function offset(difference: number): number {
  const distance = Math.abs(difference);
  return (Math.sign(difference) * 48 * distance) / (distance + 14);
}

export class NumberLine {
  private readonly zone = h("i", { class: "eq-zone" });
  private readonly hero = h("i", { class: "eq-marker eq-hero" });
  private readonly ghost = h("i", { class: "eq-marker eq-hero eq-ghost" });
  private readonly enemy = h("i", { class: "eq-marker eq-enemy" });
  readonly element = h("div", { class: "eq-line", "aria-hidden": "true" });

  constructor() {
    const ticks = [-100, -50, -20, -10, -5, -2, -1, 0, 1, 2, 5, 10, 20, 50, 100].map((difference) => {
      const tick = h("i", { class: difference ? "eq-tick" : "eq-tick eq-flag" });
      tick.style.left = `${50 + offset(difference)}%`;
      return tick;
    });
    this.element.append(this.zone, ...ticks, this.enemy, this.ghost, this.hero);
  }

  /** The lit zone is where the hero would be closer than the enemy is now. */
  show({ goal, hero, enemy }: View, isEnemyHidden: boolean, preview?: number): void {
    const mark = (marker: HTMLElement, number: number, isHidden: boolean) => {
      marker.style.left = `${50 + offset(number - goal)}%`;
      marker.hidden = isHidden;
    };
    mark(this.hero, hero.number, false);
    mark(this.ghost, preview ?? hero.number, preview === undefined);
    mark(this.enemy, enemy.number, isEnemyHidden);
    this.zone.style.insetInline = `${50 - (isEnemyHidden ? 0 : Math.abs(offset(enemy.number - goal)))}%`;
  }
}
