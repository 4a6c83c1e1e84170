import { expect, test } from "vitest";
import { browserSuite, openGame, useServer } from "../../support";
import { numbers } from "../stage/featureChecks";
import { expectShownAsSent, probe, SMALL } from "../stage/probe";

const GAME = "tidepool";
/** A wave turns shells into seahorses, and the cascades that follow win 45 cells. */
const WAVE = "323";
const FREE_GAMES = "1ad";

const tagsOf = ({ events }) => events.flatMap(({ type, feature }) => [type, `${type}:${feature}`]);

browserSuite("Tidepool", () => {
  const server = useServer({ games: [GAME] });
  const open = (seed: string) =>
    openGame(server, { game: GAME, prepare: probe, speed: 40, device: SMALL, query: { seed } });

  test("a wave raises the tide, and fills a meter from earlier rounds that drops pearls", async () => {
    const game = await open(WAVE);
    const stake = await game.amount("stake");
    const meter = async () => numbers(await game.page.evaluate("read().meter"));
    for (let round = 0; round < 5; round++) {
      const { roundId, events } = await game.api("spin", { stake, seed: WAVE });
      await game.api("shown", { roundId, shown: events.length });
    }
    await game.page.reload();
    await game.ready();
    expect(await meter()).toEqual([225, 250]);

    await game.spin();
    const tags = tagsOf(await expectShownAsSent(game));
    expect(tags).toEqual(
      expect.arrayContaining(["symbolsChanged:symbolSwap", "cascade", "rowsUnlocked", "prizeWon:meter"]),
    );
    expect(tags.filter((tag) => tag === "ballDropped")).toHaveLength(4);
    expect(await meter()).toEqual([20, 250]);
  });

  test("suns give free games, in which bottles upgrade symbols", async () => {
    const game = await open(FREE_GAMES);
    await game.spin();
    expect(tagsOf(await expectShownAsSent(game))).toEqual(
      expect.arrayContaining(["freeGamesAwarded", "meterChanged:symbolUpgrade", "symbolsChanged:symbolUpgrade"]),
    );
  });
});
