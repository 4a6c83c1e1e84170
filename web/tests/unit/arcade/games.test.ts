import { readdirSync, readFileSync } from "node:fs";
import { IntlMessageFormat } from "intl-messageformat";
import { describe, expect, test } from "vitest";
import { messages as shell } from "../../../src/arcade/messages";
import numbers from "../../../src/arcade/numbers/card";
import { settlementLines } from "../../../src/arcade/numbers/papers";
import { compileSounds } from "../../../src/systems/audio/notation";
import { en } from "../../../src/systems/i18n/en";
import { I18n } from "../../../src/systems/i18n/I18n";

const ARCADE = new URL("../../../src/arcade/", import.meta.url);
const cards = Object.entries(import.meta.glob("../../../src/arcade/*/card.ts", { eager: true, import: "default" }));
const catalogs = [["the shell", shell], ...cards.map(([path, card]) => [path.split("/").at(-2), card.messages])];

describe("arcade messages", () => {
  const argumentsOf = (message) =>
    [
      ...new Set(
        new IntlMessageFormat(message, "en", {}, { ignoreTag: true })
          .getAst()
          .flatMap((part) => (part.type ? [part.value] : [])),
      ),
    ].sort();

  test.each(catalogs)("of %s need no other arguments in German and Arabic", (_, { en: english, de, ar }) => {
    expect(Object.keys(ar).sort()).toEqual(Object.keys(de).sort());
    for (const [key, message] of [de, ar].flatMap(Object.entries)) {
      expect(english, key).toHaveProperty([key]);
      expect(argumentsOf(english[key]), key).toEqual(expect.arrayContaining(argumentsOf(message)));
    }
  });

  test("exist for every key that the shell and Numbers name", () => {
    const files = readdirSync(ARCADE, { recursive: true }).filter((file) =>
      /^((page|run|plain|numbers).)?\w+\.ts$/.test(file),
    );
    const keys = files.flatMap((file) => [
      ...readFileSync(new URL(file, ARCADE), "utf8").matchAll(/(?:\bt\(|"(?=arcade\.))"?([\w.]+)"/g),
    ]);
    const known = { ...en, ...shell.en, ...numbers.messages.en };
    expect(keys.length).toBeGreaterThan(80);
    expect(keys.map((match) => match[1]).filter((key) => !(key in known))).toEqual([]);
  });
});

describe("written sounds", () => {
  const compile = (track) =>
    compileSounds({ scores: { tune: { bpm: 60, tracks: [{ instrument: "bell", ...track }] } } });

  test("have rests, chords, lengths and repeats", () => {
    const { score } = compile({ notes: ["A4 -", "| C#4+Bb3:2"], beats: 0.5, repeat: 2, transpose: 12 }).sounds.tune;
    expect(score.seconds).toBe(4);
    expect(score.tracks[0].notes.slice(0, 4)).toEqual([
      [0, 0.5, 81],
      [1, 1, 73],
      [1, 1, 70],
      [2, 0.5, 81],
    ]);
  });

  test.each([
    [{ notes: "H4" }, '"H4" is not a note'],
    [{ notes: "C4:x" }, '"C4:x"'],
    [{ notes: "C4", instrument: "tuba" }, '"tuba"'],
  ])("name their mistake: %j", (track, message) => expect(() => compile(track)).toThrow(message));
});

describe("the receipt of Numbers", () => {
  const i18n = new I18n();
  i18n.add("en", numbers.messages.en);
  const sheet = JSON.parse(readFileSync(new URL("../../../games/numbers-classic/game.json", ARCADE), "utf8"));

  test.each([
    [{ verdict: "perfect", bank: 0, entropy: 3 }, "yes +3", "Entropy earned"],
    [{ verdict: "near", bank: -2, entropy: 1 }, "no yes +1", "Entropy earned"],
    [{ verdict: "confiscated", bank: 9, house: 9 }, "no no no yes −9", "Confiscated"],
    [{ verdict: "debt", bank: -3 }, "no no no no −3", "Debt recorded"],
    [{ verdict: "withdrawn", bank: 53, house: 3, tax: 0 }, "no no yes −3 no", "Still above 50?"],
    [{ verdict: "withdrawn", bank: 54, house: 3, tax: 8 }, "no no yes −3 yes −8", "Tax, 15% of all"],
  ])("walks through %j", (receipt, answers, lastLabel) => {
    const lines = settlementLines(receipt, { i18n, t: i18n.t, sheet });
    expect(lines.map((line) => line[1].replace("\u200e", "")).join(" ")).toBe(answers);
    expect(lines.at(-1)[0]).toBe(lastLabel);
  });
});
