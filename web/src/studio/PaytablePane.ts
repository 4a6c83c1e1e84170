import { button, h, setChildren } from "../ui/dom";
import type { Edit } from "./api";
import { findSymbol, parseNumber } from "./clipboard";
import type { Draft } from "./Draft";
import { Grid, type Place } from "./Grid";
import { at, fieldsOf, isObject, type Json, listOf, type Path } from "./json";
import { notify } from "./notices";
import { borrowed, hueOf, type Pane, symbolsOf } from "./widgets";

const COUNT = /^\d+(\+|-\d+)?$/;

interface Row {
  symbol: string;
  /** Of its table by count. */
  path: Path;
}

/** Pays by symbol and count. */
class PayGrid {
  readonly grid: Grid;
  /** Columns that were added and hold no pay yet. */
  readonly extraCounts = new Set<string>();
  private rows: Row[] = [];
  private counts: string[] = [];

  constructor(
    name: string,
    private readonly draft: Draft,
  ) {
    const type = ({ row, column }: Place, text: string, isFinal: boolean, visit: object) => {
      const [pays, count] = [this.rows[row], this.counts[column]];
      const edit = pays && count && this.pay(pays, count, text);
      if (typeof edit === "string" && isFinal) notify(edit, "error");
      return draft.edit(() => (typeof edit === "object" && (isFinal || edit.value !== null) ? [edit] : []), visit);
    };
    this.grid = new Grid(name, { type, paste: (place, cells) => this.paste(place, cells) }, "pays");
  }

  show(rows: Row[], file: Json | undefined, usualCounts: string[], isLocked: boolean): void {
    const used = rows.flatMap(({ path }) => fieldsOf(at(file, path)).map(([count]) => count));
    const covered = (count: string) => used.some((other) => Number.parseInt(other, 10) === Number(count));
    const counts = [...used, ...usualCounts.filter((count) => !covered(count)), ...this.extraCounts];
    this.counts = [...new Set(counts)].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    this.rows = rows;
    const symbols = symbolsOf(this.draft);
    this.grid.show({
      corner: "Symbol",
      columns: this.counts.map((label) => ({ label })),
      rows: rows.map(({ symbol, path }) => ({ label: symbol, path, hue: hueOf(symbol, symbols) ?? 0 })),
      cell: (row, column) => {
        const path = [...(rows[row]?.path ?? []), this.counts[column] ?? ""];
        return { text: String(at(file, path) ?? ""), path, isLocked };
      },
    });
  }

  private pay({ symbol, path }: Row, count: string, text: string): Edit | string {
    const value = /^[\s–—-]*$/.test(text) ? null : parseNumber(text);
    if (typeof value === "string") return `${symbol}, ${count}: ${value}`;
    const others = fieldsOf(this.draft.at(path)).filter(([other]) => other !== count);
    return { path: value === null && others.length === 0 ? path : [...path, count], value };
  }

  /** Names in the first column and counts in the first row say where the pays go. Without them, `place` does. */
  private paste(place: Place, pasted: string[][]): void {
    const names = this.rows.map(({ symbol }) => symbol);
    const nameOf = ([text = ""]: string[]) => findSymbol(text, names);
    const isNamed = pasted.some((row) => nameOf(row) && typeof parseNumber(row[0] ?? "") === "string");
    // Without names, a blank row stands for a symbol that pays nothing.
    const isFilled = (row: string[]) => row.some(Boolean);
    const cells = isNamed ? pasted.filter(isFilled) : pasted.slice(0, pasted.findLastIndex(isFilled) + 1);
    const start = isNamed ? cells.findIndex(nameOf) : 0;
    const headings = cells[start - 1]?.slice(1).map((text) => /\d+(\+|-\d+)?/.exec(text.replace(/\s/g, ""))?.[0]);
    const [corner = "", ...tops] = cells[start - 1] ?? [];
    // Plain numbers far apart are pays, under a name that is misspelt.
    const numbers = tops.filter(Boolean).map(Number);
    if (corner && numbers.some((number, at) => Math.abs(number - (numbers[at - 1] ?? number)) > 4)) {
      return void notify(`Nothing was pasted. This table has no symbol "${corner}".`, "error");
    }
    const edits: (Edit | string)[] = cells.slice(start).flatMap((texts, index) => {
      const row = this.rows[isNamed ? names.indexOf(nameOf(texts) ?? "") : place.row + index];
      if (!row)
        return [isNamed ? `This table has no symbol "${texts[0]}".` : "The pasted cells run past the last row."];
      return texts.slice(Number(isNamed)).flatMap((text, column): (Edit | string)[] => {
        const count = headings ? headings[column] : this.counts[place.column + column];
        if (!count) return text ? [`"${text}" has no count above it. Copy the row of counts too.`] : [];
        const edit = this.pay(row, count, text);
        if (typeof edit === "string") return [edit];
        const path = [...row.path, count];
        return edit.value === null && this.draft.at(path) === undefined ? [] : [{ path, value: edit.value }];
      });
    });
    const fault = edits.find((edit) => typeof edit === "string");
    if (fault) return void notify(`Nothing was pasted. ${fault}`, "error");
    void this.draft.edit(() => edits.filter((edit) => typeof edit === "object"));
    notify(`Pasted ${edits.length} pays.`);
  }
}

