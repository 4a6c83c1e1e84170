// Generated from the Rust types of oddsmith-equalizer. Do not edit.

/**
 * What a card does to the number of the side that plays it.
 */
export type Operation = "add" | "subtract" | "multiply" | "divide";

/**
 * A card. Its effects take hold as it is played.
 */
export type Card = {
/**
 * Its name in decks.
 */
id: string,
/**
 * The name that players see.
 */
name: string,
/**
 * Division drops the remainder.
 */
operation: Operation,
/**
 * The number that it works with.
 */
value: number,
/**
 * Damage to the other side at the end of each turn, for `burnTurns` turns.
 */
burn: number,
/**
 * Taken off this turn's hit.
 */
shield: number,
/**
 * Added to every hit for the rest of the fight.
 */
power: number,
/**
 * Cards to draw. Heroes only.
 */
draw: number,
/**
 * Whether another card may follow in the same round. Heroes only.
 */
again: boolean,
/**
 * Whether the enemy misses its next reply. Heroes only.
 */
stall: boolean,
/**
 * Whether the turn gains a round. Heroes only.
 */
overtime: boolean, };

/**
 * The rules of a fight.
 */
export type Duel = {
/**
 * The rounds of a turn.
 */
rounds: number,
/**
 * A fight that lasts this many turns is lost.
 */
turns: number,
/**
 * The cards that the hero draws each turn.
 */
hand: number,
/**
 * How many of them are sure to be of the hero's own operation.
 */
ownCards: number,
/**
 * What the hero deals to an enemy that is farther from the goal.
 */
hit: number,
/**
 * The share of its own distance that each side takes as chip damage, rounded down.
 */
chipPercent: number,
/**
 * What a side on the goal gets back.
 */
heal: number,
/**
 * How many turns a burn lasts.
 */
burnTurns: number, };

/**
 * What lies between the fights.
 */
export type Campaign = {
/**
 * The cards to choose a reward from.
 */
offers: number,
/**
 * The restarts that a campaign may use and still score.
 */
erasers: number,
/**
 * The score for a fight won, besides the hero's remaining health.
 */
winPoints: number,
/**
 * What using an eraser takes from the score.
 */
eraserPoints: number,
/**
 * The story before the hero is chosen.
 */
prologue: string,
/**
 * The story after the last fight.
 */
epilogue: string, };

/**
 * Someone the player can be.
 */
export type Hero = {
/**
 * The name of this hero's profile in the lab.
 */
id: string,
/**
 * The name that players see.
 */
name: string,
/**
 * A line of story.
 */
about: string,
/**
 * The hero's own. It also picks the picture.
 */
operation: Operation,
/**
 * At the start of every fight.
 */
health: number,
/**
 * The hero's number at the start of every turn.
 */
start: number,
/**
 * The first deck.
 */
deck: Array<string>,
/**
 * The cards that are given after the first win, the second, and so on.
 */
learns: Array<Array<string>>,
/**
 * What may be offered after a win, once the deck holds the card's operation.
 */
rewards: Array<string>, };

/**
 * Whole numbers, each as likely as the next.
 */
export type Range = {
/**
 * The least.
 */
min: number,
/**
 * The greatest.
 */
max: number, };

/**
 * The backdrop of a fight.
 */
export type Scene = "meadow" | "peaks" | "marsh" | "forest" | "ruins" | "lake" | "dunes" | "tower" | "void";

/**
 * What players are told an enemy is. Its other fields decide how it fights.
 */
export type Family = "integer" | "imaginary" | "irrational" | "quadratic";

/**
 * The picture of an enemy.
 */
export type Look = "owl" | "blob" | "bat" | "imp" | "stump" | "golem" | "fox" | "snail" | "serpent" | "hood";

/**
 * An enemy. Each turn it draws a fresh hand from its whole deck.
 */
