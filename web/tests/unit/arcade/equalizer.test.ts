import { readFileSync } from "node:fs";
import { IntlMessageFormat } from "intl-messageformat";
import { expect, test } from "vitest";
import { ar } from "../../../src/arcade/equalizer/messages/ar";
import { de } from "../../../src/arcade/equalizer/messages/de";
import { en } from "../../../src/arcade/equalizer/messages/en";
import { sounds } from "../../../src/arcade/equalizer/sounds";
import { retold } from "../../../src/arcade/equalizer/story/retold";
import { compileSounds } from "../../../src/systems/audio/notation";

const fileOf = (id) => JSON.parse(readFileSync(new URL(`../../../../games/${id}/game.json`, import.meta.url), "utf8"));
const told = (id, sheet, locale) => retold({ game: { id }, sheet, i18n: { locale } }).sheet;

/** All that a player reads of a file. */
const wordsOf = ({ campaign, tutorial, cards, heroes, fights }) => [
  ...[campaign.prologue, campaign.epilogue, tutorial.name],
  ...cards.map(({ name }) => name),
  ...heroes.flatMap(({ name, about }) => [name, about]),
  ...fights.flatMap(({ place, before, after, enemy }) => [place, before, after, enemy.name]),
];

test.each(["equalizer", "equalizer-classic"])("all the words of %s are told in German and Arabic", (id) => {
  const file = fileOf(id);
  const english = wordsOf(file);
  const kept = (locale) => wordsOf(told(id, file, locale)).filter((words) => english.includes(words));
  expect(kept("ar-EG")).toEqual([]);
  expect(["Countdown", "Ada", "Minna", "Max", "Divya"]).toEqual(expect.arrayContaining(kept("de")));
  expect(told(id, file, "de").fights[0].enemy).toEqual({ ...file.fights[0].enemy, name: "Rundling" });
});

test("a game of your own keeps its story", () => {
  const file = fileOf("equalizer");
  expect(told("my-duel", file, "de")).toBe(file);
});

const slots = (message: string) => [...new Set(message.match(/(?<=\{)[a-zA-Z]+(?=[,}])/g))];

test.for(Object.entries({ en, de, ar }))(
  "every message in %s formats with the values of the English one",
  ([language, messages]) => {
    for (const [key, source] of Object.entries(en)) {
      const values = Object.fromEntries(slots(source).map((name) => [name, 2]));
      expect(new IntlMessageFormat(messages[key as keyof typeof en], language).format(values), key).not.toMatch(
        /[{}]|^$/,
      );
    }
  },
);

test.for(["road", "battle", "boss"])("the tracks of the tune %s are equally long, so that it loops", (name) => {
  const tune = sounds.scores[`music_${name}`];
  const lengths = tune?.tracks.map((track) => {
    const sound = compileSounds({ ...sounds, scores: { alone: { ...tune, tracks: [track] } } }).sounds?.alone;
    return sound?.type === "synth" && sound.score.seconds.toFixed(3);
  });
  expect(new Set(lengths).size).toBe(1);
  expect(Number(lengths?.[0])).toBeGreaterThan(10);
});
