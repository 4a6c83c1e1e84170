import type { I18n } from "../systems/i18n/I18n";
import type { Scope } from "../systems/Scope";
import { button, h } from "./dom";
import { icon } from "./icons";

const SHOWN_MS = 5000;
const OFFERED_MS = 15_000;
const MOST_TOASTS = 3;

/** Short notes that stop nothing and leave by themselves. */
export class Toasts {
  private readonly list = h("div", { class: "toasts", role: "status", "aria-atomic": "false" });

  constructor(
    scope: Scope,
    root: HTMLElement,
    private readonly i18n: I18n,
  ) {
    root.append(this.list);
    scope.add(() => this.list.remove());
  }

  /** Shows `text`, with a button if there is an `action`. It returns the function that takes the note away. */
  show(text: string, action?: { label: string; run(): void }): () => void {
    const dismiss = (): void => toast.remove();
    const accept = () => {
      dismiss();
      action?.run();
    };
    const toast = h(
      "div",
      { class: "toast" },
      text !== "" && h("span", {}, text),
      action && [
        button(action.label, accept, { class: "button primary" }),
        button(icon("close"), dismiss, { class: "round", "aria-label": this.i18n.t("common.close") }),
      ],
    );
    this.list.append(toast);
    if (this.list.children.length > MOST_TOASTS) this.list.firstElementChild?.remove();
    setTimeout(dismiss, action ? OFFERED_MS : SHOWN_MS);
    return dismiss;
  }
}
