import { h } from "./dom";

/** One choice among a few, as a row of radio buttons. */
export function choices<T>(
  name: string,
  legend: string,
  options: readonly (readonly [value: T, label: string])[],
  chosen: T,
  choose: (value: T) => void,
): HTMLElement {
  const radio = ([value, label]: readonly [T, string]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, checked: value === chosen, onchange: () => choose(value) }),
      h("bdi", {}, label),
    );
  return h("fieldset", { class: "choices" }, h("legend", {}, legend), h("div", {}, options.map(radio)));
}

export function toggle(label: string, on: boolean, set: (on: boolean) => void): HTMLElement {
  const input = h("input", { type: "checkbox", role: "switch", checked: on, onchange: () => set(input.checked) });
  return h("label", { class: "field" }, h("span", {}, label), input);
}
