import type { SlotEvent, SlotSheet } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { stripsOf } from "../../sheet/reels";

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
