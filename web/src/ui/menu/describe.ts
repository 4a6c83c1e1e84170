import type { FeatureSheet, SlotSheet, SymbolSheet } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { jackpotName, messageOr } from "../../sheet/prize";
import { describeBonus, describeJackpots, describeMeter } from "./describePrizes";
import { describeReelFeature, describeReels } from "./describeReels";
import { countText, type Passage, present, type Wording } from "./wording";

export function describeMechanic(sheet: SlotSheet, { t }: Wording): Passage {
  const { mechanic, rows } = sheet;
  switch (mechanic.type) {
    case "lines":
      return {
        title: t("rules.lines.title", { count: mechanic.lines.length }),
        text: present([
          t(`rules.lines.${mechanic.direction}`),
          t("rules.lines.best"),
          mechanic.combos.length > 0 && t("rules.lines.combos"),
        ]),
      };
    case "ways": {
      const ways = rows.reduce((product, height) => product * height, 1);
      const varies = featureOf(sheet, "expandingReels") ?? featureOf(sheet, "tower");
      return {
        title: t(varies ? "rules.ways.upTo" : "stage.ways", { ways }),
        text: [t("rules.ways.text"), t("rules.ways.paths")],
      };
    }
    case "clusters":
      return { title: t("rules.clusters.title"), text: [t("rules.clusters.text")] };
    case "count":
      return {
        title: t("rules.count.title"),
        text: present([t("rules.count.text"), sheet.symbols.some(({ wild }) => wild) && t("rules.count.wilds")]),
      };
  }
}

/** What a wild or a scatter does; nothing for a plain symbol. */
export function describeSymbol({ name, wild, scatterPays }: SymbolSheet, sheet: SlotSheet, words: Wording): string[] {
  const { t } = words;
  if (!wild) {
    const awards = sheet.features.flatMap((feature) =>
      feature.type === "freeGames" && feature.symbol === name ? feature.spins : [],
    );
    return present([
      Boolean(scatterPays?.length) && t("rules.scatter"),
      awards.length > 0 && t("rules.scatterStarts", { count: Math.min(...awards.map((row) => row.min)) }),
    ]);
  }
  const multiplies = wild.multiplier > 1;
  return present([
    wild.except.length
      ? t("rules.wild.except", { symbols: words.list(wild.except.map(words.symbol)) })
      : t("rules.wild.all"),
    multiplies && t("rules.wild.multiplier", { multiplier: wild.multiplier }),
    multiplies && t(`rules.wild.${sheet.wildMultipliers}`),
    wild.expands && t("rules.wild.expands"),
  ]);
}

/** All that the game has beyond its paytable. */
export function describeFeatures(sheet: SlotSheet, words: Wording): Passage[] {
  const features = sheet.features.flatMap((feature) => describeFeature(feature, words, sheet) ?? []);
  return [describeReels(sheet, words), ...features, describeJackpots(sheet, words)].filter(
    ({ text }) => text.length > 0,
  );
}

/** A feature's rules; nothing for one that only changes how wins look. */
export function describeFeature(feature: FeatureSheet, words: Wording, sheet: SlotSheet): Passage | undefined {
  const { t, list, prize } = words;
  switch (feature.type) {
    case "cascades": {
      const multipliers = list(feature.multipliers.map((factor) => `×${words.number(factor)}`));
      const multiplies = feature.multipliers.some((factor) => factor !== 1);
      return {
        title: t("feature.cascades.title"),
        text: present([t("rules.cascades.text"), multiplies && t("rules.cascades.multipliers", { multipliers })]),
      };
    }
    case "freeGames": {
      const symbol = words.symbol(feature.symbol);
      const { options = [] } = feature;
      const example = (spins: number) => {
        const counts = options.map(({ spinsTimes }) => words.number(spins * spinsTimes));
        return t("rules.freeGames.example", { spins, counts: list(counts, "disjunction") });
      };
      const [least] = feature.spins;
      return {
        title: t("feature.freeGames.title"),
        symbol: feature.symbol,
        text: present([
          ...feature.spins.map((row) =>
            t("rules.freeGames.award", { count: countText(words, row), symbol, spins: row.value }),
          ),
          options.length > 0 && t("rules.freeGames.options"),
          ...options.map(({ spinsTimes: times, multiplier }, index) =>
            t("rules.freeGames.option", { number: index + 1, times, multiplier }),
          ),
          options.length > 0 && featureOf(sheet, "growingMultiplier") !== undefined && t("rules.freeGames.grows"),
          least !== undefined && options.some(({ spinsTimes }) => spinsTimes > 1) && example(least.value),
          options.length === 0 &&
            feature.multiplier > 1 &&
            t("rules.freeGames.multiplier", { multiplier: feature.multiplier }),
          t(feature.retrigger ? "rules.freeGames.retrigger" : "rules.freeGames.noRetrigger"),
          (options.length > 0 ? options : [feature]).some(({ reelSet }) => reelSet !== "base") &&
            t("rules.freeGames.reels"),
          options.length > 0 && t("rules.choice"),
        ]),
      };
    }
    case "holdAndSpin": {
      const { trigger, respins, fullGrid, jackpots = [], fullGridJackpot } = feature;
      const named = (name: string) => jackpotName(words, name);
      const values = [...new Set(feature.values)].sort((a, b) => a - b).map(prize);
      return {
        title: t("feature.holdAndSpin.title"),
        symbol: feature.symbol,
        text: present([
          t("rules.hold.start", { trigger, symbol: words.symbol(feature.symbol), respins }),
          t("rules.hold.respin", { respins }),
          t("rules.hold.values", { values: list(values, "disjunction") }),
          jackpots.length > 0 && t("rules.hold.jackpots", { names: list(jackpots.map(named), "disjunction") }),
          fullGrid > 0 && t("rules.hold.fullGrid", { prize: prize(fullGrid) }),
          fullGridJackpot !== undefined && t("rules.hold.fullGridJackpot", { name: named(fullGridJackpot) }),
        ]),
      };
    }
    case "custom": {
      // A studio translates its feature by adding these two messages.
      const spaced = feature.id.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ");
      return {
        title: messageOr(
          words,
          `feature.${feature.id}.title`,
          spaced.charAt(0).toUpperCase() + spaced.slice(1).toLowerCase(),
        ),
        text: [messageOr(words, `feature.${feature.id}.text`, feature.description)],
      };
    }
    case "bigWinCelebration":
      return undefined;
    case "wheel":
    case "pick":
    case "bonusBalls":
      return describeBonus(feature, sheet, words);
    case "meter":
    case "trail":
      return describeMeter(feature, sheet, words);
    default:
      return describeReelFeature(feature, sheet, words);
  }
}
