import type { Prize, Tile } from "../generated/slot";

/** What the canvas and the rules page both word a prize with. */
export interface PrizeWords {
  t(key: string, values?: Record<string, string | number>): string;
  /** Credits as money. */
  prize(credits: number): string;
}

/** A message that only some games have. */
export function messageOr({ t }: Pick<PrizeWords, "t">, key: string, fallback: string): string {
  return t(key) === key ? fallback : t(key);
}

/** The parts that are there, with a dot between them. */
export const dotted = (...parts: unknown[]): string => parts.filter(Boolean).join("  ·  ");

/** A jackpot's name for players. */
export const jackpotName = (words: Pick<PrizeWords, "t">, name: string) => messageOr(words, `jackpot.${name}`, name);

/** A prize in a few words. A jackpot goes by its name. */
export function prizeText({ credits, jackpot, spins, bonus }: Prize, { t, prize }: PrizeWords): string {
  const parts = [
    jackpot ? jackpotName({ t }, jackpot) : credits > 0 && prize(credits),
    spins && t("stage.freeGamesWon", { spins }),
    bonus && t(`feature.${bonus}.title`),
  ];
  return parts.filter(Boolean).join(" + ") || prize(0);
}

export const isEmpty = ({ credits, spins, bonus }: Prize): boolean => !credits && !spins && !bonus;

/** What lies behind one of a pick's positions. */
export function tileText({ prize, ends, busts }: Tile, words: PrizeWords): string {
  if (busts) return words.t("stage.bust");
  if (!ends) return prizeText(prize, words);
  return isEmpty(prize) ? words.t("stage.pickEnds") : `${prizeText(prize, words)} + ${words.t("stage.pickEnds")}`;
}
