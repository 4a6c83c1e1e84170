import { button } from "../dom";
import { type IconName, icon } from "../icons";

/** A button with an icon, named for screen readers and on hover. */
export function roundButton(
  name: IconName,
  label: string,
  onclick: () => unknown,
  attributes: Record<string, string | boolean> = {},
): HTMLButtonElement {
  const element = button("", onclick, { class: "round", "data-clicks": true, ...attributes });
  relabel(element, name, label);
  return element;
}

export function relabel(element: HTMLElement, name: IconName, label: string): void {
  // The icon is kept where it can be: a press is lost if the element under it is replaced.
  if (element.dataset.icon !== name) element.replaceChildren(icon(name));
  element.dataset.icon = name;
  element.title = label;
  element.setAttribute("aria-label", label);
}
