// Generated from the Rust types of oddsmith-chests. Do not edit.

/**
 * An exact whole number from 0 to 10^36, written as decimal digits. Arithmetic stops at either end.
 */
export type Amount = string;

/**
 * Bought with coins, and lost at a rebirth.
 */
export type Upgrade = "damage" | "chestsPerTap" | "returnSpeed" | "critChance" | "critBonus" | "oneShot";

export type Upgrades<T> = {
/**
 * The damage of a hit.
 */
damage: T,
/**
 * The chests that a tap on the button brings.
 */
chestsPerTap: T,
/**
 * How fast the button returns, in percent.
 */
returnSpeed: T,
/**
 * The chance of a crit, in thousandths.
 */
critChance: T,
/**
 * The damage that a crit adds.
 */
critBonus: T,
/**
 * The chance of a one-shot, in thousandths.
 */
oneShot: T, };

/**
 * Learned with stars or gems, and kept for ever.
 */
export type Skill = "fortune" | "might" | "shockwave" | "fury" | "luck" | "storeroom" | "magnet" | "appraiser" | "hourglass" | "prospector";

export type Skills<T> = {
/**
 * Percent more coins.
 */
fortune: T,
/**
 * Percent more damage and crit bonus.
 */
might: T,
/**
 * The percent of a hit that every other chest takes too.
 */
shockwave: T,
/**
 * Percent longer Frenzy.
 */
fury: T,
/**
 * Percent more chance of each chest effect.
 */
luck: T,
/**
 * More live chests.
 */
storeroom: T,
/**
 * The percent of drops that are picked up unaided.
 */
magnet: T,
/**
 * Percent more coins for items.
 */
appraiser: T,
/**
 * Percent longer effectors.
 */
hourglass: T,
/**
 * Percent more chance of a gem.
 */
prospector: T, };

/**
 * A multiplier that runs for a while once its offer is taken.
 */
export type Effector = "money" | "damage" | "chests";

export type Effectors<T> = {
/**
 * Multiplies coins as they are granted.
 */
money: T,
/**
 * Multiplies the damage of a hit.
 */
damage: T,
/**
 * Multiplies the chests that a tap brings.
 */
chests: T, };

/**
 * What may set a chest apart. Each is rolled on its own.
 */
export type Effect = "gilded" | "armored" | "powder" | "jeweled";

export type Effects<T> = {
/**
 * Shines, and is meant to be worth more.
 */
gilded: T,
/**
 * Wears plates, and is meant to be tougher.
 */
armored: T,
/**
 * Has a fuse, and is meant to blow up.
 */
powder: T,
/**
 * Always drops a gem.
 */
jeweled: T, };

/**
 * What a chest may drop.
 */
export type Loot = "gem" | "pouch" | "ring" | "goblet" | "crown";

export type Loots<T> = {
/**
 * One gem.
 */
gem: T,
/**
 * A pouch of coins.
 */
pouch: T,
/**
 * A ring.
 */
ring: T,
/**
 * A goblet.
 */
goblet: T,
/**
 * A crown.
 */
crown: T, };

/**
 * What a price is paid in.
 */
export type Currency = "coins" | "gems" | "stars";

/**
 * A point of the field: one of its spots, and how far across and down that spot, in hundredths.
 */
export type Place = { spot: number, x: number, y: number, };

/**
 * A live chest.
 */
export type Chest = { id: number,
/**
 * From 0.
 */
tier: number, place: Place, effects: Effects<boolean>, health: Amount, fullHealth: Amount,
/**
 * The coins that it pays, before fortune and the money effector.
 */
value: Amount, };

/**
 * An item or a gem that waits to be picked up.
 */
export type Pickup = {
/**
 * Its chest's.
 */
id: number, loot: Loot, place: Place,
/**
 * The coins that it pays, before fortune and the money effector.
 */
value: Amount, until: number, };

/**
 * An effector on offer.
 */
export type Offer = { effector: Effector, until: number, };

/**
 * What the player sees and owns. Its times count the ticks played since the very first.
 */
export type World = { now: number, coins: Amount, gems: Amount, stars: Amount,
/**
 * All coins ever earned.
 */
lifetime: Amount,
/**
 * All stars ever paid, spent or not.
 */
starsPaid: Amount, rebirths: number, upgrades: Upgrades<number>, skills: Skills<number>, chests: Array<Chest>,
/**
 * Oldest first.
 */
drops: Array<Pickup>,
/**
 * When the button will have returned, if it is busy.
 */
buttonUntil: number | null, offer: Offer | null, nextOfferAt: number,
/**
 * When each running effector ends.
 */
effectors: Effectors<number | null>, frenzyUntil: number | null,
/**
 * The broken chests that count towards the next Frenzy.
 */
frenzyChests: number, };

