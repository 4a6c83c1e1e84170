import type { Prize, SlotSheet } from "../../generated/slot";
import { type FeatureOf, featureOf } from "../../sheet/features";
import { jackpotName, prizeText, tileText } from "../../sheet/prize";
import { type Passage, present, type Wording, whenText } from "./wording";

type Bonus = FeatureOf<"wheel" | "pick" | "bonusBalls">;

/** Keeps a Latin name and its brackets together in right-to-left text. */
const isolated = (text: string) => `\u2068${text}\u2069`;

export function describeJackpots({ jackpots = [] }: SlotSheet, { t, prize }: Wording): Passage {
  const tiers = [...jackpots]
    .sort((a, b) => b.credits - a.credits)
    .map(({ name, credits }) => t("rules.jackpots.tier", { name: jackpotName({ t }, name), prize: prize(credits) }));
  return { title: t("rules.jackpots.title"), text: tiers.length > 0 ? [...tiers, t("rules.jackpots.fixed")] : [] };
}

export function describeMeter(meter: FeatureOf<"meter" | "trail">, sheet: SlotSheet, words: Wording): Passage {
  const { t } = words;
  const { type, symbol, steps, size, during } = meter;
  return {
    title: t(`feature.${type}.title`),
    symbol: symbol ?? undefined,
    text: present([
      symbol === null ? t("rules.meter.wins") : t("rules.meter.symbol", { symbol: words.symbol(symbol) }),
      whenText(words, during, sheet),
      ...steps.map(({ at, prize }) => t("rules.meter.step", { at, prize: prizeText(prize, words) })),
      t("rules.meter.kept", { size }),
    ]),
  };
}

export function describeBonus(bonus: Bonus, sheet: SlotSheet, words: Wording): Passage {
  const { t } = words;
  const { type, start } = bonus;
  return {
    title: t(`feature.${type}.title`),
    symbol: start?.symbol,
    text: present([
      start
        ? t("rules.bonus.start", { count: start.count, symbol: words.symbol(start.symbol) })
        : t("rules.bonus.prize"),
      ...howItPlays(bonus, words),
      multipliesFreeGames(sheet) && t("rules.bonus.multiplied"),
    ]),
  };
}

function multipliesFreeGames(sheet: SlotSheet): boolean {
  const freeGames = featureOf(sheet, "freeGames");
  if (!freeGames) return false;
  const kinds = freeGames.options?.length ? freeGames.options : [freeGames];
  return kinds.some(({ multiplier }) => multiplier > 1) || featureOf(sheet, "growingMultiplier") !== undefined;
}

function howItPlays(bonus: Bonus, words: Wording): (string | false)[] {
  const { t } = words;
  const oneOf = (prizes: readonly Prize[]) => {
    const texts = [...prizes].sort((a, b) => a.credits - b.credits).map((prize) => prizeText(prize, words));
    return words.list([...new Set(texts)], "disjunction");
  };
  if (bonus.type === "wheel") return [t("rules.wheel.text", { prizes: oneOf(bonus.segments) }), t("rules.wheel.odds")];
  if (bonus.type === "bonusBalls") {
    const { balls, pockets } = bonus;
    return [
      t("rules.bonusBalls.text", { balls, prizes: oneOf(pockets) }),
      pockets.length > 2 && t("rules.bonusBalls.odds"),
    ];
  }
  const { tiles, picks, matches, collect } = bonus;
  return [
    t("rules.pick.text", {
      count: tiles.reduce((sum, { count }) => sum + count, 0),
      tiles: words.list(tiles.map((tile) => isolated(`${tileText(tile, words)} (${words.number(tile.count)})`))),
    }),
    picks !== null && t("rules.pick.picks", { count: picks }),
    matches === null ? t("rules.pick.all") : t("rules.pick.matches", { count: matches }),
    tiles.some(({ ends, busts }) => ends && !busts) && t("rules.pick.ends"),
    tiles.some(({ busts }) => busts) && t("rules.pick.busts"),
    collect && t("rules.pick.collect"),
    t("rules.choice"),
  ];
}
