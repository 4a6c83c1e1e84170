import { h, setText } from "../../ui/dom";
import type { ViewContext } from "../contract";
import type { Plan } from "./look";
import { termsList } from "./papers";
import { signed, type Types, termValues, verdictOf } from "./terms";

const LEDGER_LINES = 14;

/** The words around the eye and, where there is room, the terms and a ledger beside the field. */
export class Readouts {
  readonly element = h("div", { class: "numbers" });
  private readonly seconds = h("b", { role: "timer" });
  private readonly due = h("b", { dir: "ltr" });
  private readonly verdict = h("p", { class: "numbers-verdict" });
  private readonly closed = h("p", { class: "numbers-closed", hidden: true });
  private readonly hint = h("p", { class: "numbers-hint" });
  private readonly ledger = h("ol");
  private readonly terms: HTMLElement;

  constructor(private readonly context: ViewContext<Types>) {
    const { t, sheet } = context;
    const meter = (label: string, value: HTMLElement) =>
      h("p", { class: "numbers-meter" }, h("span", {}, t(label)), value);
    const due = meter("numbers.due", this.due);
    due.style.visibility = sheet.tickets.markedPercent > 0 ? "" : "hidden";
    this.terms = termsList(context);
    this.hint.textContent = t("numbers.hint");
    this.hint.hidden = context.run.isReplay;
    this.closed.textContent = t("numbers.closed");
    this.element.append(
      h("div", { class: "numbers-console" }, meter("numbers.time", this.seconds), due, this.verdict),
      h("section", { class: "numbers-side" }, h("h2", {}, t("numbers.terms")), this.terms),
      h("section", { class: "numbers-side numbers-ledger" }, h("h2", {}, t("numbers.ledger")), this.ledger),
      this.closed,
      this.hint,
    );
  }

  arrange({ eye, field, shape }: Plan): void {
    const places = {
      "eye-x": eye.x,
      "eye-y": eye.y,
      "field-x": field.x,
      "field-width": field.width,
      "field-height": field.height,
    };
    for (const [name, value] of Object.entries(places)) this.element.style.setProperty(`--${name}`, `${value}px`);
    this.element.dataset.shape = shape;
  }

  show(bank: number, due: number, secondsLeft: number): void {
    const { t, i18n, sheet } = this.context;
    setText(this.seconds, i18n.number(Math.ceil(secondsLeft)));
    setText(this.due, signed(i18n, due));
    this.closed.hidden = secondsLeft > 0;
    if (!this.closed.hidden) this.hint.hidden = true;
    const verdict = verdictOf(bank, sheet.settlement);
    if (this.verdict.dataset.verdict === verdict) return;
    this.verdict.dataset.verdict = verdict;
    this.verdict.textContent = t(`numbers.outlook.${verdict}`, termValues(sheet.settlement));
    for (const row of this.terms.children) row.classList.toggle("current", row.matches(`[data-verdict=${verdict}]`));
  }

  enter(kind: "opening" | "taken" | "charged" | "carried", value: number | undefined, bank: number): void {
    const { t, i18n } = this.context;
    if (kind === "taken" || kind === "carried") this.hint.hidden = true;
    const figure = (amount?: number) => h("bdi", {}, amount !== undefined && signed(i18n, amount));
    this.ledger.append(
      h("li", { "data-kind": kind }, h("span", {}, t(`numbers.entry.${kind}`)), figure(value), figure(bank)),
    );
    if (this.ledger.children.length > LEDGER_LINES) this.ledger.firstElementChild?.remove();
  }
}
