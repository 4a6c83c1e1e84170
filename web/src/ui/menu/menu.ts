import { Scope } from "../../systems/Scope";
import type { Services } from "../../systems/services";
import { selectLocale } from "../../systems/state/selectors";
import { MENU_PAGES, type MenuPage } from "../dialogs/register";
import { button, type Child, h, setChildren } from "../dom";
import { type IconName, icon } from "../icons";
import type { Modal, ModalView } from "../Modals";
import { fairnessPage } from "./fairness";
import { historyPage } from "./history";
import { paytablePage } from "./paytable";
import { rulesPage } from "./rules";
import { settingsPage } from "./settings";

const PAGES: Record<MenuPage, [IconName, (services: Services, page: Modal) => Child]> = {
  paytable: ["paytable", paytablePage],
  rules: ["rules", rulesPage],
  history: ["clock", historyPage],
  fairness: ["shield", fairnessPage],
  settings: ["settings", settingsPage],
};

/** The paytable, rules, history, fairness and settings, as tabs of one dialog. */
export function menu(services: Services, first: MenuPage, { scope, close }: Modal): ModalView {
  const { i18n, store, game, modals } = services;
  const panel = h("div", { class: "menu-page", role: "tabpanel", tabindex: 0 });
  const pageScope = new Scope();
  let current = first;

  const show = (page: MenuPage) => {
    current = page;
    pageScope.dispose();
    for (const tab of tabs) {
      const isChosen = tab.dataset.page === page;
      tab.setAttribute("aria-selected", String(isChosen));
      tab.tabIndex = isChosen ? 0 : -1;
    }
    panel.setAttribute("aria-label", i18n.t(`menu.${page}`));
    setChildren(panel, PAGES[page][1](services, { scope: pageScope, close }));
    panel.scrollTop = 0;
  };
  const tabs = MENU_PAGES.map((page) =>
    button([icon(PAGES[page][0]), h("span", {}, i18n.t(`menu.${page}`))], () => show(page), {
      class: "tab",
      role: "tab",
      "data-page": page,
    }),
  );
  const list = h("div", { class: "tabs", role: "tablist" }, tabs);
  scope.listen<KeyboardEvent>(list, "keydown", ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const index = MENU_PAGES.indexOf(current) + (i18n.dir === "rtl" ? -step : step);
    const tab = tabs.at(index % tabs.length);
    tab?.focus();
    tab?.click();
  });
  scope.add(
    () => pageScope.dispose(),
    store.watch(selectLocale, () => {
      close();
      modals.open(current);
    }),
  );
  show(first);
  return { title: game.title, variant: "menu", body: [list, panel] };
}
