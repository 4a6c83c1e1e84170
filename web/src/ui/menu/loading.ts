import type { I18n } from "../../systems/i18n/I18n";
import { explain } from "../dialogs/connection";
import { button, type Child, h, setChildren } from "../dom";

/** Fills `holder` with what `load` makes. Until then it shows a progress bar, and after a failure a way to retry. */
export async function fillWith(holder: HTMLElement, i18n: I18n, load: () => Promise<Child>): Promise<void> {
  // The control that was pressed is about to go, and the focus must not fall out of the dialog with it.
  holder.tabIndex = -1;
  if (holder.contains(document.activeElement)) holder.focus({ preventScroll: true });
  setChildren(holder, h("div", { class: "waiting", role: "progressbar", "aria-label": i18n.t("stage.loading") }));
  try {
    setChildren(holder, await load());
  } catch (error) {
    const retry = button(i18n.t("common.retry"), () => fillWith(holder, i18n, load));
    setChildren(holder, h("div", { class: "problem", role: "alert" }, explain(i18n, error)), retry);
  }
}

export const code = (text: string): HTMLElement => h("code", { dir: "ltr" }, text);
