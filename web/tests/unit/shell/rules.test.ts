import { describe, expect, test } from "vitest";
import { I18n } from "../../../src/systems/i18n/I18n";
import { describeFeature, describeMechanic, describeSymbol } from "../../../src/ui/menu/describe";
import { wordingOf } from "../../../src/ui/menu/wording";
import { systems } from "./fixtures";

const SHEET = { rows: [3, 4, 3], cost: 20, symbols: [], features: [], wildMultipliers: "product" };
const LINES = { type: "lines", lines: [[0], [1]], direction: "both", combos: [{}] };
const FEATURES = {
  cascades: { type: "cascades", multipliers: [1, 2, 5] },
  freeGames: {
    ...{ type: "freeGames", symbol: "MOON", multiplier: 3, reelSet: "bonus", retrigger: false },
    spins: [
      { min: 3, max: 4, value: 1 },
      { min: 5, max: null, value: 20 },
    ],
  },
  hold: { type: "holdAndSpin", symbol: "COIN", trigger: 6, respins: 3, values: [100, 20, 20, 1], fullGrid: 20_000 },
  custom: { type: "custom", id: "fullScreen", description: "A screen of one symbol pays double." },
};

async function wording(language, i18n = new I18n()) {
  await i18n.use([language]);
  const skin = { symbolLabel: (name) => name.toLowerCase() };
  return wordingOf({ i18n, skin, store: systems().store, game: { sheet: SHEET } });
}

describe("the rules page", () => {
  test("states each feature's numbers, with prizes at the stake", async () => {
    const words = await wording("en");
    const text = (feature) => describeFeature(feature, words, SHEET).text.join(" ");
    expect(text(FEATURES.cascades)).toContain("×1, ×2, and ×5 in turn");
    expect(text(FEATURES.freeGames)).toMatch(
      /^3–4 moon .* 1 free game\. 5\+ moon .* 20 free games\. .*×3\. .* cannot .* own reels/,
    );
    expect(text(FEATURES.hold)).toMatch(
      /^6 or more coin .* 3 respins.* pays 0\.05, 1\.00, or 5\.00\. .* 1,000\.00 more/,
    );
    expect(describeFeature(FEATURES.custom, words)).toEqual({
      title: "Full screen",
      text: [FEATURES.custom.description],
    });
    expect(describeFeature({ type: "bigWinCelebration" }, words)).toBeUndefined();
  });

  test("counts the free games of each option", async () => {
    const options = [3, 1].map((spinsTimes) => ({ spinsTimes, multiplier: 6 / spinsTimes, reelSet: "base" }));
    const words = await wording("en");
    const sentences = (spins) =>
      describeFeature({ ...FEATURES.freeGames, options, spins }, words, SHEET).text.filter((each) =>
        /^(Option|So)/.test(each),
      );
    const both = [
      "Option 1: 3× as many free games, with every win ×2.",
      "Option 2: the free games as won, with every win ×6.",
    ];
    expect(sentences([{ min: 3, max: null, value: 5 }])).toEqual([...both, "So if you win 5, you play 15 or 5."]);
    expect(sentences([])).toEqual(both);
    const growing = { ...SHEET, features: [{ type: "growingMultiplier" }] };
    expect(describeFeature({ ...FEATURES.freeGames, options }, words, growing).text).toContain(
      "The multiplier grows from there.",
    );
  });

  const plain = { ...FEATURES.freeGames, multiplier: 1 };
  test.each([
    [[], false],
    [[plain], false],
    [[FEATURES.freeGames], true],
    [[{ ...plain, options: [{ multiplier: 1 }, { multiplier: 2 }] }], true],
    [[{ ...FEATURES.freeGames, options: [{ multiplier: 1 }, { multiplier: 1 }] }], false],
    [[plain, { type: "growingMultiplier" }], true],
  ])("promises a bonus the free games' multiplier only where they have one (%#)", async (features, isPromised) => {
    const wheel = { type: "wheel", start: null, segments: [{ credits: 20 }] };
    const { text } = describeFeature(wheel, await wording("en"), { ...SHEET, features });
    expect(text.join().includes("multiplier")).toBe(isPromised);
  });

  test("states the mechanic and what a wild does", async () => {
    const words = await wording("en");
    expect(describeMechanic({ ...SHEET, mechanic: { type: "ways" } }, words).title).toBe("36 ways");
    expect(describeMechanic({ ...SHEET, mechanic: LINES }, words).text.join(" ")).toMatch(/rightmost.*combinations/);
    const wild = { multiplier: 2, expands: true, except: ["MOON", "COIN"] };
    const counted = (symbols) =>
      describeMechanic({ ...SHEET, mechanic: { type: "count" }, symbols }, words).text.join();
    expect(counted([{ wild }])).toContain("not on the screen");
    expect(counted([{ wild: null }])).not.toContain("wild");
    expect(describeSymbol({ wild }, SHEET, words).join(" ")).toMatch(
      /except moon and coin.*×2.*multiplied together.*fill/,
    );
    const withFreeGames = { ...SHEET, features: [FEATURES.freeGames] };
    expect(describeSymbol({ name: "MOON" }, withFreeGames, words)).toEqual([
      "It takes 3 on the screen to start free games.",
    ]);
    expect(describeSymbol({ wild: null, scatterPays: null }, SHEET, words)).toEqual([]);
  });

  test.each(["en", "de", "ar"])("has a sentence in %s for every mechanic and feature", async (language) => {
    const words = await wording(language);
    const mechanics = [
      ...["left", "both", "any"].map((direction) => ({ ...LINES, direction })),
      ...["ways", "clusters", "count"].map((type) => ({ type })),
    ];
    const wild = { multiplier: 2, expands: true, except: [] };
    const sentences = [
      ...mechanics.flatMap((mechanic) => describeMechanic({ ...SHEET, mechanic }, words).text),
      ...Object.values(FEATURES).flatMap((feature) => describeFeature(feature, words).text),
      ...["highest", "product", "sum"].flatMap((wildMultipliers) =>
        describeSymbol({ wild }, { wildMultipliers }, words),
      ),
    ];
    expect(sentences.filter((sentence) => !sentence.endsWith("."))).toEqual([]);
  });

  test("takes a studio's translations of its feature and symbols", async () => {
    const i18n = new I18n();
    i18n.add("de", {
      "feature.fullScreen.title": "Volltreffer",
      "feature.fullScreen.text": "Doppelt.",
      "symbol.MOON": "Mond",
    });
    const words = await wording("de", i18n);
    expect(describeFeature(FEATURES.custom, words)).toEqual({ title: "Volltreffer", text: ["Doppelt."] });
    expect(words.symbol("MOON")).toBe("Mond");
  });
});
