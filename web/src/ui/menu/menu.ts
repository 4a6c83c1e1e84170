import type { Services } from "../../systems/services";
import { selectLocale } from "../../systems/state/selectors";
import type { Child } from "../dom";
import type { IconName } from "../icons";
import type { Modal, ModalView } from "../Modals";
import { tabs } from "../tabs";
import { fairnessPage } from "./fairness";
import { historyPage } from "./history";
import { MENU_PAGES, type MenuPage } from "./pages";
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
  const pages = MENU_PAGES.map((id) => ({
    ...{ id, icon: PAGES[id][0], label: i18n.t(`menu.${id}`) },
    draw: (pageScope: Modal["scope"]) => PAGES[id][1](services, { scope: pageScope, close }),
  }));
  const { parts, current } = tabs(scope, i18n, pages, first);
  scope.add(
    store.watch(selectLocale, () => {
      close();
      modals.open(current());
    }),
  );
  return { title: game.title, variant: "menu", body: parts };
}
