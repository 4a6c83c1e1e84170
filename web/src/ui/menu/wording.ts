import type { CountRow, During, SlotSheet } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { creditsToMoney } from "../../sheet/money";
import type { Services } from "../../systems/services";
import { selectStake } from "../../systems/state/selectors";

/** A heading and its sentences. `symbol` names the art that goes with them. */
export interface Passage {
  title: string;
  text: string[];
  symbol?: string;
}

/** How the paytable and the rules name symbols, counts and prizes. */
export interface Wording {
  t: Services["i18n"]["t"];
  number(value: number): string;
  list: Services["i18n"]["list"];
  symbol(name: string): string;
  /** Credits as money, at the player's stake. */
  prize(credits: number): string;
}

export function wordingOf({ i18n, skin, store, game }: Services): Wording {
  const stake = store.select(selectStake);
  return {
    t: i18n.t,
    number: i18n.number,
    list: i18n.list,
    symbol: (name) => (i18n.has(`symbol.${name}`) ? i18n.t(`symbol.${name}`) : (skin.symbolLabel?.(name) ?? name)),
    prize: (credits) => i18n.exactMoney(creditsToMoney(credits, stake, game.sheet.cost)),
  };
}

export const present = (sentences: (string | false)[]) => sentences.filter((sentence) => sentence !== false);

/** Says which spins a feature is limited to, if it is. */
export function whenText({ t }: Pick<Wording, "t">, during: During, sheet: SlotSheet): string | false {
  return during !== "always" && featureOf(sheet, "freeGames") !== undefined && t(`rules.during.${during}`);
}

export function countText({ number }: Pick<Wording, "number">, { min, max }: Omit<CountRow, "value">): string {
  if (max === null) return `${number(min)}+`;
  return max === min ? number(min) : `${number(min)}–${number(max)}`;
}
