import { findSymbol } from "./clipboard";
import type { Place } from "./Grid";

/** Null where a stop is to go. */
type Stops = (string | null)[];

export interface Pasted {
  /** By reel: the new strip, with the old stops in their old places. */
  strips: Stops[];
  note: string;
}

/**
 * Lays cells from a spreadsheet over the strips. A heading row and a column of stop numbers are left out, and a block
 * with a heading holds whole reels. Gives a message instead if the cells cannot be placed without a guess.
 */
export function pasteStrips(strips: string[][], place: Place, cells: string[][], symbols: string[]): Pasted | string {
  const isSymbol = (text: string) => findSymbol(text, symbols) !== undefined;
  const isHeading = (text: string) => /^(stop|reel|r\s*\d)/i.test(text) && !isSymbol(text);
  const first = cells.findIndex((row) => row.some(isSymbol) && !row.some(isHeading));
  if (first < 0) return "None of the pasted cells names a symbol of this game.";
  const above = cells.slice(0, first).flat().filter(Boolean);
  const hasHeading = above.length > 0;
  if (hasHeading && !above.some(isHeading) && !above.every((text) => /^\d+$/.test(text))) {
    return `"${above[0]}" is neither a symbol of this game nor a heading such as "Reel 1". Mend it, or leave its row out.`;
  }
  let body = cells.slice(first);
  const numbers = body.map(([text = ""]) => text);
  const counts = numbers.every((text, row) => /^\d+$/.test(text) && Number(text) === Number(numbers[0]) + row);
  if (counts && !numbers.every(isSymbol)) body = body.map((row) => row.slice(1));

  const width = body.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
  const left = width === strips.length ? 0 : place.column;
  if (left + width > strips.length) {
    return `The pasted cells are ${width} columns wide, and from reel ${left + 1} there is room for ${strips.length - left}. Copy one column a reel.`;
  }
  const changed = strips.map((strip): Stops => [...strip]);
  for (let column = 0; column < width; column++) {
    const texts = body.map((row) => row[column] ?? "");
    const length = texts.findLastIndex(Boolean) + 1;
    const gap = texts.indexOf("");
    if (gap >= 0 && gap < length) {
      return `Row ${first + gap + 1} of the pasted cells is blank for reel ${left + column + 1}, in the middle of its strip. Fill it, or remove the row.`;
    }
    const old = changed[left + column] ?? [];
    const top = hasHeading ? 0 : Math.min(place.row, old.length);
    const names = texts.slice(0, length).map((text) => findSymbol(text, symbols) ?? text);
    const rest = old
      .slice(top + length)
      .map((symbol, row) => (hasHeading || length + row < texts.length ? null : symbol));
    changed[left + column] = [...old.slice(0, top), ...names, ...rest];
  }
  const reels = width === 1 ? `reel ${left + 1}` : `reels ${left + 1} to ${left + width}`;
  return { strips: changed, note: hasHeading ? `Replaced ${reels}.` : `Pasted ${body.length} rows over ${reels}.` };
}
