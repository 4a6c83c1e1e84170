import "./styles/base.css";
import "./styles/dialogs.css";
import type { EventBus } from "../core/EventBus";
import type { I18n } from "../systems/i18n/I18n";
import { Scope } from "../systems/Scope";
import { button, type Child, h } from "./dom";
import { type IconName, icon } from "./icons";

/** What a dialog shows. */
export interface ModalView {
  title: string;
  body: Child;
  /** Buttons under the body. */
  actions?: Child;
  icon?: IconName;
  /** If set, neither Escape nor a click beside it closes the dialog: the player must choose. */
  required?: boolean;
  /** A class for its layout. */
  variant?: string;
}

/** An open dialog. What is added to `scope` ends when it closes. */
export interface Modal {
  scope: Scope;
  close(): void;
}

/** Makes a dialog's content each time it opens. */
export type ModalFactory = (modal: Modal) => ModalView | Promise<ModalView>;

/** Dialogs by id. `UI/OPEN_MODAL` on the bus opens one too. The browser traps the focus and gives it back. */
export class Modals {
  onChange: ((anyOpen: boolean) => void) | undefined;
  onFailure: ((error: unknown) => void) | undefined;
  private readonly factories = new Map<string, ModalFactory>();
  private readonly opened = new Map<string, Scope>();

  constructor(
    scope: Scope,
    private readonly root: HTMLElement,
    private readonly bus: EventBus,
    private readonly i18n: I18n,
  ) {
    scope.add(
      bus.on("UI/OPEN_MODAL", ({ payload }) => this.open(payload.id)),
      () => this.closeAll(),
    );
  }

  register(id: string, factory: ModalFactory): void {
    this.factories.set(id, factory);
  }

  /** Opens a dialog over any that are open. One that is open already stays as it is. */
  open(id: string): void {
    const factory = this.factories.get(id);
    if (!factory) {
      console.warn(
        `No dialog has the id "${id}". Register it, or use one of: ${[...this.factories.keys()].join(", ")}.`,
      );
      return;
    }
    if (this.opened.has(id)) return;
    const scope = new Scope();
    const isCurrent = () => this.opened.get(id) === scope;
    const close = () => void (isCurrent() && this.close(id));
    this.opened.set(id, scope);
    this.onChange?.(true);
    const load = async () => {
      const view = await factory({ scope, close });
      if (isCurrent()) this.show(id, view, scope, close);
      else scope.dispose();
    };
    load().catch((error: unknown) => {
      close();
      this.onFailure?.(error);
    });
  }

  close(id: string): void {
    const scope = this.opened.get(id);
    if (!scope) return;
    this.opened.delete(id);
    scope.dispose();
    this.onChange?.(this.opened.size > 0);
  }

  closeAll(): void {
    for (const id of [...this.opened.keys()].reverse()) this.close(id);
  }

  private show(id: string, view: ModalView, scope: Scope, close: () => void): void {
    const closeLabel = this.i18n.t("common.close");
    const dialog = h(
      "dialog",
      {
        class: `modal ${view.variant ?? ""}`,
        role: view.required && "alertdialog",
        "data-modal": id,
        "aria-labelledby": `${id}-title`,
        "aria-describedby": view.icon && `${id}-body`,
      },
      h(
        "header",
        {},
        view.icon && h("span", { class: "modal-badge" }, icon(view.icon)),
        // The focus starts on the title, so a Space meant for the reels answers nothing unread.
        h("h2", { id: `${id}-title`, tabindex: -1, autofocus: true }, view.title),
        !view.required && button(icon("close"), close, { class: "round modal-close", "aria-label": closeLabel }),
      ),
      h("div", { class: "modal-body", id: `${id}-body` }, view.body),
      view.actions && h("footer", {}, view.actions),
    );
    if (view.required) {
      scope.listen(dialog, "cancel", (event) => event.preventDefault());
      // Browsers let a second Escape through.
      scope.listen(dialog, "close", () => dialog.showModal());
    } else {
      scope.listen(dialog, "close", close);
      let isPressBeside = false;
      scope.listen<PointerEvent>(dialog, "pointerdown", ({ clientX: x, clientY: y }) => {
        const { left, right, top, bottom } = dialog.getBoundingClientRect();
        isPressBeside = x < left || x > right || y < top || y > bottom;
      });
      // Not before the click: the rest of a tap would land on what is under the dialog, such as the spin button.
      scope.listen(dialog, "click", ({ target }) => isPressBeside && target === dialog && close());
    }
    scope.add(() => {
      dialog.close();
      dialog.remove();
    });
    this.root.append(dialog);
    dialog.showModal();
    this.bus.emit({ type: "UI/MODAL_OPENED", payload: { id } });
  }
}
