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
credits: number,
/**
 * The jackpot tier that its prize is.
 */
jackpot?: string, };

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
 * Each reel's top strip index; none for bags.
 */
stops: Array<number>,
/**
 * The symbols, as `screen[reel][row]`. A reel is as high as was drawn for it.
 */
screen: Array<Array<string>>,
/**
 * The rows at the top of a tower that are shown but do not play.
 */
locked?: number, } | { "type": "held",
/**
 * The feature's id.
 */
feature: string,
/**
 * Where they will be.
 */
symbols: Array<Placed>,
/**
 * Whether that spin is an extra one, given by this feature.
 */
respin: boolean, } | { "type": "symbolsChanged",
/**
 * The feature's id.
 */
feature: string,
/**
 * The new symbols.
 */
symbols: Array<Placed>, } | { "type": "rowsUnlocked",
/**
 * The rows at the top that are still locked.
 */
locked: number, } | { "type": "multiplierChanged",
/**
 * What it is now.
 */
multiplier: number, } | { "type": "meterChanged",
/**
 * The feature's id.
 */
feature: string,
/**
 * What was collected.
 */
cells: Array<Cell>,
/**
 * How much that is.
 */
gained: number,
/**
 * The level now. That of a meter or a trail starts again at its size.
 */
value: number, } | { "type": "bonusStarted",
/**
 * The feature's id.
 */
feature: string,
/**
 * The symbols on the spin's first screen that started it; none if a prize did.
 */
cells: Array<Cell>, } | { "type": "wheelSpun",
/**
 * An index into its `segments`.
 */
segment: number, } | { "type": "ballDropped",
/**
 * For each row of pegs, whether it went right.
 */
path: Array<boolean>,
/**
 * An index into the `pockets`.
 */
pocket: number, } | { "type": "choiceOffered",
/**
 * The feature's id.
 */
feature: string,
/**
 * The closed positions of a pick, or the indices of the options of free games.
 */
options: Array<number>,
/**
 * Whether the player may stop instead.
 */
canCollect: boolean,
/**
 * For free games: the spins that an option's `spinsTimes` multiplies.
 */
spins?: number, } | { "type": "chosen",
/**
 * The feature's id.
 */
feature: string,
/**
 * The option.
 */
index: number,
/**
 * For a pick: what was there, as an index into its `tiles`.
 */
tile?: number, } | { "type": "prizeWon",
/**
 * The feature's id, or `mode` for what a bet mode buys.
 */
feature: string,
/**
 * The prize.
 */
prize: Prize, } | { "type": "bonusEnded",
/**
 * The feature's id.
 */
feature: string,
/**
 * For a pick: what each position held, as indices into its `tiles`.
 */
board?: Array<number>, } | { "type": "wildExpanded",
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
 * The scatters; none for a prize.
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
 * The index of the last spin of the reply before it, or 0.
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
retrigger: boolean,
/**
 * What the player chooses from as they start. Each replaces `multiplier` and `reelSet`.
 */
options?: Array<FreeOptionSheet>, } | { "type": "holdAndSpin",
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
fullGrid: number,
/**
 * The jackpot tiers among `values`.
 */
jackpots?: Array<string>,
/**
 * The tier that a full grid pays.
 */
fullGridJackpot?: string, } | { "type": "expandingReels",
/**
 * Each reel's lowest height.
 */
least: Array<number>, } | { "type": "tower",
/**
 * The rows that are open at first.
 */
rows: number,
/**
 * The rows that unlock at a time.
 */
step: number,
/**
 * Each copy unlocks; `null` if each screen with a win does.
 */
symbol: string | null,
/**
 * Whether rows stay unlocked from one spin of a round to the next.
 */
keep: boolean, } | { "type": "randomWilds",
/**
 * The wild.
 */
symbol: string,
/**
 * The fewest at a time.
 */
least: number,
/**
 * The most at a time.
 */
most: number,
/**
 * The spins that can get them.
 */
during: During, } | { "type": "stickyWilds",
/**
 * The wild.
 */
symbol: string, } | { "type": "walkingWilds",
/**
 * The wild.
 */
symbol: string,
/**
 * Whether it walks to the right.
 */
toRight: boolean, } | { "type": "respins",
/**
 * The symbol.
 */
symbol: string,
/**
 * How many give a respin.
 */
trigger: number,
/**
 * Whether another copy gives another respin.
 */
again: boolean, } | { "type": "mystery",
/**
 * The mystery symbol.
 */
symbol: string,
/**
 * What it can become.
 */
becomes: Array<string>, } | { "type": "symbolSwap",
/**
 * The symbols that change.
 */
from: Array<string>,
/**
 * What they can become.
 */
to: Array<string>,
/**
 * The spins that can have it.
 */
during: During, } | { "type": "symbolUpgrade",
/**
 * What is collected.
 */
symbol: string,
/**
 * The copies that make a level.
 */
every: number,
/**
 * At level `n`, the first `n` become the next one.
 */
ladder: Array<string>, } | { "type": "growingMultiplier",
/**
 * What makes it grow.
 */
on: GrowsOn,
/**
 * The symbol, if one does.
 */
symbol: string | null,
/**
 * What it grows by.
 */
step: number,
/**
 * Where it stops; `null` for nowhere.
 */
max: number | null, } | { "type": "wheel",
/**
 * `null` if only prizes start it.
 */
start: StartSheet | null,
/**
 * In order. They need not be equally likely.
 */
segments: Array<Prize>, } | { "type": "bonusBalls",
/**
 * `null` if only prizes start it.
 */
start: StartSheet | null,
/**
 * How many are dropped.
 */
balls: number,
/**
 * From the left. The board has one row of pegs fewer.
 */
pockets: Array<Prize>, } | { "type": "pick",
/**
 * `null` if only prizes start it.
 */
start: StartSheet | null,
/**
 * What the board is made of.
 */
tiles: Array<Tile>,
/**
 * The most tiles that are opened.
 */
picks: number | null,
/**
 * If set, the first prize to be opened this often is given, and no other.
 */
matches: number | null,
/**
 * Whether the player may stop after any tile.
 */
collect: boolean, } | { "type": "meter" } & MeterSheet | { "type": "trail" } & MeterSheet | { "type": "bigWinCelebration" } | { "type": "custom",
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
strips: Array<Array<number>>,
/**
 * Set if the strips are the contents of bags, from which each cell is drawn on its own.
 */
bag?: boolean, };

