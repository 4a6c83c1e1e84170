// Generated from the Rust types of oddsmith-numbers. Do not edit.

/**
 * Every number of a game. The browser gets it as the game's sheet.
 */
export type NumbersSheet = {
/**
 * The clock.
 */
clock: Clock,
/**
 * How far from 0 the bank opens, on either side with equal chance.
 */
opening: Opening,
/**
 * What falls.
 */
tickets: Tickets,
/**
 * What the bank is worth at the end.
 */
settlement: Terms, };

/**
 * The clock of a run.
 */
export type Clock = {
/**
 * Every other time in the file is a number of these ticks.
 */
ticksPerSecond: number,
/**
 * The length of a run.
 */
run: number,
/**
 * How long a click may take to reach the server. It is judged by what the player saw.
 */
lag: number, };

/**
 * The distance of the opening bank from 0.
 */
export type Opening = {
/**
 * The least.
 */
min: number,
/**
 * The most.
 */
max: number, };

/**
 * The falling tickets.
 */
export type Tickets = {
/**
 * The least that one is worth, either way.
 */
min: number,
/**
 * The most that one is worth, either way.
 */
max: number,
/**
 * The time between two.
 */
every: number,
/**
 * The time that one takes to land.
 */
fall: number,
/**
 * Each lane has a key, and holds one ticket at a time.
 */
lanes: number,
/**
 * The share of unmarked tickets whose polarity flips.
 */
flippingPercent: number,
/**
 * The time between two flips.
 */
flipEvery: number,
/**
 * The share of tickets that are marked: they are charged on landing unless a click has charged them.
 */
markedPercent: number,
/**
 * No marked ticket lands in this last part of a run.
 */
unmarkedLast: number, };

/**
 * The terms of the settlement, in the order in which they are tried.
 */
export type Terms = {
/**
 * Earned by a bank of 0.
 */
perfectEntropy: number,
/**
 * A bank this close to 0, on either side, is near.
 */
baselineMargin: number,
/**
 * Earned by a near bank.
 */
nearEntropy: number,
/**
 * The house keeps all of a positive bank below this.
 */
minWithdrawal: number,
/**
 * The house's share of a withdrawal.
 */
houseCutPercent: number,
/**
 * What is left after the cut is taxed if it is above this.
 */
taxThreshold: number,
/**
 * The tax rate.
 */
taxPercent: number,
/**
 * What the rate applies to.
 */
taxOn: TaxBase, };

/**
 * What is taxed.
 */
export type TaxBase = "whole" | "excess";

/**
 * The branch of the settlement that a bank takes.
 */
export type Verdict = "perfect" | "near" | "withdrawn" | "confiscated" | "debt";

/**
 * A settled run. Of a withdrawn or confiscated bank, `house`, `tax` and `kept` add up to `bank`.
 */
export type Receipt = {
/**
 * The closing bank.
 */
bank: number,
/**
 * The branch taken.
 */
verdict: Verdict,
/**
 * The entropy earned.
 */
entropy: number,
/**
 * The points that the house took.
 */
house: number,
/**
 * The points taken as tax.
 */
tax: number,
/**
 * The points that the player keeps.
 */
kept: number, };

/**
 * How a ticket behaves.
 */
export type TicketKind = "plain" | "flipping" | "marked";

/**
 * A falling ticket.
 */
export type Ticket = {
/**
 * From 0, in order of birth.
 */
id: number,
/**
 * From 0.
 */
lane: number,
/**
 * Its value at birth.
 */
value: number,
/**
 * The tick at which it began to fall.
 */
born: number,
/**
 * How it behaves.
 */
kind: TicketKind, };

/**
 * A click.
 */
export type NumbersAction = {
/**
 * The ticket's id.
 */
ticket: number,
/**
 * The tick that the player saw. It decides the polarity.
 */
tick: number, };

/**
 * What a player has gathered over all runs.
 */
export type NumbersCarry = {
/**
 * The entropy earned.
 */
entropy: number,
/**
 * The points kept.
 */
points: number,
/**
 * The runs that ended in debt.
 */
debts: number, };

/**
 * What the player sees.
 */
export type NumbersView = {
/**
 * The present.
 */
tick: number,
/**
 * The bank at the start.
 */
opening: number,
/**
 * The bank now.
 */
bank: number,
/**
 * The tickets in the air, oldest first.
 */
tickets: Array<Ticket>,
/**
 * Set once the run is settled.
 */
receipt: Receipt | null, };

/**
 * Something that happened.
 */
export type NumbersEvent = { "type": "opened",
/**
 * The opening bank.
 */
bank: number, } | { "type": "spawned",
/**
 * The ticket.
 */
ticket: Ticket, } | { "type": "taken",
/**
 * Its id.
 */
ticket: number,
/**
 * What it added.
 */
value: number,
/**
 * The bank after it.
 */
bank: number, } | { "type": "charged",
/**
 * Its id.
 */
ticket: number,
/**
 * What it added.
 */
value: number,
/**
 * The bank after it.
 */
bank: number, } | { "type": "settled",
/**
 * What it was worth.
 */
receipt: Receipt, };
