// The page of a kind that has no view of its own. It is made from the JSON alone.
import { isRecord } from "../../systems/storage";
import { button, type Child, h, setChildren } from "../../ui/dom";
import { ArcadeView, type Size } from "../ArcadeView";
import type { ArcadeGame, Update } from "../contract";
import "./plain.css";

const MOST_EVENTS = 100;

/** `lastHarvest` as "last harvest". */
const spaced = (name: string) => name.replace(/(?<=[a-z\d])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** A value on one line. A `type` leads without its key. */
export function phrase(value: unknown): string {
  if (Array.isArray(value)) return value.map(phrase).join(", ") || "–";
  if (typeof value === "string") return spaced(value);
  if (!isRecord(value)) return String(value ?? "–");
  const part = ([key, inner]: [string, unknown]) => {
    if (key === "type") return phrase(inner);
    return `${spaced(key)} ${isRecord(inner) || Array.isArray(inner) ? `(${phrase(inner)})` : phrase(inner)}`;
  };
  return Object.entries(value).map(part).join(" · ");
}

function tree(value: unknown): Child {
  if (Array.isArray(value) && value.some((item) => item !== null && typeof item === "object")) {
    return h(
      "ol",
      { start: 0 },
      value.map((item) => h("li", {}, phrase(item))),
    );
  }
  if (!isRecord(value)) return phrase(value);
  const row = ([key, inner]: [string, unknown]) => h("div", {}, h("dt", {}, spaced(key)), h("dd", {}, tree(inner)));
  return h("dl", {}, Object.entries(value).map(row));
}

const data = (value: unknown) => h("div", { class: "plain-data", dir: "ltr" }, tree(value));

class PlainView extends ArcadeView {
  private readonly state = h("div");
  private readonly actions = h("div", { class: "arcade-actions", dir: "ltr" });
  private readonly events = h("ol", { class: "plain-events", dir: "ltr" });
  private offered = "";

  protected measure(area: Size): Size {
    return area;
  }

  protected arrange(): void {
    if (this.overlay.hasChildNodes()) return;
    const part = (name: string, content: HTMLElement) =>
      h("section", { "data-part": name }, h("h2", {}, this.context.t(`arcade.plain.${name}`)), content);
    const parts = [part("state", this.state), part("actions", this.actions), part("events", this.events)];
    this.overlay.append(h("div", { class: "plain", tabindex: 0 }, parts));
  }

  show({ view, choices, events }: Update): void {
    setChildren(this.state, data(view));
    for (const event of events) this.events.prepend(h("li", {}, phrase(event)));
    while (this.events.children.length > MOST_EVENTS) this.events.lastElementChild?.remove();
    if (events.length > 0) this.context.announce(events.map(phrase).join(". "));
    this.offer(choices);
  }

  /** Buttons that stay the same are kept, so that a press and the focus survive an update. */
  private offer(choices: readonly unknown[]): void {
    const offered = JSON.stringify(choices);
    if (offered === this.offered) return;
    this.offered = offered;
    const focused = this.actions.contains(document.activeElement) ? document.activeElement?.textContent : undefined;
    const buttons = choices.map((action) => button(phrase(action), () => this.context.run.act(action)));
    setChildren(this.actions, buttons);
    if (focused !== undefined) (buttons.find(({ textContent }) => textContent === focused) ?? buttons[0])?.focus();
  }
}

export const plainGame: ArcadeGame = {
  wantsChoices: true,
  createView: (context) => new PlainView(context),
  help: ({ t, sheet }) => [
    h("p", {}, t("arcade.plain.help")),
    sheet !== null && [h("h3", {}, t("arcade.plain.numbers")), data(sheet)],
  ],
  ending: (view, { t }) => ({
    title: t("arcade.over"),
    body: h("div", { class: "plain-last", tabindex: 0 }, data(view)),
  }),
};