/**
 * Lifetime counts.
 */
export type Career = { chestsBroken: number, frenzies: number,
/**
 * Of upgrades.
 */
purchases: number, lastPurchaseAt: number, longestWait: number, bestTier: number, wasRebirthAdvised: boolean, firstRebirthAt: number | null, firstRunEarnings: Amount,
/**
 * When the player had earned that much again.
 */
caughtUpAt: number | null, };

/**
 * The whole game, as it is handed from one segment to the next.
 */
export type Save = { format: number, world: World, nextId: number,
/**
 * When each tap of the last second stops counting against the cap. Oldest first.
 */
taps: Array<number>, record: Career, };

/**
 * A level that can be bought.
 */
export type Level = { value: Amount, price: Amount, };

/**
 * An upgrade or a skill as it stands.
 */
export type Ware = { value: Amount,
/**
 * The next level. There is none at the top.
 */
next: Level | null, };

/**
 * All that follows from the levels that the player has bought.
 */
export type Shop = { upgrades: Upgrades<Ware>, skills: Skills<Ware>,
/**
 * The highest tier reached.
 */
tier: number,
/**
 * The damage that reaches the next tier, if there is one.
 */
nextTierDamage: Amount | null, maxChests: number, returnTicks: number, frenzyTicks: number, effectorTicks: Effectors<number>, };

/**
 * What a rebirth would bring now.
 */
export type Prestige = { stars: Amount,
/**
 * The lifetime earnings at which it brings one more.
 */
nextAt: Amount,
/**
 * The stars from which the game recommends it.
 */
advisedStars: Amount, };

/**
 * What the player sees. The game hides nothing but its coming draws.
 */
export type ChestsView = { world: World, shop: Shop, prestige: Prestige,
/**
 * When the cap on taps allows the next one. It may have passed.
 */
nextTapAt: number, };

/**
 * A player's input.
 */
export type ChestsAction = { "type": "press" } | { "type": "hit", chest: number, } | { "type": "collect", drop: number, } | { "type": "claim" } | { "type": "buy", upgrade: Upgrade, } | { "type": "learn", skill: Skill, } | { "type": "rebirth" };

/**
 * How a hit landed.
 */
export type Blow = "plain" | "crit" | "oneShot";

/**
 * Something that happened.
 */
export type ChestsEvent = { "type": "pressed", chests: number, } | { "type": "spawned", chest: number, tier: number, spot: number, } | { "type": "returned" } | { "type": "hit", chest: number, blow: Blow, damage: Amount, } | { "type": "shockwave", chest: number, damage: Amount, } | { "type": "broke", chest: number, coins: Amount, loot: Loot, } | { "type": "blast", chest: number, damage: Amount, } | { "type": "collected", drop: number, loot: Loot, coins: Amount, byMagnet: boolean, } | { "type": "dropLost", drop: number, } | { "type": "offered", effector: Effector, } | { "type": "offerLost" } | { "type": "effectorStarted", effector: Effector, } | { "type": "effectorEnded", effector: Effector, } | { "type": "frenzyStarted" } | { "type": "frenzyEnded" } | { "type": "bought", upgrade: Upgrade, level: number, price: Amount, } | { "type": "learned", skill: Skill, level: number, price: Amount, } | { "type": "tierReached", tier: number, } | { "type": "reborn", stars: Amount, };

/**
 * What an effect does to a chest.
 */
export type EffectRule = {
/**
 * In thousandths.
 */
chance: number,
/**
 * Scales the chest's health.
 */
healthPercent: number,
/**
 * Scales the chest's value.
 */
valuePercent: number,
/**
 * The percent of its full health that every other chest takes as it breaks.
 */
blastPercent: number, };

/**
 * One effector.
 */
export type EffectorRule = {
/**
 * How often it is offered, against the others.
 */
weight: number,
/**
 * Its multiplier: 200 doubles.
 */
percent: number,
/**
 * How long it runs. Taking it again starts this time afresh.
 */
durationMs: number, };

/**
 * One kind of drop.
 */
export type LootRule = {
/**
 * How often it drops, against the others.
 */
weight: number,
/**
 * The coins that it pays, as a percent of its chest's value.
 */
valuePercent: number, };

/**
 * A skill's place in the tree.
 */
export type Branch = { requires: Skill | null, currency: Currency, levels: number, };

/**
 * The numbers that the browser draws with and explains.
 */
export type ChestsSheet = { spots: number, pressTicks: number, tapsPerSecond: number, oneShotAbovePercent: number, effects: Effects<EffectRule>, loot: Loots<LootRule>, offerTicks: number, effectors: Effectors<EffectorRule>, frenzyChests: number, skills: Skills<Branch>, };
