import fc from "fast-check";
import { expect, test } from "vitest";
import { covers, shareOf, shortAmount } from "../../../src/arcade/chests/amounts";
import card from "../../../src/arcade/chests/card";
import { clickPitches } from "../../../src/arcade/chests/clickPitches";
import { layOutTree } from "../../../src/arcade/chests/treeLayout";
import type { ChestsSheet } from "../../../src/generated/chests";
import { I18n } from "../../../src/systems/i18n/I18n";

async function speaking(language: "en" | "de" | "ar"): Promise<I18n> {
  const i18n = new I18n();
  i18n.add(language, card.messages[language]);
  await i18n.use([language]);
  return i18n;
}

test("amounts are short, and what is owned is never rounded up", async () => {
  const [en, de] = [await speaking("en"), await speaking("de")];
  const amounts = ["0", "9999", "10000", "12399", "999999", "1234567", "9007199254740993", "9".repeat(36)];
  expect(amounts.map((amount) => shortAmount(amount, en)).join(" ")).toBe("0 9,999 10K 12.3K 999K 1.23M 9Qa 999Dc");
  expect(amounts.map((amount) => shortAmount(amount, en, "up")).join(" ")).toBe(
    "0 9,999 10K 12.4K 1M 1.24M 9.01Qa 1Ud",
  );
  expect(shortAmount("1234567890", de)).toBe("1,23\u00a0Mrd.");
});

test.each(["en", "de", "ar"] as const)("every size of amount has a unit of its own in %s", async (language) => {
  const i18n = await speaking(language);
  const names = Array.from({ length: 37 }, (_, zeros) => shortAmount(`1${"0".repeat(zeros)}`, i18n));
  expect(new Set(names).size).toBe(37);
  expect(names.join()).not.toContain("chests.");
});

test("one coin short is not affordable, however large the price", () => {
  const check = fc.property(fc.bigInt(1n, 10n ** 36n), (price) => {
    expect([covers(`${price - 1n}`, `${price}`), covers(`${price}`, `${price}`)]).toEqual([false, true]);
    expect(shareOf(`${price - 1n}`, `${price}`)).toBeLessThan(1);
  });
  fc.assert(check, { seed: 1 });
});

test("the button's sound has a cooldown, and a pitch from 0.95 to 1.05", () => {
  const draws = [0, 1, 0.5];
  const pitch = clickPitches(() => draws.shift() ?? Number.NaN);
  const rates = [0, 99, 100, 150, 200]
    .map(pitch)
    .map((semitones) => (semitones === null ? null : (2 ** (semitones / 12)).toFixed(3)));
  expect(rates).toEqual(["0.950", null, "1.050", null, "1.000"]);
});

test("the skill tree centres each skill over those that need it", () => {
  const parents = { fortune: null, might: "fortune", fury: "might", shockwave: "might", luck: "fortune", magnet: null };
  const skills = Object.fromEntries(Object.entries(parents).map(([skill, requires]) => [skill, { requires }]));
  const { places, columns, rows } = layOutTree(skills as ChestsSheet["skills"]);
  expect([columns, rows]).toEqual([4, 3]);
  expect([...places].map(([skill, { column, row }]) => `${skill} ${column} ${row}`)).toEqual([
    "fortune 1.25 0",
    "might 0.5 1",
    "fury 0 2",
    "shockwave 1 2",
    "luck 2 1",
    "magnet 3 0",
  ]);
});
