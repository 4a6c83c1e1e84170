import type { FeatureSheet, SlotSheet, SymbolSheet } from "../../generated/slot";
import { countText, type Wording } from "./symbols";

/** A heading and its sentences. `symbol` names the art that goes with them. */
export interface Passage {
  title: string;
  text: string[];
  symbol?: string;
}

const present = (sentences: (string | false)[]) => sentences.filter((sentence) => sentence !== false);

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
      return { title: t("stage.ways", { ways }), text: [t("rules.ways.text"), t("rules.ways.paths")] };
    }
    case "clusters":
      return { title: t("rules.clusters.title"), text: [t("rules.clusters.text")] };
    case "count":
      return { title: t("rules.count.title"), text: [t("rules.count.text")] };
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

/** A feature's rules; nothing for one that only changes how wins look. */
export function describeFeature(feature: FeatureSheet, words: Wording): Passage | undefined {
  const { t, list, prize } = words;
  switch (feature.type) {
    case "cascades": {
      const multipliers = list(feature.multipliers.map((factor) => `×${words.number(factor)}`));
      const multiplies = feature.multipliers.some((factor) => factor !== 1);
      return {
        title: t("rules.cascades.title"),
        text: present([t("rules.cascades.text"), multiplies && t("rules.cascades.multipliers", { multipliers })]),
      };
    }
    case "freeGames": {
      const symbol = words.symbol(feature.symbol);
      return {
        title: t("stage.freeGames"),
        symbol: feature.symbol,
        text: present([
          ...feature.spins.map((row) =>
            t("rules.freeGames.award", { count: countText(words, row), symbol, spins: row.value }),
          ),
          feature.multiplier > 1 && t("rules.freeGames.multiplier", { multiplier: feature.multiplier }),
          t(feature.retrigger ? "rules.freeGames.retrigger" : "rules.freeGames.noRetrigger"),
          feature.reelSet !== "base" && t("rules.freeGames.reels"),
        ]),
      };
    }
    case "holdAndSpin": {
      const { trigger, respins, fullGrid } = feature;
      const values = [...new Set(feature.values)].sort((a, b) => a - b).map(prize);
      return {
        title: t("stage.holdAndSpin"),
        symbol: feature.symbol,
        text: present([
          t("rules.hold.start", { trigger, symbol: words.symbol(feature.symbol), respins }),
          t("rules.hold.respin", { respins }),
          t("rules.hold.values", { values: list(values, "disjunction") }),
          fullGrid > 0 && t("rules.hold.fullGrid", { prize: prize(fullGrid) }),
        ]),
      };
    }
    case "custom": {
      // A studio translates its feature by adding these two messages.
      const own = (key: string, fallback: string) => (t(key) === key ? fallback : t(key));
      const spaced = feature.id.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ");
      return {
        title: own(`feature.${feature.id}.title`, spaced.charAt(0).toUpperCase() + spaced.slice(1).toLowerCase()),
        text: [own(`feature.${feature.id}.text`, feature.description)],
      };
    }
    case "bigWinCelebration":
      return undefined;
  }
}