export class PaytablePane implements Pane {
  readonly title = "Paytable";
  readonly element: HTMLElement;
  private readonly pays: PayGrid;
  private readonly scatters: PayGrid;
  private readonly scatterPart: HTMLElement;
  private readonly origin = h("div");
  private readonly unit = h("p", { class: "hint" });

  constructor(private readonly draft: Draft) {
    this.pays = new PayGrid("Paytable", draft);
    this.scatters = new PayGrid("Scatter pays", draft);
    const count = h("input", { "aria-label": "New count", placeholder: "6, 8-9 or 10+", size: 12 });
    const add = (event: Event) => {
      event.preventDefault();
      if (!COUNT.test(count.value.trim())) return notify("Write a count such as 6, 8-9 or 10+.", "error");
      for (const { extraCounts } of [this.pays, this.scatters]) extraCounts.add(count.value.trim());
      count.value = "";
      draft.changed();
    };
    this.scatterPart = h(
      "section",
      {},
      h("h2", {}, "Scatters"),
      h("p", { class: "hint" }, "In multiples of the cost."),
      this.scatters.grid.element,
    );
    this.element = h(
      "div",
      {},
      h(
        "div",
        { class: "toolbar" },
        h("form", { class: "row", onsubmit: add }, count, h("button", { class: "button" }, "Add column")),
        button("Copy all", () => this.pays.grid.copy()),
      ),
      this.origin,
      this.unit,
      this.pays.grid.element,
      this.scatterPart,
    );
  }

  update(): void {
    const { draft } = this;
    const [home, scattersHome] = [draft.home("paytable"), draft.home("scatters")];
    const isBorrowed = typeof draft.at(home) === "string";
    const file = isBorrowed ? draft.game?.resolved : draft.reading.value;
    const scatters = listOf(draft.at(scattersHome)).flatMap((scatter, index) =>
      isObject(scatter) ? [{ symbol: String(scatter.symbol), path: [...scattersHome, String(index), "pays"] }] : [],
    );
    const paid = fieldsOf(at(file, home)).map(([symbol]) => symbol);
    const unpaid = symbolsOf(draft).filter((symbol) => !scatters.some((scatter) => scatter.symbol === symbol));
    const rows = [...new Set([...unpaid, ...paid])].map((symbol) => ({ symbol, path: [...home, symbol] }));
    const isByReel = ["lines", "ways"].includes(String(draft.at([...draft.home("mechanics"), "type"])));
    const reels = isByReel ? Math.min(Number(draft.at(["grid", "reels"])) || 0, 20) : 0;
    const usual = Array.from({ length: Math.max(0, reels - 1) }, (_, index) => String(index + 2));
    this.pays.show(rows, file, usual, isBorrowed);
    this.scatters.show(scatters, draft.reading.value, usual, false);
    this.scatterPart.hidden = scatters.length === 0;

    const cost = at(file, draft.home("cost"));
    const price = typeof cost === "number" ? ` A round costs ${cost}.` : "";
    this.unit.textContent = `Credits, by how many of the symbol.${price} Paste from a spreadsheet, with or without headings.`;
    setChildren(this.origin, isBorrowed && borrowed(draft, "pays", home, () => draft.edit(() => resolvedPays(draft))));
  }
}

/** The pays as the rules read them. Decimal pays were made whole by scaling the cost, so these fields go together. */
export function resolvedPays(draft: Draft, file: Json | undefined = draft.game?.resolved): Edit[] {
  return ["paytable", "combos", "cost"].flatMap((field) => {
    const value = at(file, draft.home(field));
    return value === undefined ? [] : [{ path: draft.home(field), value }];
  });
}
