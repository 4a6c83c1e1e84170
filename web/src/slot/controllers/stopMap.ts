import type { ReelStop } from "../../core/stageCommands";
import type { SlotEvent, SlotSheet } from "../../generated/slot";
import { reelSetOf, stackedSymbols, stripsOf } from "../../sheet/reels";

type Spin = Extract<SlotEvent, { type: "spin" }>;

/** The first row and the height of each run of one of the `stacked` symbols. */
function stacksIn(symbols: readonly string[], stacked: readonly string[]): [number, number][] {
  return symbols.flatMap((name, row): [number, number][] => {
    if (!stacked.includes(name) || symbols[row - 1] === name || symbols[row + 1] !== name) return [];
    const end = symbols.findIndex((other, below) => below > row && other !== name);
    return [[row, (end < 0 ? symbols.length : end) - row]];
  });
}

/** The symbols that can start a feature on this spin, and how many it takes. */
function triggersOf(sheet: SlotSheet, free: boolean): { symbol: string; needed: number }[] {
  return sheet.features.flatMap((feature) => {
    if ("trigger" in feature) return [{ symbol: feature.symbol, needed: feature.trigger }];
    if ("start" in feature) return feature.start ? [{ symbol: feature.start.symbol, needed: feature.start.count }] : [];
    if (feature.type !== "freeGames" || (free && !feature.retrigger)) return [];
    return [{ symbol: feature.symbol, needed: Math.min(...feature.spins.map(({ min }) => min)) }];
  });
}

/**
 * Turns a spin into each reel's instructions. Whether a reel is anticipated depends only on the reels before it, which
 * the player has seen: so timing gives nothing away, and no near miss is arranged.
 */
export function buildStopMap(sheet: SlotSheet, spin: Spin, free = spin.index > 0): ReelStop[] {
  const strips = stripsOf(sheet, spin.reelSet);
  const triggers = triggersOf(sheet, free);
  const locked = spin.locked ?? 0;
  const set = reelSetOf(sheet, spin.reelSet);
  const stacked = set ? stackedSymbols(sheet, set) : [];
  return spin.screen.map((symbols, reel) => {
    const seen = spin.screen.slice(0, reel).flatMap((column) => column.slice(locked));
    const oneAway = ({ symbol, needed }: (typeof triggers)[number]) =>
      needed > 1 && seen.filter((name) => name === symbol).length === needed - 1 && !!strips[reel]?.includes(symbol);
    return {
      stop: spin.stops[reel] ?? 0,
      symbols,
      anticipated: triggers.some(oneAway),
      triggerRows: symbols.flatMap((name, row) =>
        row >= locked && triggers.some(({ symbol }) => symbol === name) ? [row] : [],
      ),
      stacks: stacksIn(symbols, stacked),
    };
  });
}