/**
 * A symbol that a feature puts in a cell.
 */
export type Placed = {
/**
 * Where it goes.
 */
cell: Cell,
/**
 * The symbol.
 */
symbol: string,
/**
 * Where it walks from.
 */
from?: Cell, };

/**
 * Credits, free spins, a bonus, or several of these. [`Round::give`](crate::Round::give) gives it.
 */
export type Prize = {
/**
 * Before the free-games multiplier.
 */
credits: number,
/**
 * The jackpot tier that those credits are.
 */
jackpot?: string,
/**
 * Free spins.
 */
spins?: number,
/**
 * The id of the bonus that it starts.
 */
bonus?: string, };

/**
 * A fixed prize with a name.
 */
export type Jackpot = {
/**
 * Its name in the file.
 */
name: string,
/**
 * What it pays.
 */
credits: number, };

/**
 * One kind of tile on a pick's board.
 */
export type Tile = {
/**
 * What it hides.
 */
prize: Prize,
/**
 * Its copies on the board.
 */
count: number,
/**
 * Whether it ends the pick.
 */
ends: boolean,
/**
 * Whether it ends the pick with nothing.
 */
busts: boolean, };

/**
 * A prize on a trail, or the one at the end of a meter.
 */
export type TrailStep = {
/**
 * The level that gives it.
 */
at: number,
/**
 * What it gives.
 */
prize: Prize, };

/**
 * The spins in which a feature works. A respin is of the same kind as the spin that gave it.
 */
export type During = "paid" | "free" | "always";

/**
 * What makes a multiplier grow.
 */
export type GrowsOn = "spin" | "win" | "symbol";

/**
 * The symbols that start a bonus.
 */
export type StartSheet = {
/**
 * The symbol.
 */
symbol: string,
/**
 * How many a spin's first screen must show.
 */
count: number, };

/**
 * One way to play free games.
 */
export type FreeOptionSheet = {
/**
 * It multiplies the spins that free games start with.
 */
spinsTimes: number,
/**
 * It applies to every win of a free spin.
 */
multiplier: number,
/**
 * The reel set of free spins.
 */
reelSet: string, };

/**
 * A meter or a trail.
 */
export type MeterSheet = {
/**
 * What is collected; `null` for winning cells.
 */
symbol: string | null,
/**
 * The level at which it starts again.
 */
size: number,
/**
 * Ascending; the last is at `size`.
 */
steps: Array<TrailStep>,
/**
 * The spins that collect.
 */
during: During, };

/**
 * A way to play a round at another price.
 */
export type ModeSheet = {
/**
 * Its name in a request.
 */
id: string,
/**
 * The name that players see.
 */
title: string,
/**
 * What a round costs, in credits. A stake still buys the sheet's `cost` of them.
 */
cost: number,
/**
 * The cap on a round's win, in credits.
 */
maxWin: number | null,
/**
 * Whether it buys a feature outright.
 */
bonusBuy: boolean,
/**
 * The reel set of its paid spin.
 */
reelSet: string,
/**
 * What it gives after the paid spin.
 */
prize?: Prize, };

/**
 * A player's answer to a [`Choice`].
 */
export type SlotAction = { "type": "pick",
/**
 * One of the choice's `options`.
 */
index: number, } | { "type": "collect" };

/**
 * A tile that the player has opened.
 */
export type Opened = {
/**
 * Its position on the board.
 */
index: number,
/**
 * An index into the pick's `tiles`.
 */
tile: number, };

/**
 * What a round waits for. It holds nothing hidden.
 */
export type Choice = {
/**
 * The feature that asks.
 */
feature: string,
/**
 * The closed positions of a pick, or the indices of the options of free games.
 */
options: Array<number>,
/**
 * Whether the player may stop instead.
 */
canCollect: boolean,
/**
 * For free games: the spins that an option's `spinsTimes` multiplies.
 */
spins?: number,
/**
 * For a pick: what is open.
 */
opened: Array<Opened>, };

/**
 * What a player may know of a round.
 */
export type SlotView = {
/**
 * The win so far.
 */
credits: number,
/**
 * Set while the round waits for the player.
 */
choice?: Choice, };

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
reelSets: Array<ReelSetSheet>,
/**
 * The fixed prizes that have names.
 */
jackpots?: Array<Jackpot>,
/**
 * The bet modes besides the ordinary one.
 */
modes?: Array<ModeSheet>, };
