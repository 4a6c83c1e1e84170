import { decorativeRandom } from "../../core/random";
import type { ReelStop } from "../../core/stageCommands";
import type { SlotEvent, SlotSheet } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { stackedSymbols } from "../../sheet/reels";

type Spin = Extract<SlotEvent, { type: "spin" }>;

/** A set that the game no longer has falls back to the first. */
const setOf = ({ reelSets }: SlotSheet, reelSet: string) => reelSets.find(({ id }) => id === reelSet) ?? reelSets[0];

/** The strips of a reel set by symbol name. A bag has no order, so its contents are shuffled to blur past. */
export function stripsOf(sheet: SlotSheet, reelSet: string): string[][] {
  const { strips = [], bag } = setOf(sheet, reelSet) ?? {};
  const random = decorativeRandom(1);
  const shuffled = (strip: number[]) =>
    strip
      .map((symbol) => ({ symbol, place: random() }))
      .sort((a, b) => a.place - b.place)
      .map(({ symbol }) => symbol);
  return strips.map((strip) => (bag ? shuffled(strip) : strip).map((index) => sheet.symbols[index]?.name ?? ""));
}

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
  const set = setOf(sheet, spin.reelSet);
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

/** What the reels show when these events are over, if they hold a spin. */
export function finalScreen(events: readonly SlotEvent[]): string[][] | undefined {
  let screen: string[][] | undefined;
  let locked = 0;
  for (const event of events) {
    if (event.type === "spin" || event.type === "cascade") screen = event.screen.map((reel) => [...reel]);
    if (event.type === "spin" || event.type === "rowsUnlocked") locked = event.locked ?? 0;
    if (event.type === "wildExpanded") screen?.[event.cell[0]]?.fill(event.symbol, locked);
    if (event.type !== "symbolsChanged") continue;
    for (const { cell, symbol } of event.symbols) screen?.[cell[0]]?.splice(cell[1], 1, symbol);
  }
  return screen;
}

/** A screen for before the first spin: real windows of the strips, varied, with little in common between neighbours. */
export function openingScreen(sheet: SlotSheet): string[][] {
  const screen: string[][] = [];
  for (const [reel, strip] of stripsOf(sheet, "base").entries()) {
    const shown = new Set(screen.flat());
    const worth = (window: string[]) =>
      [...new Set(window)].reduce(
        (sum, name) => sum + (screen.at(-1)?.includes(name) ? -2 : shown.has(name) ? 1 : 2),
        0,
      );
    const most = sheet.rows[reel] ?? 0;
    const least = featureOf(sheet, "expandingReels")?.least[reel] ?? most;
    const windows = strip.map((_, stop) =>
      Array.from(
        { length: Math.max(least, most - ((reel * 3 + 2) % 5)) },
        (_, row) => strip[(stop + row) % strip.length] ?? "",
      ),
    );
    screen.push(windows.reduce((best, window) => (worth(window) > worth(best) ? window : best)));
  }
  return screen;
}
