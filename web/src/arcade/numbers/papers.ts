// The game's paperwork: its terms, its help and the receipt.
import type { NumbersView, Receipt, Verdict } from "../../generated/numbers";
import { type Child, h } from "../../ui/dom";
import type { ArcadeContext } from "../contract";
import { LANE_KEYS, signed, type Types, termValues } from "./terms";

type Context = ArcadeContext<Types>;
type Line = readonly [label: string, answer: string, style?: "sum" | "loss" | "gain"];

const VERDICTS: readonly Verdict[] = ["perfect", "near", "withdrawn", "confiscated", "debt"];

export function termsList({ t, sheet }: Context): HTMLElement {
  const values = termValues(sheet.settlement);
  const row = (verdict: Verdict) =>
    h(
      "div",
      { "data-verdict": verdict },
      h("dt", {}, t(`numbers.if.${verdict}`, values)),
      h("dd", {}, t(`numbers.then.${verdict}`, values)),
    );
  return h("dl", { class: "numbers-terms" }, VERDICTS.map(row));
}

export function help(context: Context): Child {
  const { t, i18n, sheet } = context;
  const { clock, tickets } = sheet;
  const seconds = (ticks: number) => ticks / clock.ticksPerSecond;
  const sample = (kind: string, value: number, text: string) =>
    h(
      "li",
      {},
      h("bdi", { class: "numbers-sample", "data-kind": kind, "aria-hidden": "true" }, signed(i18n, value)),
      h("p", {}, text),
    );
  return [
    h("p", {}, t("numbers.help.goal", { seconds: seconds(clock.run) })),
    h(
      "ul",
      { class: "numbers-samples" },
      sample("plus", tickets.max, t("numbers.help.plus")),
      sample("minus", -tickets.max, t("numbers.help.minus")),
      tickets.flippingPercent > 0 && sample("flipping", tickets.min, t("numbers.help.flipping")),
      tickets.markedPercent > 0 &&
        sample("marked", -tickets.min, t("numbers.help.marked", { seconds: seconds(tickets.unmarkedLast) })),
    ),
    h("p", {}, t("numbers.help.keys", { keys: [...LANE_KEYS.slice(0, tickets.lanes)].join("\u00a0") })),
    h("h3", {}, t("numbers.terms")),
    termsList(context),
  ];
}

/** The questions of the settlement in their order, up to the one that decided it. */
export function settlementLines({ verdict, bank, entropy, house, tax }: Receipt, { t, i18n, sheet }: Context): Line[] {
  const terms = sheet.settlement;
  const label = (name: string) => t(`numbers.receipt.${name}`, termValues(terms));
  const ask = (name: string, isSo: boolean): Line => [label(name), t(isSo ? "numbers.yes" : "numbers.no")];
  const loss = (name: string, amount: number): Line => [label(name), signed(i18n, -amount), "loss"];
  const lines = [ask("baseline", verdict === "perfect")];
  if (verdict !== "perfect") lines.push(ask("margin", verdict === "near"));
  if (verdict === "perfect" || verdict === "near") return [...lines, [label("entropy"), signed(i18n, entropy), "gain"]];
  lines.push(ask("withdrawal", verdict === "withdrawn"));
  if (verdict !== "withdrawn") {
    const isDebt = verdict === "debt";
    return [...lines, ask("positive", !isDebt), isDebt ? loss("debt", -bank) : loss("confiscated", house)];
  }
  const isTaxed = bank - house > terms.taxThreshold;
  return [...lines, loss("cut", house), ask("taxable", isTaxed), ...(isTaxed ? [loss("tax", tax)] : [])];
}

export function receiptPaper({ opening }: NumbersView, receipt: Receipt, context: Context): HTMLElement {
  const { t, i18n, play } = context;
  const lines: Line[] = [
    [t("numbers.receipt.opening"), signed(i18n, opening)],
    [t("numbers.receipt.tickets"), signed(i18n, receipt.bank - opening)],
    [t("numbers.receipt.closing"), signed(i18n, receipt.bank), "sum"],
    ...settlementLines(receipt, context),
    [t("numbers.receipt.kept"), i18n.number(receipt.kept), "sum"],
  ];
  const printed = (order: number, cue: string) => ({
    style: `--order: ${order}`,
    onanimationstart: () => void play(cue),
  });
  const row = ([label, answer, style]: Line, order: number) =>
    h("div", { class: style, ...printed(order, "print") }, h("dt", {}, label), h("dd", {}, h("bdi", {}, answer)));
  return h(
    "div",
    { class: "numbers-receipt", "data-testid": "receipt", "data-verdict": receipt.verdict },
    h("h3", {}, t("numbers.receipt.title")),
    h("dl", {}, lines.map(row)),
    h("p", printed(lines.length + 1, "stamp"), t(`numbers.stamp.${receipt.verdict}`)),
  );
}
