import { button, type Child, h, setChildren } from "../ui/dom";
import { plain, words } from "./format";
import { at, fieldsOf, isObject, type Json, listOf } from "./json";
import { hueOf, table } from "./widgets";

/** A longer round is listed this many events at a time. */
const LISTED = 200;

const isCell = (value: Json): boolean => Array.isArray(value) && value.length === 2 && value.every(Number.isInteger);

/** Every `[reel, row]` that an event names. */
function cellsIn(value: Json): string[] {
  return fieldsOf(value).flatMap(([key, inner]) => {
    if (key === "cell") return [String(inner)];
    const list = listOf(inner);
    return key === "cells" && list.every(isCell) ? list.map(String) : list.flatMap(cellsIn);
  });
}

/** The screen as it stands after the last of `events`. */
function screenAfter(events: Json[]): string[][] {
  const start = events.findLastIndex((event) => at(event, ["screen"]));
  const screen = listOf(at(events[start], ["screen"])).map((reel) => listOf(reel).map(String));
  for (const event of events.slice(start + 1).filter((it) => at(it, ["type"]) !== "held")) {
    for (const placed of ["symbols", "coins", "landed"].flatMap((key) => listOf(at(event, [key])))) {
      const [reel = -1, row = 0] = listOf(at(placed, ["cell"])).map(Number);
      screen[reel]?.splice(row, 1, String(at(placed, ["symbol"]) ?? at(placed, ["credits"])));
    }
    if (at(event, ["type"]) === "wildExpanded")
      screen[Number(at(event, ["cell", "0"]))]?.fill(String(at(event, ["symbol"])));
  }
  return screen;
}

function inWords(value: Json | undefined): string {
  if (Array.isArray(value))
    return value.map((item) => (Array.isArray(item) ? `(${inWords(item)})` : inWords(item))).join(", ");
  if (isObject(value))
    return `{ ${fieldsOf(value)
      .map(([key, inner]) => `${key} ${inWords(inner)}`)
      .join(", ")} }`;
  return String(value ?? "");
}

function details(event: Json): Child {
  const fields = fieldsOf(event).filter(([key]) => key !== "type" && key !== "screen");
  const isTable = ([, value]: [string, Json]) => listOf(value).length > 0 && listOf(value).every(isObject);
  const tables = fields.filter(isTable).map(([key, rows]) => {
    const columns = [...new Set(listOf(rows).flatMap((row) => fieldsOf(row).map(([name]) => name)))].filter(
      (it) => it !== "cells",
    );
    return table(
      words(key),
      columns.map(words),
      listOf(rows).map((row) => columns.map((it) => inWords(at(row, [it])))),
    );
  });
  const facts = fields
    .filter((field) => !isTable(field))
    .map(([key, value]) => [h("dt", {}, words(key)), h("dd", {}, inWords(value))]);
  return [facts.length > 0 && h("dl", {}, facts), tables];
}

/** Walks through a round's events, with the screen as each one leaves it. */
export class Stepper {
  readonly element = h("section", { class: "stepper", "aria-label": "The round's events", hidden: true });
  private readonly heading = h("h2");
  private readonly position = h("span", { role: "status" });
  private readonly list = h("select", {
    size: 10,
    "aria-label": "Events",
    onchange: () => this.go(Number(this.list.value)),
  });
  private readonly current = h("div", { class: "event" });
  private events: Json[] = [];
  private symbols: string[] = [];
  private index = 0;

  constructor() {
    const buttons = [button("Previous", () => this.go(this.index - 1)), button("Next", () => this.go(this.index + 1))];
    const parts = h("div", { class: "side-by-side" }, this.list, this.current);
    this.element.append(h("div", { class: "toolbar" }, this.heading, buttons, this.position), parts);
  }

  show(title: string, events: Json[], symbols: string[]): void {
    [this.events, this.symbols] = [events, symbols];
    this.heading.textContent = title;
    this.element.hidden = false;
    this.list.replaceChildren();
    this.go(0);
  }

  private go(wanted: number): void {
    const index = Math.max(0, Math.min(wanted, this.events.length - 1));
    this.index = index;
    const name = (event: Json | undefined) => words(String(at(event, ["type"]) ?? "event"));
    const option = (event: Json, number: number) => {
      const credits = at(event, ["credits"]);
      return h(
        "option",
        { value: number },
        `${number + 1}. ${name(event)}${typeof credits === "number" ? `: ${plain(credits)}` : ""}`,
      );
    };
    const first = Math.max(0, index - LISTED / 2);
    if (this.list.length === 0 || this.events.length > LISTED / 2) {
      setChildren(
        this.list,
        this.events.slice(first, first + LISTED).map((event, offset) => option(event, first + offset)),
      );
    }
    this.list.value = String(index);
    this.position.textContent = `${index + 1} of ${this.events.length}: ${name(this.events[index])}`;

    const event = this.events[index] ?? null;
    const marked = new Set(cellsIn(event));
    const cell = (symbol: string, reel: number, row: number) => {
      const element = h(marked.has(`${reel},${row}`) ? "mark" : "span", { class: "tinted" }, symbol);
      element.style.setProperty("--hue", String(hueOf(symbol, this.symbols) ?? 50));
      return element;
    };
    const screen = screenAfter(this.events.slice(0, index + 1));
    const reels = screen.map((symbols, reel) =>
      h(
        "div",
        {},
        symbols.map((symbol, row) => cell(symbol, reel, row)),
      ),
    );
    setChildren(this.current, reels.length > 0 && h("div", { class: "screen" }, reels), details(event));
  }
}
