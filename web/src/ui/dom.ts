export type Child = Node | string | false | null | undefined | readonly Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: Event) => void)>;

function fill<E extends Element>(element: E, attributes: Attributes, children: readonly Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  setChildren(element, ...children);
  return element;
}

/** Strings become text nodes, so a title or a symbol's name is never read as markup. */
export function setChildren(element: Element, ...children: readonly Child[]): void {
  const flat = (child: Child): (Node | string)[] =>
    Array.isArray(child) ? child.flatMap(flat) : child ? [child as Node | string] : [];
  element.replaceChildren(...flat(children));
}

/** For text that is written on every frame: the page is touched only when it changes. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Makes an element. An attribute such as `onclick` that holds a function becomes a listener. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes = {}, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: Child, onclick: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  return h("button", { type: "button", class: "button", onclick: () => onclick(), ...attributes }, label);
}

/** Labelled values. */
export function facts(rows: readonly (readonly [label: string, value: Child] | false | null)[]): HTMLElement {
  return h(
    "dl",
    { class: "facts" },
    rows.map((row) => row && h("div", {}, h("dt", {}, row[0]), h("dd", {}, h("bdi", {}, row[1])))),
  );
}

/** Unlike `disabled`, this lets a control keep the focus while a round plays. */
export function setEnabled(control: Element, enabled: boolean): void {
  control.setAttribute("aria-disabled", String(!enabled));
}
