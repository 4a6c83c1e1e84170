import { expect, test } from "vitest";
import { browserSuite, findSeed, openGame, useServer } from "../../support";
import { expectShownAsSent, probe, SMALL } from "../stage/probe";

const GAME = "neon-sevens";

browserSuite("Neon Sevens", () => {
  const server = useServer({ games: [GAME] });

  test("a wild walks across the reels, and its respins pay", async () => {
    const query = { seed: findSeed(GAME, "held") };
    const game = await openGame(server, { game: GAME, prepare: probe, speed: 40, device: SMALL, query });
    await game.spin();
    const tags = (await expectShownAsSent(game)).events.map(({ type, feature }) => feature ?? type);
    expect(tags).toContain("walkingWilds");
    expect(tags.slice(tags.indexOf("walkingWilds"))).toContain("wins");
  });
});
