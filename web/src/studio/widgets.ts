import { button, type Child, h, setChildren } from "../ui/dom";
import { explain, type JobOptions } from "./api";
import type { Draft } from "./Draft";
import { at, type Json, listOf, type Path } from "./json";

/** One of the page's tabs. */
export interface Pane {
  title: string;
  element: HTMLElement;
  /** Brings it up to date with the draft. Called while it is shown. */
  update(): void;
}

export function labelled(label: string, control: HTMLElement, hint?: string): HTMLElement {
  const isBox = control instanceof HTMLInputElement && control.type === "checkbox";
  const parts = [h("span", {}, label), control];
  return h("label", { class: isBox ? "tick" : "field" }, isBox ? parts.reverse() : parts, hint && h("small", {}, hint));
}

/** Gives a select these `[value, label]` options, and keeps its choice if it can. */
export function setOptions(select: HTMLSelectElement, options: readonly (readonly [string, string])[]): void {
  const state = JSON.stringify(options);
  if (select.dataset.options === state) return;
  const chosen = select.value;
  select.dataset.options = state;
  setChildren(
    select,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

export function table(name: string, head: readonly string[], rows: readonly (readonly Child[])[]): HTMLElement {
  const row = ([first, ...rest]: readonly Child[]) =>
    h("tr", {}, h("th", { scope: "row" }, first), ...rest.map((cell) => h("td", {}, cell)));
  const top = h("tr", {}, ...head.map((label) => h("th", { scope: "col" }, label)));
  return h("table", { class: "data", "aria-label": name }, h("thead", {}, top), h("tbody", {}, rows.map(row)));
}

export const symbolsOf = (draft: Draft): string[] => listOf(draft.at(["symbols"])).map(String);

/** Neighbours in the list of symbols get colours far apart. */
export function hueOf(symbol: string, symbols: readonly string[]): number | undefined {
  const index = symbols.indexOf(symbol);
  return index < 0 ? undefined : Math.round((25 + index * 137.5) % 360);
}

/** A table that the file names or builds is shown as the rules read it, and can be copied in to be edited. */
export function borrowed(draft: Draft, what: string, path: Path, copy: (value: Json) => void): Child {
  const [written, value] = [draft.at(path), at(draft.game?.resolved, path)];
  const [origin, where] = typeof written === "string" ? [written, "there"] : ["symbol counts", "under Settings"];
  return h(
    "p",
    { class: "callout" },
    `The ${what} come from ${origin}. Edit them ${where} and this page follows, or `,
    button("copy them into the game file", () => value !== undefined && copy(value), { class: "link" }),
    " to edit them here.",
  );
}

/** Runs one slow job at a time, with its progress, its error and a way to cancel it. */
export class Runner {
  private readonly line = h("span", { role: "status" });
  private readonly busy = h("span", { class: "row", hidden: true }, h("progress", { "aria-label": "Working" }));
  private readonly error = h("pre", { class: "failure", role: "alert" });
  readonly element = h("div", { class: "runner" }, h("div", { class: "row" }, this.busy, this.line), this.error);
  private running: AbortController | undefined;

  constructor() {
    const cancel = () => {
      this.stop();
      this.line.textContent = "Cancelled.";
    };
    this.busy.append(button("Cancel", cancel));
  }

  /** Gives nothing if the job failed, or was cancelled or replaced. */
  async run<T>(doing: string, work: (options: JobOptions) => Promise<T>): Promise<T | undefined> {
    this.stop();
    const running = new AbortController();
    this.running = running;
    this.busy.hidden = false;
    const onProgress = (line: string) => {
      if (!running.signal.aborted) this.line.textContent = line;
    };
    onProgress(doing);
    try {
      const result = await work({ signal: running.signal, onProgress });
      if (running.signal.aborted) return undefined;
      this.stop();
      return result;
    } catch (error) {
      if (!running.signal.aborted) this.fail(explain(error));
      return undefined;
    }
  }

  fail(message: string): void {
    this.stop();
    this.error.textContent = message;
  }

  private stop(): void {
    this.running?.abort();
    this.busy.hidden = true;
    this.line.textContent = "";
    this.error.textContent = "";
  }
}
