// Small pieces of DOM that are rewritten many times a second, and so touch the page only when they change.
import { type Child, h, setText } from "../../ui/dom";

/** `false` removes the attribute. */
export function setAttribute(element: Element, name: string, value: string | boolean): void {
  if (typeof value === "boolean") element.toggleAttribute(name, value);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Sets `--share`, which bars and rings are drawn from. */
export function setShare(element: HTMLElement, share: number): void {
  const text = Math.min(1, Math.max(0, share)).toFixed(3);
  if (element.style.getPropertyValue("--share") !== text) element.style.setProperty("--share", text);
}

/** A bar with a picture before it and words on it. */
export class Meter {
  readonly element: HTMLElement;
  private readonly label = h("span");

  constructor(name: string, picture: Child) {
    this.element = h("div", { class: "chests-meter", "data-meter": name }, picture, h("p", {}, h("i"), this.label));
  }

  set(label: string, share: number): void {
    setText(this.label, label);
    setShare(this.element, share);
  }
}

/** A button of the field. A pointer is heard by the stage as it goes down; this hears keys and assistive technology. */
export function target(attributes: Record<string, string | number>, activate: () => void, ...children: Child[]) {
  return h(
    "button",
    { type: "button", ...attributes, onclick: (event) => void ((event as MouseEvent).detail === 0 && activate()) },
    ...children,
  );
}
