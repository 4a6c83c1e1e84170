// Generated from the Rust types of oddsmith-slots. Do not edit.

/**
 * A place on the screen: `[reel, row]`, from 0 at the top left.
 */
export type Cell = [number, number];

/**
 * What a win is paid for.
 */
export type WinKind = "line" | "combo" | "ways" | "cluster" | "count" | "scatter" | "feature";

/**
 * One paid win.
 */
export type PaidWin = {
/**
 * What it is paid for.
 */
kind: WinKind,
/**
 * The symbol that pays, if one does.
 */
symbol?: string,
/**
 * The feature that pays, for a win of the kind `feature`.
 */
feature?: string,
/**
 * The payline's index, from 0.
 */
line?: number,
/**
 * The length of the run, or the number of symbols.
 */
count: number,
/**
 * The number of paths, for a win of the kind `ways`.
 */
ways?: number,
/**
 * The cells that took part.
 */
cells: Array<Cell>,
/**
 * What those cells showed, with wilds expanded.
 */
symbols: Array<string>,
/**
 * Every multiplier that applied to the whole win. Ways' wilds multiply path by path, and are left out.
 */
multiplier: number,
/**
 * What was paid, after multipliers and the cap.
 */
credits: number, };

/**
 * A held symbol and its prize.
 */
export type Coin = {
/**
 * Where it sits.
 */
cell: Cell,
/**
 * Its prize before the free-games multiplier.
 */
credits: number, };

/**
 * One thing that happened in a round. The browser shows them in order.
 */
export type SlotEvent = { "type": "spin",
/**
 * 0 for the paid spin, then counting up.
 */
index: number,
/**
 * The reel set in use.
 */
reelSet: string,
/**
 * Each reel's top strip index.
 */
stops: Array<number>,
/**
 * The symbols, as `screen[reel][row]`.
 */
screen: Array<Array<string>>, } | { "type": "wildExpanded",
/**
 * Where the wild landed.
 */
cell: Cell,
/**
 * The wild.
 */
symbol: string, } | { "type": "wins",
/**
 * The wins.
 */
wins: Array<PaidWin>,
/**
 * Their sum.
 */
credits: number,
/**
 * The round's win so far.
 */
total: number, } | { "type": "cascade",
/**
 * The cells that left.
 */
removed: Array<Cell>,
/**
 * The screen afterwards.
 */
screen: Array<Array<string>>,
/**
 * The cascade multiplier of that screen.
 */
multiplier: number, } | { "type": "freeGamesAwarded",
/**
 * How many.
 */
spins: number,
/**
 * The scatters.
 */
cells: Array<Cell>,
/**
 * Whether free games were already running.
 */
retrigger: boolean, } | { "type": "freeGamesStarted",
/**
 * All the spins awarded so far.
 */
spins: number,
/**
 * It applies to every win until free games end.
 */
multiplier: number, } | { "type": "freeSpin",
/**
 * From 1.
 */
number: number,
/**
 * All the spins awarded so far.
 */
of: number, } | { "type": "freeGamesEnded",
/**
 * How many were played.
 */
spins: number,
/**
 * What they paid.
 */
credits: number, } | { "type": "holdStarted",
/**
 * The held symbol.
 */
symbol: string,
/**
 * The copies on the spin's first screen.
 */
coins: Array<Coin>,
/**
 * The respins left.
 */
respins: number, } | { "type": "respin",
/**
 * The new coins, if any.
 */
landed: Array<Coin>,
/**
 * The respins left afterwards.
 */
respins: number, } | { "type": "holdEnded",
/**
 * Whether every cell is held.
 */
fullGrid: boolean, } | { "type": "custom",
/**
 * The feature's id.
 */
feature: string,
/**
 * Whatever the feature sends.
 */
data: unknown, } | { "type": "maxWin",
/**
 * The cap.
 */
credits: number, } | { "type": "roundEnded",
/**
 * The whole win.
 */
credits: number, };

/**
 * An entry of a reply's `wins`, which lists every win of the reply's events.
 */
export type WinSummary = {
/**
 * The index of the spin that paid it.
 */
spin: number,
/**
 * What it is paid for.
 */
kind: WinKind,
/**
 * The payline's index, from 0.
 */
line: number | null,
/**
 * In money. The amounts add up to the round's payout.
 */
amount: number,
/**
 * The symbols that took part.
 */
symbols: Array<string>, };

/**
 * An entry of a reply's `features`.
 */
