// The page of a kind that has no view of its own. It is made from the JSON alone.

import type { Size } from "../../core/Layout";
import { isRecord } from "../../systems/storage";
import { button, type Child, h, setChildren, setText } from "../../ui/dom";
import { ArcadeView } from "../ArcadeView";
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
  private choices: readonly unknown[] = [];

  protected measure(area: Size): Size {
    return area;
  }

  protected arrange(): void {
    if (this.overlay.hasChildNodes()) return;
    const part = (name: string, content: HTMLElement) =>
      h(
        "section",
        { "data-part": name, tabindex: name === "state" ? 0 : undefined },
        h("h2", {}, this.context.t(`arcade.plain.${name}`)),
        content,
      );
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

  /** Buttons are relabelled in place, so that a press and the focus survive choices that change on every tick. */
  private offer(choices: readonly unknown[]): void {
    const { actions } = this;
    const hadFocus = actions.contains(document.activeElement);
    const focused = hadFocus && document.activeElement?.textContent;
    this.choices = choices;
    for (const [place, action] of choices.entries()) {
      const act = () => this.context.run.act(this.choices[place]);
      const slot = actions.children[place] ?? actions.appendChild(button("", act));
      setText(slot, phrase(action));
    }
    while (actions.children.length > choices.length) actions.lastElementChild?.remove();
    if (!hadFocus) return;
    const buttons = [...actions.querySelectorAll("button")];
    const kept = buttons.find((slot) => slot === document.activeElement);
    (buttons.find(({ textContent }) => textContent === focused) ?? kept ?? buttons[0])?.focus();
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
