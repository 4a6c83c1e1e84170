import type { ReelStop } from "../../core/stageCommands";
import type { SlotEvent, SlotSheet } from "../../generated/slot";

type Spin = Extract<SlotEvent, { type: "spin" }>;

/** The strips of a reel set by symbol name. A set that the game no longer has falls back to the first. */
export function stripsOf(sheet: SlotSheet, reelSet: string): string[][] {
  const { strips = [] } = sheet.reelSets.find(({ id }) => id === reelSet) ?? sheet.reelSets[0] ?? {};
  return strips.map((strip) => strip.map((index) => sheet.symbols[index]?.name ?? ""));
}

/** The symbols that can start a feature on this spin, and how many it takes. */
function triggersOf(sheet: SlotSheet, free: boolean): { symbol: string; needed: number }[] {
  return sheet.features.flatMap((feature) => {
    if (feature.type === "holdAndSpin") return [{ symbol: feature.symbol, needed: feature.trigger }];
    if (feature.type !== "freeGames" || (free && !feature.retrigger)) return [];
    return [{ symbol: feature.symbol, needed: Math.min(...feature.spins.map(({ min }) => min)) }];
  });
}

/**
 * Turns a spin into each reel's instructions. Whether a reel is anticipated depends only on the reels before it, which
 * the player has seen: so timing gives nothing away, and no near miss is arranged.
 */
export function buildStopMap(sheet: SlotSheet, spin: Spin): ReelStop[] {
  const strips = stripsOf(sheet, spin.reelSet);
  const triggers = triggersOf(sheet, spin.index > 0);
  return spin.screen.map((symbols, reel) => {
    const seen = spin.screen.slice(0, reel).flat();
    const oneAway = ({ symbol, needed }: (typeof triggers)[number]) =>
      needed > 1 && seen.filter((name) => name === symbol).length === needed - 1 && !!strips[reel]?.includes(symbol);
    return {
      stop: spin.stops[reel] ?? 0,
      symbols,
      anticipated: triggers.some(oneAway),
      triggerRows: symbols.flatMap((name, row) => (triggers.some(({ symbol }) => symbol === name) ? [row] : [])),
    };
  });
}

/** What the reels show when these events are over, if they hold a spin. */
export function finalScreen(events: readonly SlotEvent[]): string[][] | undefined {
  let screen: string[][] | undefined;
  for (const event of events) {
    if (event.type === "spin" || event.type === "cascade") screen = [...event.screen];
    if (event.type === "wildExpanded" && screen) {
      screen[event.cell[0]] = screen[event.cell[0]]?.map(() => event.symbol) ?? [];
    }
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
    const windows = strip.map((_, stop) =>
      Array.from({ length: sheet.rows[reel] ?? 0 }, (_, row) => strip[(stop + row) % strip.length] ?? ""),
    );
    screen.push(windows.reduce((best, window) => (worth(window) > worth(best) ? window : best)));
  }
  return screen;
}