export type Enemy = {
/**
 * The name of the lab's mode that plays this fight alone.
 */
id: string,
/**
 * The name that players see.
 */
name: string,
/**
 * What players are told it is.
 */
family: Family,
/**
 * Its picture.
 */
look: Look,
/**
 * At the start of the fight.
 */
health: number,
/**
 * What it deals to a hero who is farther from the goal.
 */
hit: number,
/**
 * Its number at the start of every turn.
 */
start: number,
/**
 * Its cards.
 */
deck: Array<string>,
/**
 * The cards that it draws each turn.
 */
hand: number,
/**
 * How many cards ahead it plans.
 */
foresight: number,
/**
 * Every so many turns it hides its intent and plays face down. 0 is never.
 */
stealth: number,
/**
 * The chance that it plays a card at random, in place of its intent.
 */
wildPercent: number,
/**
 * The health that it gets up with, once, when it is knocked out.
 */
endure: number,
/**
 * Added to its hit while it has half its health or less.
 */
fury: number, };

/**
 * One stop of the campaign.
 */
export type Fight = {
/**
 * Its name on the map.
 */
place: string,
/**
 * Its backdrop.
 */
scene: Scene,
/**
 * The story before it.
 */
before: string,
/**
 * The story once it is won.
 */
after: string,
/**
 * Where each turn's goal is drawn from.
 */
goals: Range,
/**
 * Who waits there.
 */
enemy: Enemy, };

/**
 * Which of the built-in explanations goes with a lesson.
 */
export type Topic = "closer" | "exact" | "overshoot" | "deny";

/**
 * How a lesson's turn must end for the lesson to be passed.
 */
export type Aim = "closer" | "exact";

/**
 * One scripted turn. Both numbers start at 1.
 */
export type Lesson = {
/**
 * What it explains.
 */
topic: Topic,
/**
 * What passes it.
 */
aim: Aim,
/**
 * The turn's goal.
 */
goal: number,
/**
 * The player's cards.
 */
hand: Array<string>,
/**
 * The cards that the teacher points at, in order.
 */
solution: Array<string>,
/**
 * The teacher's cards, in order.
 */
replies: Array<string>, };

/**
 * Scripted turns that teach the game.
 */
export type Tutorial = {
/**
 * The teacher's name.
 */
name: string,
/**
 * What both sides have at the start of each lesson, out of twice as much.
 */
health: number,
/**
 * In order.
 */
lessons: Array<Lesson>, };

/**
 * A deck names a card by its id, or writes a plain one as "+7", "-7", "x7" or "/7".
 */
export type File = {
/**
 * The rules of a fight.
 */
duel: Duel,
/**
 * What lies between the fights.
 */
campaign: Campaign,
/**
 * The cards that have a name or an effect.
 */
cards: Array<Card>,
/**
 * Who the player can be.
 */
heroes: Array<Hero>,
/**
 * The campaign, in order. The last enemy is the boss.
 */
fights: Array<Fight>,
/**
 * Scripted turns that teach the game.
 */
tutorial: Tutorial | null, };

/**
 * What the game waits for.
 */
export type Phase = "heroes" | "map" | "card" | "reply" | "reward" | "defeat" | "won" | "lost";

/**
 * One of the two in a fight.
 */
export type Side = "hero" | "enemy";

/**
 * What the enemy means to do in its next reply.
 */
export type Intent = { "type": "rest" } | { "type": "play",
/**
 * The card.
 */
card: number,
/**
 * Its number afterwards.
 */
result: number, } | { "type": "hidden" };

/**
 * One side of a fight.
 */
export type Fighter = {
/**
 * At 0 it is out.
 */
health: number,
/**
 * Healing stops here.
 */
fullHealth: number,
/**
 * Its number. For an enemy in stealth, the last that was seen.
 */
number: number,
/**
 * What its hit deals, with all its power and fury.
 */
hit: number,
/**
 * Taken off a hit on it in this turn.
 */
shield: number,
/**
 * What burns will take at the end of this turn and the next ones.
 */
burns: [number, number, number, number],
/**
 * The cards that it has played in this turn.
 */
played: number, };

/**
 * All that the player may know. A card is its place in the sheet's `cards`.
 */
