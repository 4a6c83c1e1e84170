import { button, h, setChildren } from "../ui/dom";
import type { Edit } from "./api";
import { findSymbol, parseNumber } from "./clipboard";
import type { Draft } from "./Draft";
import { Grid, type Place } from "./Grid";
import { at, type Json, listOf, type Path } from "./json";
import { notify } from "./notices";
import { pasteStrips } from "./stripEdits";
import { borrowed, hueOf, labelled, type Pane, setOptions, symbolsOf, table } from "./widgets";

/** More rows than this would make the page slow, so longer strips are shown a page at a time. */
const PAGE = 500;

export class StripsPane implements Pane {
  readonly title = "Strips";
  readonly element: HTMLElement;
  private readonly set = h("select", { onchange: () => this.draft.changed() });
  private readonly page = h("select", { onchange: () => this.draft.changed() });
  private readonly showsWeights = h("input", { type: "checkbox", onchange: () => this.draft.changed() });
  private readonly options = [
    labelled("Reel set", this.set),
    labelled("Stops", this.page),
    labelled("Show weights", this.showsWeights),
  ] as const;
  private readonly tools: HTMLElement;
  private readonly origin = h("div");
  private readonly counts = h("div", { class: "counts" });
  private readonly grid = new Grid(
    "Reel strips",
    {
      type: (place, text, isFinal, visit) =>
        this.draft.edit(() => this.typed(this.stopAt(place), text, isFinal), visit),
      paste: (place, cells) => void this.draft.edit(() => this.pasted(this.stopAt(place), cells)),
    },
    "strips",
  );

  constructor(private readonly draft: Draft) {
    const atFocus = (edit: (place: Place) => Edit[]) => async () => {
      await draft.edit(() => edit(this.stopAt(this.grid.place)));
      this.grid.focus(this.grid.place);
    };
    const repeat = ({ row, column }: Place) => {
      const symbol = this.strips()[column]?.[row];
      return symbol === undefined ? [] : this.spliced({ row, column }, 0, symbol);
    };
    this.tools = h(
      "div",
      { class: "row" },
      button("Insert stop", atFocus(repeat), { title: "Repeats the chosen stop" }),
      button(
        "Delete stop",
        atFocus((place) => this.spliced(place, 1)),
      ),
    );
    this.grid.onTyped = (input) => this.complete(input);
    this.element = h(
      "div",
      {},
      h(
        "div",
        { class: "toolbar" },
        this.options,
        this.tools,
        button("Copy all", () => this.grid.copy()),
      ),
      this.origin,
      h("div", { class: "side-by-side" }, this.grid.element, this.counts),
    );
  }

  update(): void {
    const [strips, symbols] = [this.strips(), symbolsOf(this.draft)];
    const path = this.path("strips");
    const isOwn = Array.isArray(this.draft.at(path));
    const weights = listOf(this.draft.at(this.path("weights")));
    const longest = strips.reduce((most, strip) => Math.max(most, strip.length), 0) + Number(isOwn);
    const tops = Array.from({ length: Math.ceil(longest / PAGE) }, (_, page) => page * PAGE);
    setOptions(
      this.page,
      tops.map((top) => [String(top), `${top} to ${Math.min(top + PAGE, longest) - 1}`]),
    );
    const [setOption, pageOption, weightsOption] = this.options;
    setOption.hidden = this.set.length < 2;
    pageOption.hidden = tops.length < 2;
    weightsOption.hidden = weights.length === 0;
    this.showsWeights.checked &&= weights.length > 0;
    this.tools.hidden = !isOwn;
    const copy = (value: Json) =>
      this.draft.edit(() => [
        { path, value },
        { path: this.path("counts"), value: null },
        { path: this.path("weights"), value: at(this.draft.game?.resolved, this.path("weights")) ?? null },
      ]);
    const why = this.draft.reading.game
      ? "This reel set has no strips to show. See Settings or Source."
      : "The strips come back once the errors are mended.";
    const howTo = "Type a symbol, or paste columns from a spreadsheet. Clearing a cell removes its stop.";
    if (isOwn) setChildren(this.origin, h("p", { class: "hint" }, howTo));
    else if (strips.length > 0) setChildren(this.origin, borrowed(this.draft, "strips", path, copy));
    else setChildren(this.origin, h("p", { class: "callout" }, why));

    const top = Number(this.page.value);
    this.grid.show({
      corner: "Stop",
      columns: strips.map((_, reel) => ({ label: `Reel ${reel + 1}`, path: [...path, String(reel)] })),
      rows: Array.from({ length: Math.min(PAGE, longest - top) }, (_, row) => ({ label: String(top + row) })),
      cell: (row, reel) => {
        const [strip = [], steps] = [strips[reel], [String(reel), String(top + row)]];
        const [symbol = "", weight = ""] = [strip[top + row], at(weights, steps)];
        const hue = hueOf(symbol, symbols);
        return this.showsWeights.checked
          ? { text: String(weight), path: [...this.path("weights"), ...steps], hue, isLocked: !symbol }
          : { text: symbol, path: [...path, ...steps], hue, isLocked: !isOwn || top + row > strip.length };
      },
    });
    const count = (symbol: string) => strips.map((strip) => String(strip.filter((it) => it === symbol).length || "·"));
    const rows = [...symbols.map((it) => [it, ...count(it)]), ["All", ...strips.map(({ length }) => String(length))]];
    const head = ["Count", ...strips.map((_, reel) => `R${reel + 1}`)];
    setChildren(this.counts, strips.length > 0 && table("Symbols on each reel", head, rows));
  }

