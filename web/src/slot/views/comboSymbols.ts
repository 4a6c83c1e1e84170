import type { ComboSheet, PaidWin } from "../../generated/slot";

/** The symbols that made a combination, each with its count. What merely stood on an "any" reel is left out. */
export function comboSymbols(win: PaidWin, combos: readonly ComboSheet[]): [symbol: string, count: number][] {
  const { symbols, credits, multiplier } = win;
  const asked = ({ reels, anyOrder }: ComboSheet) =>
    symbols.filter((symbol, reel) => (anyOrder ? reels : [reels[reel]]).some((names) => names?.includes(symbol)));
  // A win does not say which combination it is, and a capped one has the pay of none.
  const combo = combos.find(
    (each) => each.pay * multiplier === credits && asked(each).length >= each.reels.filter(Boolean).length,
  );
  const named = combo ? asked(combo) : symbols;
  return [...new Set(named)].map((symbol) => [symbol, named.filter((other) => other === symbol).length]);
}
