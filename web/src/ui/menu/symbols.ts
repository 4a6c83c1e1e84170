import type { CountRow, During, SlotSheet } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { creditsToMoney } from "../../sheet/money";
import type { Services } from "../../systems/services";
import { selectStake } from "../../systems/state/selectors";
import { h } from "../dom";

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

/** A symbol's art, or its name where there is none. */
export function symbolPicture(services: Services, name: string): HTMLElement {
  const alt = wordingOf(services).symbol(name);
  const holder = h("span", { class: "symbol" }, alt);
  const load = async () => {
    const src = await services.skin.symbolImage?.(name);
    if (src) holder.replaceChildren(h("img", { src, alt, title: alt, draggable: "false" }));
  };
  // The name stays in place of a picture that does not load.
  load().catch(() => {});
  return holder;
}