export type FeatureSummary = {
/**
 * The feature that started.
 */
id: string,
/**
 * The spins or respins that it started with.
 */
spins?: number,
/**
 * Its multiplier.
 */
multiplier?: number, };

/**
 * The fields that a slot adds to a server's reply.
 */
export type SlotSummary = {
/**
 * The stops of the first spin.
 */
stops: Array<number>,
/**
 * Every win.
 */
wins: Array<WinSummary>,
/**
 * Every feature that started.
 */
features: Array<FeatureSummary>, };

/**
 * One row of a table by count.
 */
export type CountRow = {
/**
 * The lowest count.
 */
min: number,
/**
 * The highest count; `null` for "or more".
 */
max: number | null,
/**
 * Credits, or spins.
 */
value: number, };

/**
 * Where a run on a line may start.
 */
export type Direction = "left" | "both" | "any";

/**
 * How several multiplying wilds in one win combine.
 */
export type WildMultipliers = "highest" | "product" | "sum";

/**
 * How a screen pays.
 */
export type MechanicSheet = { "type": "lines",
/**
 * A row for each reel.
 */
lines: Array<Array<number>>,
/**
 * Where runs may start.
 */
direction: Direction,
/**
 * Patterns that pay on a line.
 */
combos: Array<ComboSheet>, } | { "type": "ways" } | { "type": "clusters" } | { "type": "count" };

/**
 * A pattern that pays on a line.
 */
export type ComboSheet = {
/**
 * What each reel may show; `null` for anything.
 */
reels: Array<Array<string> | null>,
/**
 * In credits.
 */
pay: number,
/**
 * Whether the reels may be permuted.
 */
anyOrder: boolean,
/**
 * Whether wilds on the line multiply it.
 */
multiplied: boolean, };

/**
 * What a wild does.
 */
export type WildSheet = {
/**
 * 1 if it does not multiply.
 */
multiplier: number,
/**
 * Whether it fills its reel.
 */
expands: boolean,
/**
 * Every symbol that it does not stand for, scatters included.
 */
except: Array<string>, };

/**
 * One symbol.
 */
export type SymbolSheet = {
/**
 * Its name in events and themes.
 */
name: string,
/**
 * What it pays under the game's mechanic, in credits.
 */
pays: Array<CountRow>,
/**
 * Set for a wild.
 */
wild: WildSheet | null,
/**
 * Set for a scatter: what it pays anywhere on the screen, in credits.
 */
scatterPays: Array<CountRow> | null, };

/**
 * A feature's settings.
 */
export type FeatureSheet = { "type": "cascades",
/**
 * By screen; the last repeats.
 */
multipliers: Array<number>, } | { "type": "freeGames",
/**
 * The scatter.
 */
symbol: string,
/**
 * Spins by count.
 */
spins: Array<CountRow>,
/**
 * It applies to every win of a free spin.
 */
multiplier: number,
/**
 * The reel set of free spins.
 */
reelSet: string,
/**
 * Whether free spins can give more.
 */
retrigger: boolean, } | { "type": "holdAndSpin",
/**
 * The coin.
 */
symbol: string,
/**
 * How many start it.
 */
trigger: number,
/**
 * The respins at the start and after each landing.
 */
respins: number,
/**
 * The prizes a coin can have, in credits.
 */
values: Array<number>,
/**
 * The prize for a full grid, in credits.
 */
fullGrid: number, } | { "type": "bigWinCelebration" } | { "type": "custom",
/**
 * Its id in the file.
 */
id: string,
/**
 * Its rule, in a sentence for players.
 */
description: string, };

/**
 * The strips of a reel set, without their weights.
 */
export type ReelSetSheet = {
/**
 * Its name in `spin` events.
 */
id: string,
/**
 * One strip a reel, as indices into the sheet's `symbols`.
 */
strips: Array<Array<number>>, };

/**
 * A slot's public rules.
 */
export type SlotSheet = {
/**
 * The height of each reel.
 */
rows: Array<number>,
/**
 * The credits that a stake buys.
 */
cost: number,
/**
 * The symbols, in the file's order.
 */
symbols: Array<SymbolSheet>,
/**
 * How a screen pays.
 */
mechanic: MechanicSheet,
/**
 * How multiplying wilds combine.
 */
wildMultipliers: WildMultipliers,
/**
 * The features, in the file's order.
 */
features: Array<FeatureSheet>,
/**
 * The cap on a round's win, in credits.
 */
maxWin: number | null,
/**
 * The reel sets; the first is `base`.
 */
reelSets: Array<ReelSetSheet>, };
