import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { retold } from "../../../src/arcade/equalizer/story/retold";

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
