import { expect, test } from "vitest";
import { browserSuite, findSeed, openGame, useServer } from "../../support";
import { numbers } from "../stage/featureChecks";
import { expectShownAsSent, probe, SMALL } from "../stage/probe";

const GAME = "midnight-fair";
const FIRST_STEP = 150;

const picksOf = ({ events }) => events.filter(({ type }) => type === "chosen").map(({ index }) => index);
const prizesOf = ({ events }) => events.filter(({ type }) => type === "prizeWon").map(({ feature }) => feature);

browserSuite("Midnight Fair", () => {
  const server = useServer({ games: [GAME] });
  const open = (seed: string) =>
    openGame(server, { game: GAME, prepare: probe, speed: 40, device: SMALL, query: { seed } });

  test("tokens are held, and tickets from earlier rounds reach a step of the trail", async () => {
    const seed = findSeed(GAME, "holdStarted");
    const game = await open(seed);
    const stake = await game.amount("stake");
    let trail = { value: 0, gained: 0 };
    while (trail.value + trail.gained < FIRST_STEP) {
      const { roundId, events } = await game.api("spin", { stake, seed });
      await game.api("shown", { roundId, shown: events.length });
      trail = events.find(({ type }) => type === "meterChanged");
    }
    await game.page.reload();
    await game.ready();
    expect(numbers(await game.page.evaluate("read().trail"))).toEqual([trail.value, 600]);

    await game.spin();
    const round = await expectShownAsSent(game);
    expect(round.events.map(({ type }) => type)).toContain("respin");
    expect(prizesOf(round)).toContain("trail");
  });

  test("the wheel leads to the balloons, where the player pops two and collects", async () => {
    const game = await open(findSeed(GAME, "choiceOffered"));
    await game.press();
    for (const name of ["Pick 1", "Pick 2", "Collect"]) {
      await game.page.getByRole("button", { name, exact: true }).click({ force: true });
    }
    await game.until("oddsmith.rounds.length > 0");
    await game.idle();
    const round = await expectShownAsSent(game);
    expect(round.events.map(({ type }) => type)).toContain("wheelSpun");
    expect(picksOf(round)).toEqual([0, 1]);
    expect(prizesOf(round)).toContain("pick");
  });

  test("big tops give free games", async () => {
    const game = await open(findSeed(GAME, "freeGamesAwarded"));
    await game.spin();
    expect((await expectShownAsSent(game)).events.map(({ type }) => type)).toContain("freeSpin");
  });
});
