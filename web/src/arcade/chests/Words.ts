import type { Amount, Chest, Effector, Skill, Upgrade } from "../../generated/chests";
import type { MessageValues } from "../../systems/i18n/I18n";
import type { ArcadeContext } from "../contract";
import { shortAmount } from "./amounts";
import { effectsOf, lookOf, rankOf } from "./art";
import type { Types } from "./types";

/** The game's things in the player's language. */
export class Words {
  constructor(private readonly context: ArcadeContext<Types>) {}

  t(key: string, values?: MessageValues): string {
    return this.context.t(`chests.${key}`, values);
  }

  amount(amount: Amount): string {
    return shortAmount(amount, this.context.i18n);
  }

  price(amount: Amount): string {
    return shortAmount(amount, this.context.i18n, "up");
  }

  /** Every digit. */
  exact(amount: Amount): string {
    return BigInt(amount).toLocaleString(this.context.i18n.locale);
  }

  tier(tier: number): string {
    const look = this.t(`look.${lookOf(tier)}`);
    return rankOf(tier) > 1 ? this.t("ranked", { look, rank: rankOf(tier) }) : look;
  }

  chest(chest: Chest): string {
    const kind = [this.tier(chest.tier), ...effectsOf(chest).map((effect) => this.t(`effect.${effect}`))];
    return this.t("chest", { kind: this.context.i18n.list(kind), health: this.amount(chest.health) });
  }

  times(percent: number): string {
    return this.t("times", { n: percent / 100 });
  }

  effector(effector: Effector): string {
    return this.t(`effector.${effector}`, { times: this.times(this.context.sheet.effectors[effector].percent) });
  }

  upgradeValue(upgrade: Upgrade, value: Amount): string {
    if (upgrade === "critChance" || upgrade === "oneShot")
      return this.percent(this.context.i18n.number(Number(value) / 10));
    return upgrade === "returnSpeed" ? this.percent(this.amount(value)) : this.amount(value);
  }

  skillValue(skill: Skill, value: Amount): string {
    return skill === "storeroom" ? this.amount(value) : this.percent(this.amount(value));
  }

  private percent(n: string): string {
    return this.t("percent", { n });
  }
}