  /** Turns to the reel set and the page that hold `path`. */
  reveal(path: Path): void {
    const [sets, strips] = [path.indexOf("sets"), Math.max(path.indexOf("strips"), path.indexOf("weights"))];
    if (sets >= 0) this.set.value = path[sets + 1] ?? "0";
    this.showsWeights.checked = path.includes("weights");
    this.update();
    this.page.value = String(Math.floor(Number(path[strips + 2] ?? 0) / PAGE) * PAGE);
  }

  private path(field: string): Path {
    const home = this.draft.home("reels");
    const sets = listOf(this.draft.at([...home, "sets"]));
    setOptions(
      this.set,
      sets.map((set, index) => [String(index), String(at(set, ["setId"]) ?? index)]),
    );
    return sets.length > 0 ? [...home, "sets", this.set.value, field] : [...home, field];
  }

  private strips(): string[][] {
    const written = this.draft.at(this.path("strips"));
    const strips = Array.isArray(written) ? written : listOf(at(this.draft.game?.resolved, this.path("strips")));
    return strips.map((strip) => listOf(strip).map(String));
  }

  private stopAt({ row, column }: Place): Place {
    return { row: row + Number(this.page.value), column };
  }

  /** Finishes a name once only one symbol begins like it, with the added letters selected. */
  private complete(input: HTMLInputElement): void {
    const [typed, symbols] = [input.value, symbolsOf(this.draft)];
    const [only, ...others] = symbols.filter((symbol) => symbol.toLowerCase().startsWith(typed.toLowerCase()));
    if (this.showsWeights.checked || !only || others.length > 0 || input.selectionEnd !== typed.length) return;
    input.value = only;
    input.setSelectionRange(typed.length, only.length);
  }

  private typed(place: Place, text: string, isFinal: boolean): Edit[] {
    const steps = [String(place.column), String(place.row)];
    if (this.showsWeights.checked) {
      const weight = parseNumber(text);
      if (typeof weight === "number") return [{ path: [...this.path("weights"), ...steps], value: weight }];
      if (isFinal) notify(weight, "error");
      return [];
    }
    const symbol = findSymbol(text, symbolsOf(this.draft)) ?? (isFinal ? text.trim() : undefined);
    if (symbol === undefined) return [];
    if (symbol === "") return this.spliced(place, 1);
    const path = [...this.path("strips"), ...steps];
    return this.draft.at(path) === undefined ? this.spliced(place, 0, symbol) : [{ path, value: symbol }];
  }

  /** Takes stops out of a reel or adds one, and does the same to its weights. */
  private spliced({ row, column }: Place, removed: number, added?: string): Edit[] {
    return ["strips", "weights"].flatMap((field) => {
      const path = [...this.path(field), String(column)];
      const list = this.draft.at(path);
      const entries = added === undefined ? [] : [field === "strips" ? added : 1];
      return Array.isArray(list) ? [{ path, value: list.toSpliced(row, removed, ...entries) }] : [];
    });
  }

  private pasted(place: Place, cells: string[][]): Edit[] {
    if (this.showsWeights.checked) {
      return cells.flatMap((texts, row) =>
        texts.flatMap((text, column) =>
          text ? this.typed({ row: place.row + row, column: place.column + column }, text, true) : [],
        ),
      );
    }
    const pasted = pasteStrips(this.strips(), place, cells, symbolsOf(this.draft));
    notify(typeof pasted === "string" ? pasted : pasted.note, typeof pasted === "string" ? "error" : "passing");
    if (typeof pasted === "string") return [];
    return pasted.strips.flatMap((stops, reel): Edit[] => {
      const path = [...this.path("weights"), String(reel)];
      const weights = this.draft.at(path);
      const strip = { path: [...this.path("strips"), String(reel)], value: stops.filter((stop) => stop !== null) };
      if (!Array.isArray(weights)) return [strip];
      return [strip, { path, value: stops.flatMap((stop, row) => (stop === null ? [] : [weights[row] ?? 1])) }];
    });
  }
}
