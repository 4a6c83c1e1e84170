import type { SlotSheet } from "../../generated/slot";
import type { FeatureOf } from "../../sheet/features";
import { specialReelSets, stackedSymbols } from "../../sheet/reels";
import { countText, type Passage, present, type Wording, whenText } from "./wording";

export type ReelFeature = FeatureOf<
  | ("expandingReels" | "tower" | "randomWilds" | "stickyWilds" | "walkingWilds" | "respins")
  | ("mystery" | "symbolSwap" | "symbolUpgrade" | "growingMultiplier")
>;

/** How the reels draw their symbols, where that is not by plain strips. */
export function describeReels(sheet: SlotSheet, words: Wording): Passage {
  const { reelSets } = sheet;
  const { t } = words;
  const stacked = [...new Set(reelSets.flatMap((set) => stackedSymbols(sheet, set)))];
  return {
    title: t("rules.reels.title"),
    text: present([
      reelSets.some((set) => set.bag) && t("rules.reels.bag"),
      stacked.length > 0 && t("rules.reels.stacks", { symbols: words.list(stacked.map(words.symbol)) }),
      specialReelSets(sheet).length > 0 && t("rules.reels.switches"),
    ]),
  };
}

/** The rules of a feature that plays out on the reels. */
export function describeReelFeature(feature: ReelFeature, sheet: SlotSheet, words: Wording): Passage {
  const { type } = feature;
  const name = ("symbol" in feature && feature.symbol) || undefined;
  return {
    title: words.t(`feature.${type}.title`),
    symbol: name,
    text: present([
      ...sentences(feature, words.symbol(name ?? ""), Math.max(...sheet.rows), words),
      "during" in feature && whenText(words, feature.during, sheet),
    ]),
  };
}

function sentences(feature: ReelFeature, symbol: string, most: number, words: Wording): (string | false)[] {
  const { t } = words;
  const all = (names: string[]) => words.list(names.map(words.symbol));
  const oneOf = (names: string[]) => words.list(names.map(words.symbol), "disjunction");
  switch (feature.type) {
    case "expandingReels":
      return [t("rules.expandingReels.text", { least: Math.min(...feature.least), most })];
    case "tower":
      return [
        t("rules.tower.text", { rows: feature.rows, most }),
        t(feature.symbol === null ? "rules.tower.win" : "rules.tower.symbol", { symbol, step: feature.step }),
        t(feature.keep ? "rules.tower.keep" : "rules.tower.reset"),
      ];
    case "randomWilds":
      return [
        t("rules.randomWilds.text", { symbol, count: countText(words, { min: feature.least, max: feature.most }) }),
      ];
    case "stickyWilds":
      return [t("rules.stickyWilds.text", { symbol })];
    case "walkingWilds":
      return [t(feature.toRight ? "rules.walkingWilds.right" : "rules.walkingWilds.left", { symbol })];
    case "respins":
      return [t("rules.respins.text", { symbol, trigger: feature.trigger }), feature.again && t("rules.respins.again")];
    case "mystery":
      return [t("rules.mystery.text", { symbol, to: oneOf(feature.becomes) })];
    case "symbolSwap":
      return [t("rules.symbolSwap.text", { from: all(feature.from), to: oneOf(feature.to) })];
    case "symbolUpgrade": {
      const { ladder, every } = feature;
      const level = (to: string, index: number) =>
        index > 0 &&
        t("rules.symbolUpgrade.level", {
          count: index * every,
          from: all(ladder.slice(0, index)),
          to: words.symbol(to),
        });
      return [t("rules.symbolUpgrade.text", { symbol }), ...ladder.map(level)];
    }
    case "growingMultiplier":
      return [
        t(`rules.growingMultiplier.${feature.on}`, { symbol, step: feature.step }),
        feature.max !== null && t("rules.growingMultiplier.max", { max: feature.max }),
      ];
  }
}