export type View = {
/**
 * What the game waits for.
 */
phase: Phase,
/**
 * The hero's place in the file.
 */
heroIndex: number,
/**
 * The place in the file of the present fight, or on the map of the next.
 */
fight: number,
/**
 * Set during the tutorial.
 */
lesson: number | null,
/**
 * How often this lesson has been missed.
 */
misses: number,
/**
 * How often the tutorial has been begun.
 */
tutorials: number,
/**
 * From 1.
 */
turn: number,
/**
 * From 1.
 */
round: number,
/**
 * The rounds of this turn.
 */
rounds: number,
/**
 * The number that both sides aim at.
 */
goal: number,
/**
 * The player's side.
 */
hero: Fighter,
/**
 * The other side.
 */
enemy: Fighter,
/**
 * The enemy's next reply.
 */
intent: Intent,
/**
 * Whether the enemy is in stealth for this turn.
 */
veiled: boolean,
/**
 * The replies that the enemy will miss.
 */
stalls: number,
/**
 * Whether the enemy has used its one recovery.
 */
endured: boolean,
/**
 * Whether the enemy's hit holds its fury.
 */
furious: boolean,
/**
 * The hero's cards.
 */
hand: Array<number>,
/**
 * The number that each of them would give.
 */
previews: Array<number>,
/**
 * The cards left to draw. Their order means nothing: each draw is made at random.
 */
drawPile: Array<number>,
/**
 * The cards that are shuffled back when the draw pile runs out.
 */
discardPile: Array<number>,
/**
 * The rewards to choose from.
 */
offer: Array<number>,
/**
 * The restarts so far. Once they outnumber the erasers, `wins` and `score` stand still.
 */
restarts: number,
/**
 * The fights won.
 */
wins: number,
/**
 * The points for those, less the erasers used.
 */
score: number,
/**
 * Whether the run is one fight, with no restart.
 */
single: boolean,
/**
 * The most fights that each hero has won in earlier campaigns.
 */
best: [number, number, number, number], };

/**
 * A player's input. A card or a hero is its place in the sheet.
 */
export type Action = { "type": "choose", hero: number, } | { "type": "learn" } | { "type": "fight" } | { "type": "play", card: number, } | { "type": "pass" } | { "type": "endTurn" } | { "type": "take", card: number, } | { "type": "skip" } | { "type": "restart" } | { "type": "retire" };

/**
 * Something that happened. `health` is what `side` has afterwards.
 */
export type Event = { "type": "heroChosen", hero: number, } | { "type": "fightBegan", fight: number, again: boolean, } | { "type": "lessonBegan", lesson: number, again: boolean, } | { "type": "tutorialEnded", finished: boolean, } | { "type": "reshuffled" } | { "type": "turnBegan", turn: number, goal: number, hand: Array<number>, veiled: boolean, } | { "type": "roundBegan", round: number, intent: Intent, } | { "type": "played", side: Side, card: number, from: number, to: number, swerved: boolean, } | { "type": "playedHidden" } | { "type": "affected", side: Side, burn: number, shield: number, power: number, hero: Fighter, enemy: Fighter, } | { "type": "drew", card: number, } | { "type": "rested", stalled: boolean, } | { "type": "turnEnded", heroDistance: number, enemyDistance: number, enemyNumber: number, denied: boolean, } | { "type": "hit", side: Side, amount: number, blocked: number, health: number, } | { "type": "tied" } | { "type": "chipped", side: Side, distance: number, amount: number, health: number, } | { "type": "healed", side: Side, amount: number, health: number, } | { "type": "burned", side: Side, amount: number, health: number, } | { "type": "endured", health: number, } | { "type": "fightWon", points: number, } | { "type": "fightLost", outOfTurns: boolean, } | { "type": "learned", cards: Array<number>, } | { "type": "took", card: number | null, } | { "type": "campaignEnded", won: boolean, };

/**
 * What outlives a campaign.
 */
export type Carry = {
/**
 * The most fights that each hero has won in one campaign.
 */
best: [number, number, number, number], };
