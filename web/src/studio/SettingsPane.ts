import { type Child, h, setChildren } from "../ui/dom";
import { call } from "./api";
import { parseNumber } from "./clipboard";
import type { Draft } from "./Draft";
import { words } from "./format";
import { at, fieldsOf, isObject, type Json, listOf, type Path, pathKey } from "./json";
import { notify } from "./notices";
import type { Pane } from "./widgets";

const HIDDEN = ["$schema", "format", "kind"];
/** A slot's fields that have a grid, or are too bulky for a form. */
const SLOT_TABLES = /^(profiles|paytable|symbols|reels\.(sets\.\d+\.)?(strips|weights)|scatters\.\d+\.pays)$/;
/** Past this many fields, the rest are left to Source. */
const MAX_FIELDS = 3000;

const isPlain = (value: Json): boolean => typeof value !== "object";

/** A form for every value in the file, explained by the kind's schema. */
export class SettingsPane implements Pane {
  readonly element: HTMLElement;
  private readonly form = h("div", { class: "settings" });
  private readonly filter = h("input", { type: "search", "aria-label": "Filter", placeholder: "Filter by name" });
  private schema: Json = null;
  private shape = "";
  private fields: [Path, HTMLInputElement][] = [];
  private typing: HTMLInputElement | undefined;

  constructor(
    private readonly draft: Draft,
    readonly title: string,
  ) {
    const hint = h("span", { class: "hint" }, "To add or remove an entry, use Source.");
    this.element = h("div", {}, h("div", { class: "toolbar" }, this.filter, hint), this.form);
    this.filter.addEventListener("input", () => draft.changed());
    const load = (schema: Json) => {
      [this.schema, this.shape] = [schema, ""];
      draft.changed();
    };
    call<Json>("GET", `schemas/${encodeURIComponent(draft.kind)}`).then(load, () => undefined);
  }

  update(): void {
    const { value } = this.draft.reading;
    const types = (key: string, inner: Json) => (this.isLeftOut([key]) ? 0 : isPlain(inner) ? typeof inner : inner);
    const shape = this.filter.value + JSON.stringify(value, types);
    if (shape !== this.shape && !this.typing) {
      [this.shape, this.fields] = [shape, []];
      const notJson =
        value === null && h("p", { class: "callout" }, "The file is not valid JSON. Mend it under Source.");
      const more = () => this.fields.length >= MAX_FIELDS && h("p", { class: "callout" }, "Filter to see the rest.");
      setChildren(this.form, notJson, this.members(value, [], this.schema), more());
    }
    for (const [path, input] of this.fields.filter(([, field]) => field !== this.typing)) {
      if (input.type === "checkbox") input.checked = this.draft.at(path) === true;
      else input.value = String(this.draft.at(path) ?? "");
    }
  }

  private isLeftOut(path: Path): boolean {
    const name = path.join(".");
    return HIDDEN.includes(name) || (this.draft.kind === "slot" && SLOT_TABLES.test(name));
  }

  /** The part of `schema` that describes its field or entry `step`. */
  private schemaOf(schema: Json | undefined, step: string, depth = 0): Json | undefined {
    if (!isObject(schema) || depth > 4) return undefined;
    const referred = typeof schema.$ref === "string" ? [at(this.schema, schema.$ref.split("/").slice(1))] : [];
    const others = [...referred, ...listOf(schema.oneOf), ...listOf(schema.anyOf)];
    const own = at(schema, ["properties", step]) ?? schema.items ?? schema.additionalProperties;
    return isObject(own) ? own : others.map((other) => this.schemaOf(other, step, depth + 1)).find(Boolean);
  }

  private members(value: Json, path: Path, schema: Json | undefined): Child[] {
    const entries = Array.isArray(value) ? value.map((item, index) => [String(index), item] as const) : fieldsOf(value);
    return entries.map(([step, inner]) => {
      const name = at(inner, ["name"]) ?? at(inner, ["id"]) ?? at(inner, ["symbol"]) ?? at(inner, ["setId"]);
      const label = Array.isArray(value) ? String(name ?? Number(step) + 1) : words(step);
      // Like entries are explained once, at the first.
      const keysOf = (item: Json | undefined) => Object.keys(isObject(item) ? item : {}).join();
      const isRepeat = Array.isArray(value) && step !== "0" && !this.filter.value && keysOf(inner) === keysOf(value[0]);
      const isFlat = fieldsOf(inner).every(([, field]) => isPlain(field));
      return this.entry(label, inner, [...path, step], isRepeat && isFlat ? undefined : this.schemaOf(schema, step));
    });
  }

  private entry(label: string, value: Json, path: Path, schema: Json | undefined): Child {
    if (value === null || this.isLeftOut(path) || this.fields.length >= MAX_FIELDS) return null;
    const about = at(schema, ["description"]);
    const hint = typeof about === "string" && h("small", {}, about.replaceAll("`", ""));
    if (isPlain(value)) {
      const style = typeof value === "string" && value.length > 24 ? "field wide" : "field";
      return this.matches(path) && h("label", { class: style }, h("span", {}, label), this.field(value, path), hint);
    }
    const inputs = (items: Json[]) =>
      items.map((item, index) => this.field(item, [...path, String(index)], `${label} ${index + 1}`));
    const isRow = Array.isArray(value) && value.every(isPlain);
    const parts = isRow ? (this.matches(path) ? inputs(value) : []) : this.members(value, path, schema);
    const attributes = { class: isRow ? "list" : "group", "data-path": pathKey(path) };
    return parts.some(Boolean) && h("fieldset", attributes, h("legend", {}, label), hint, h("div", {}, parts));
  }

  private matches(path: Path): boolean {
    const names = path.map((step, depth) => at(this.draft.at(path.slice(0, depth + 1)), ["id"]) ?? step);
    return names.join(" ").toLowerCase().includes(this.filter.value.replace(/\s/g, "").toLowerCase());
  }

  private field(value: Json, path: Path, label?: string): HTMLInputElement {
    const type = typeof value === "boolean" ? "checkbox" : "text";
    const input = h("input", { type, class: typeof value, "aria-label": label, "data-path": pathKey(path) });
    let visit = {};
    const read = (): Json | Error => {
      if (typeof value !== "number") return type === "checkbox" ? input.checked : input.value;
      const number = parseNumber(input.value);
      return typeof number === "string" ? new Error(number) : number;
    };
    input.addEventListener("input", () => {
      const typed = read();
      if (type === "text") this.typing = input;
      if (!(typed instanceof Error)) void this.draft.edit(() => [{ path, value: typed }], visit);
    });
    const finish = async () => {
      const typed = read();
      if (this.typing === input && typed instanceof Error) notify(typed.message, "error");
      visit = {};
      await this.draft.settled();
      if (this.typing === input) this.typing = undefined;
      this.draft.changed();
    };
    input.addEventListener("blur", finish);
    input.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" || ((ctrlKey || metaKey) && /^[zy]$/i.test(key))) void finish();
    });
    this.fields.push([path, input]);
    return input;
  }
}
