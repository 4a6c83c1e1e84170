// How the page reads the game's numbers. It only labels what is on show: the server settles.
import type {
  NumbersAction,
  NumbersCarry,
  NumbersEvent,
  NumbersSheet,
  NumbersView,
  Receipt,
  Terms,
  Ticket,
  Verdict,
} from "../../generated/numbers";
import type { I18n } from "../../systems/i18n/I18n";

export interface Types {
  view: NumbersView;
  action: NumbersAction;
  event: NumbersEvent;
  sheet: NumbersSheet;
  carry: NumbersCarry;
  outcome: Receipt | null;
}

/** Each lane's key, by its place on the keyboard. */
export const LANE_KEYS = "ASDFGHJKL";

/** With its sign, which the left-to-right mark keeps in front in every language. */
export function signed(i18n: I18n, value: number): string {
  return `\u200e${value > 0 ? "+" : value < 0 ? "−" : ""}${i18n.number(Math.abs(value))}`;
}

/** The flips that a ticket has made by a tick, with the fraction of the next. */
export function flipsBy(ticket: Ticket, tick: number, sheet: NumbersSheet): number {
  return ticket.kind === "flipping" ? Math.max(0, tick - ticket.born) / sheet.tickets.flipEvery : 0;
}

export function valueAt(ticket: Ticket, tick: number, sheet: NumbersSheet): number {
  return Math.floor(flipsBy(ticket, tick, sheet)) % 2 === 1 ? -ticket.value : ticket.value;
}

export function verdictOf(bank: number, terms: Terms): Verdict {
  if (bank === 0) return "perfect";
  if (Math.abs(bank) <= terms.baselineMargin) return "near";
  return bank >= terms.minWithdrawal ? "withdrawn" : bank > 0 ? "confiscated" : "debt";
}

/** The values that the messages about the terms refer to. */
export function termValues(terms: Terms): Record<string, number | string> {
  return { ...terms, cut: terms.houseCutPercent / 100, tax: terms.taxPercent / 100 };
}
