import { decorativeRandom } from "../core/random";
import type { ReelSetSheet, SlotSheet } from "../generated/slot";
import { featureOf } from "./features";

/** A set that the game no longer has falls back to the first. */
export const reelSetOf = ({ reelSets }: SlotSheet, reelSet: string) =>
  reelSets.find(({ id }) => id === reelSet) ?? reelSets[0];

/** The strips of a reel set by symbol name. A bag has no order, so its contents are shuffled to blur past. */
export function stripsOf(sheet: SlotSheet, reelSet: string): string[][] {
  const { strips = [], bag } = reelSetOf(sheet, reelSet) ?? {};
  const random = decorativeRandom(1);
  const shuffled = (strip: number[]) =>
    strip
      .map((symbol) => ({ symbol, place: random() }))
      .sort((a, b) => a.place - b.place)
      .map(({ symbol }) => symbol);
  return strips.map((strip) => (bag ? shuffled(strip) : strip).map((index) => sheet.symbols[index]?.name ?? ""));
}

/** The reel sets that neither the base game, free games nor a bet mode promises. */
export function specialReelSets(sheet: SlotSheet): string[] {
  const free = featureOf(sheet, "freeGames");
  const usual = [free, ...(free?.options ?? []), ...(sheet.modes ?? [])].map((user) => user?.reelSet);
  return sheet.reelSets.map(({ id }) => id).filter((id) => id !== "base" && !usual.includes(id));
}

/** The symbols that never stand alone on a set's strips. */
export function stackedSymbols({ symbols }: SlotSheet, { strips, bag }: ReelSetSheet): string[] {
  if (bag) return [];
  const alone = strips.flatMap((strip) =>
    strip.filter((symbol, at) => strip.at(at - 1) !== symbol && strip[(at + 1) % strip.length] !== symbol),
  );
  const [present, single] = [new Set(strips.flat()), new Set(alone)];
  return symbols.filter((_, index) => present.has(index) && !single.has(index)).map(({ name }) => name);
}
