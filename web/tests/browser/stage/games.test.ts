import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { browserSuite, findSeed, openGame, REPOSITORY, startServer } from "../../support";
import { expectShownAsSent, probe, SMALL } from "./probe";

const cases = readdirSync(join(REPOSITORY, "tests/cases"))
  .filter((file) => file.endsWith(".json") && !file.endsWith(".expected.json"))
  .map((file) => `tests/cases/${file}`)
  // None of the cases has count pays or combos, and these two have nothing else.
  .concat("web/tests/browser/stage/count-pays.json", "web/tests/browser/stage/any-bars.json");

/** The events that a game's own file says it can send. */
function eventsOf({ features = [], wilds = [], maxWin }) {
  const byFeature = { freeGames: "freeGamesStarted", cascades: "cascade", holdAndSpin: "holdStarted" };
  return [
    "wins",
    ...features.flatMap((feature) => byFeature[feature.id ?? feature] ?? []),
    ...(wilds.some(({ expands }) => expands) ? ["wildExpanded"] : []),
    ...(maxWin ? ["maxWin"] : []),
  ];
}

const games = cases.map((path) => {
  const file = JSON.parse(readFileSync(join(REPOSITORY, path), "utf8"));
  return { id: file.id, path, wanted: eventsOf(file) };
});

browserSuite("every game", () => {
  test.each(games)("$id shows what the server sent, through $wanted", async ({ id, path, wanted }) => {
    const server = await startServer({ games: [path] });
    const seed = wanted.map((type) => findSeed(path, type)).join();
    const game = await openGame(server, { game: id, query: { seed }, speed: 40, device: SMALL, prepare: probe });
    for (const type of wanted) {
      await game.spin();
      const round = await expectShownAsSent(game);
      expect(round.events.map((event) => event.type)).toContain(type);
    }
  });
});
