import type { I18n } from "../systems/i18n/I18n";
import { Scope } from "../systems/Scope";
import { button, type Child, h, setChildren } from "./dom";
import { type IconName, icon } from "./icons";

export interface TabPage {
  id: string;
  icon: IconName;
  label: string;
  /** What is added to `scope` ends when another page is chosen. */
  draw(scope: Scope): Child;
}

/** A row of tabs and their panel. `current` gives the id of the page on show. */
export function tabs(
  scope: Scope,
  i18n: I18n,
  pages: readonly TabPage[],
  first: string,
): { parts: Child; current(): string } {
  const panel = h("div", { class: "menu-page", role: "tabpanel", tabindex: 0 });
  const pageScope = new Scope();
  let current = first;

  const show = (page: TabPage) => {
    current = page.id;
    pageScope.dispose();
    for (const tab of buttons) {
      const isChosen = tab.dataset.page === page.id;
      tab.setAttribute("aria-selected", String(isChosen));
      tab.tabIndex = isChosen ? 0 : -1;
    }
    panel.setAttribute("aria-label", page.label);
    setChildren(panel, page.draw(pageScope));
    panel.scrollTop = 0;
  };
  const buttons = pages.map((page) =>
    button([icon(page.icon), h("span", {}, page.label)], () => show(page), {
      class: "tab",
      role: "tab",
      "data-page": page.id,
    }),
  );
  const list = h("div", { class: "tabs", role: "tablist" }, buttons);
  const index = () => pages.findIndex(({ id }) => id === current);
  scope.listen<KeyboardEvent>(list, "keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const tab = buttons.at((index() + (i18n.dir === "rtl" ? -step : step)) % buttons.length);
    tab?.focus();
    tab?.click();
  });
  scope.add(() => pageScope.dispose());
  const opening = pages[index()];
  if (opening) show(opening);
  return { parts: [list, panel], current: () => current };
}
