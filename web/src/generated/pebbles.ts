// Generated from the Rust types of oddsmith-pebbles. Do not edit.

/**
 * A look that the browser can draw.
 */
export type Stone = "sand" | "clay" | "slate" | "moss" | "quartz" | "turquoise" | "agate" | "lapis" | "amethyst" | "garnet" | "sunstone";

/**
 * A kind of pebble.
 */
export type Tier = {
/**
 * Its colour and pattern, and its name in every language.
 */
stone: Stone,
/**
 * A name of your own, in place of the stone's.
 */
name?: string,
/**
 * Its size. Its weight is in proportion.
 */
radius: number, };

/**
 * The jar's measures.
 */
export type Jar = {
/**
 * From wall to wall.
 */
width: number,
/**
 * The height of the line above the floor. Pebbles are dropped from just above it.
 */
line: number, };

/**
 * The numbers that the browser draws the game from.
 */
export type PebblesSheet = {
/**
 * The jar.
 */
jar: Jar,
/**
 * From the smallest.
 */
tiers: Array<Tier>,
/**
 * What a merge pays, by the tier that it makes.
 */
ladder: Array<number>,
/**
 * How likely each of the lowest tiers is to be handed out.
 */
weights: Array<number>,
/**
 * The height of a held pebble's centre, in units.
 */
dropHeight: number,
/**
 * The least time from one drop to the next.
 */
waitTicks: number,
/**
 * How long a pebble may rest above the line.
 */
overflowTicks: number, };

/**
 * A pebble in the jar.
 */
export type Placed = {
/**
 * Counts up from 0 as pebbles are dropped and made.
 */
id: number,
/**
 * From 0.
 */
tier: number,
/**
 * Its centre, in sixteenths of a unit from the left wall.
 */
x: number,
/**
 * Its centre, in sixteenths of a unit above the floor.
 */
y: number,
/**
 * In 512ths of a turn, anticlockwise.
 */
angle: number,
/**
 * In 63rds of its tier's radius: a merge's pebble starts small, and grows as it finds room.
 */
size: number, };

/**
 * What a run has achieved.
 */
export type PebblesRecord = {
/**
 * The points of its merges.
 */
score: number,
/**
 * The pebbles dropped.
 */
drops: number,
/**
 * The merges made.
 */
merges: number,
/**
 * The highest tier that has been in the jar.
 */
bestTier: number,
/**
 * How many of the top tier were made.
 */
sunstones: number, };

/**
 * What a player has achieved over all runs. It changes nothing in a run.
 */
export type PebblesCollection = {
/**
 * The merges made.
 */
merges: number,
/**
 * The highest tier reached.
 */
bestTier: number,
/**
 * How many of the top tier were made.
 */
sunstones: number, };

/**
 * All that a player can see.
 */
export type PebblesView = {
/**
 * The present.
 */
tick: number,
/**
 * By ascending id.
 */
pebbles: Array<Placed>,
/**
 * The tier that the next drop lets go of.
 */
held: number,
/**
 * The tier after that.
 */
next: number,
/**
 * The first tick at which a drop is allowed.
 */
readyAt: number,
/**
 * The longest that any pebble has rested above the line, in ticks.
 */
overdue: number,
/**
 * Whether nothing moves.
 */
settled: boolean,
/**
 * Whether the run has ended.
 */
over: boolean,
/**
 * The run so far.
 */
record: PebblesRecord, };

/**
 * The moving part of a view, sent many times a second.
 */
export type PebblesFrame = {
/**
 * Eleven base64 digits a pebble. From the highest bit: 14 of its id, 16 of `x`, 4 of the tier, 17 of `y`, 9 of
 * the angle and 6 of the size.
 */
pile: string,
/**
 * As in the view.
 */
overdue: number, };

/**
 * Something that happened.
 */
export type PebblesEvent = { "type": "dropped",
/**
 * When.
 */
tick: number,
/**
 * Where it starts.
 */
pebble: Placed,
/**
 * The new preview's tier.
 */
next: number, } | { "type": "knocked",
/**
 * When.
 */
tick: number,
/**
 * Of the smaller pebble.
 */
tier: number,
/**
 * In units a second.
 */
speed: number, } | { "type": "merged",
/**
 * When.
 */
tick: number,
/**
 * The two, as they touched.
 */
from: [Placed, Placed],
/**
 * The one.
 */
made: Placed,
/**
 * What the merge paid.
 */
points: number, } | { "type": "overflowed",
/**
 * When.
 */
tick: number,
/**
 * The run's points.
 */
score: number, };

/**
 * A player's input.
 */
export type PebblesAction = { "type": "drop",
/**
 * Whole units from the left wall, up to the jar's width. The pebble is kept inside the walls.
 */
x: number, };
