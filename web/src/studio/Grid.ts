import { h, setChildren } from "../ui/dom";
import { formatCells, parseCells } from "./clipboard";
import { type Path, pathKey } from "./json";
import { notify } from "./notices";

export interface Heading {
  label: string;
  /** The value that it heads, for the problems that concern all of it. */
  path?: Path;
  hue?: number;
}

export interface Cell {
  text: string;
  path: Path;
  hue?: number | undefined;
  isLocked?: boolean;
}

export interface Table {
  corner: string;
  columns: Heading[];
  rows: Heading[];
  cell(row: number, column: number): Cell;
}

export interface Place {
  row: number;
  column: number;
}

export interface GridEditor {
  /** After each key, and with `isFinal` when the cell is left. One visit to a cell has one `visit`. */
  type(place: Place, text: string, isFinal: boolean, visit: object): Promise<void>;
  paste(place: Place, cells: string[][]): void;
}

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Enter: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
};

function tint(element: HTMLElement, hue: number | undefined): void {
  element.classList.toggle("tinted", hue !== undefined);
  element.style.setProperty("--hue", String(hue ?? 0));
}

/** A table of text fields that is moved through with the arrow keys, and is one stop for Tab. */
export class Grid {
  readonly element: HTMLElement;
  /** The cell that has, or last had, the focus. */
  place: Place = { row: 0, column: 0 };
  private inputs: HTMLInputElement[][] = [];
  private table: Table | undefined;
  private shape = "";
  /** The cell that is being typed in, whose text the file must not overwrite. */
  private typing: HTMLInputElement | undefined;
  private visit = { before: "" };

  constructor(
    private readonly name: string,
    private readonly editor: GridEditor,
    style: string,
  ) {
    this.element = h("div", { class: `grid ${style}` });
  }

  show(table: Table): void {
    this.table = table;
    const shape = JSON.stringify([table.corner, table.columns, table.rows]);
    if (shape !== this.shape) this.build(table);
    this.shape = shape;
    for (const [row, inputs] of this.inputs.entries()) {
      for (const [column, input] of inputs.entries()) {
        const { text, path, hue, isLocked = false } = table.cell(row, column);
        const state = JSON.stringify([text, path, hue, isLocked]);
        if (input !== this.typing && input.value !== text) input.value = text;
        if (input.dataset.state === state) continue;
        Object.assign(input.dataset, { state, path: pathKey(path) });
        input.readOnly = isLocked;
        tint(input, hue);
      }
    }
  }

  focus({ row, column }: Place): void {
    const inputs = this.inputs[Math.max(0, Math.min(row, this.inputs.length - 1))];
    inputs?.[Math.max(0, Math.min(column, inputs.length - 1))]?.focus();
  }

  async copy(): Promise<void> {
    const { table } = this;
    if (!table) return;
    const rows = table.rows.map(({ label }, row) => [label, ...table.columns.map((_, at) => table.cell(row, at).text)]);
    const filled = rows.filter((row) => row.slice(1).some(Boolean));
    const text = formatCells([[table.corner, ...table.columns.map(({ label }) => label)], ...filled]);
    await navigator.clipboard.writeText(text).then(
      () => notify("Copied. Paste it into a spreadsheet."),
      () => notify("The browser does not let this page use the clipboard.", "error"),
    );
  }

  private build(table: Table): void {
    const hadFocus = this.element.contains(document.activeElement);
    const typed = this.typing?.value;
    this.typing = undefined;
    const heading = (scope: string, { label, path, hue }: Heading) => {
      const cell = h("th", { scope, "data-path": path && pathKey(path) }, label);
      tint(cell, hue);
      return cell;
    };
    this.inputs = table.rows.map((side, row) =>
      table.columns.map((top, column) => this.field(`${table.corner} ${side.label}, ${top.label}`, { row, column })),
    );
    const body = table.rows.map((side, row) =>
      h(
        "tr",
        {},
        heading("row", side),
        this.inputs[row]?.map((input) => h("td", {}, input)),
      ),
    );
    const head = [{ label: table.corner }, ...table.columns].map((top) => heading("col", top));
    const parts = [h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)];
    setChildren(this.element, h("table", { "aria-label": this.name }, parts));
    const current = this.inputs[this.place.row]?.[this.place.column];
    (current ?? this.inputs[0]?.[0])?.setAttribute("tabindex", "0");
    if (!hadFocus) return;
    const { visit } = this;
    this.focus(this.place);
    if (current && typed !== undefined) {
      current.value = typed;
      [this.typing, this.visit] = [current, visit];
    }
  }

  private field(label: string, place: Place): HTMLInputElement {
    const input = h("input", { "aria-label": label, tabindex: -1, autocomplete: "off", spellcheck: "false" });
    input.addEventListener("focus", () => {
      for (const stop of this.element.querySelectorAll("[tabindex='0']")) stop.setAttribute("tabindex", "-1");
      input.tabIndex = 0;
      [this.place, this.visit] = [place, { before: input.value }];
      input.select();
    });
    input.addEventListener("input", (event) => {
      this.typing = input;
      if (event instanceof InputEvent && event.inputType === "insertText") this.onTyped?.(input);
      void this.editor.type(place, input.value, false, this.visit);
    });
    input.addEventListener("blur", () => void this.commit(input, place));
    input.addEventListener("keydown", (event) => this.onKey(event, input, place));
    input.addEventListener("paste", (event) => {
      const cells = parseCells(event.clipboardData?.getData("text/plain") ?? "");
      if (input.readOnly || cells.flat().length < 2) return;
      event.preventDefault();
      this.typing = undefined;
      this.editor.paste(place, cells);
    });
    return input;
  }

  /** May complete what was typed. */
  onTyped?(input: HTMLInputElement): void;

  private async commit(input: HTMLInputElement, place: Place): Promise<void> {
    if (this.typing !== input) return;
    this.typing = undefined;
    await this.editor.type(place, input.value, true, this.visit);
    if (this.table) this.show(this.table);
  }

  private onKey(event: KeyboardEvent, input: HTMLInputElement, place: Place): void {
    const isCommand = event.ctrlKey || event.metaKey;
    if (event.key === "Escape" && this.typing === input) {
      input.value = this.visit.before;
      input.select();
      void this.commit(input, place);
    } else if (isCommand && /^[zy]$/i.test(event.key)) {
      this.typing = undefined;
      if (this.table) this.show(this.table);
    } else if (isCommand && /^s$/i.test(event.key)) void this.commit(input, place);
    const [down = 0, across = 0] = MOVES[event.key] ?? [];
    const isAtEdge = across < 0 ? input.selectionStart === 0 : input.selectionEnd === input.value.length;
    if (isCommand || event.altKey || (down === 0 && (across === 0 || !isAtEdge || event.shiftKey))) return;
    event.preventDefault();
    void this.commit(input, place);
    this.focus({ row: place.row + down, column: place.column + across });
  }
}
