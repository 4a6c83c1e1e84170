import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { browserSuite, openGame, useServer } from "../../support";
import { REPOSITORY } from "../../support/server";
import { choiceButtons, nextPause } from "../stage/featureGames";
import { expectShownAsSent, heard, probe, SMALL } from "../stage/probe";
import { exactReturns } from "./auroraReturn";

const GAME = "aurora-peaks";
const UNIT = 1_000_000;
/** With the last option, their free games hold a shower of wilds, and a spin on the switched reels. */
const SEEDS = { shower: "234", storm: "132" };

const valuesOf = ({ events }, type, key) => events.filter((event) => event.type === type).map((event) => event[key]);

test.each([96, 94, 92])("Aurora Peaks returns %i per cent in every bet mode, whatever the player chooses", (rtp) => {
  const file = JSON.parse(readFileSync(join(REPOSITORY, "games", GAME, "game.json"), "utf8"));
  const returns = exactReturns({ ...file, ...file.profiles[rtp] });
  expect(Object.keys(returns)).toEqual(["base", "ante", "buy"]);
  for (const [first, ...others] of Object.values(returns)) {
    expect(Math.abs(first * 100 - rtp)).toBeLessThan(0.1);
    expect(others).toEqual([first, first]);
  }
});

browserSuite("Aurora Peaks", () => {
  const server = useServer({ games: [GAME] });
  const open = async (seed) => {
    const game = await openGame(server, { game: GAME, prepare: probe, speed: 40, device: SMALL, query: { seed } });
    await game.idle();
    return game;
  };
  const playOption = async (game, index) => {
    expect(await nextPause(game)).toBe("choice");
    await choiceButtons(game).nth(index).click({ force: true });
    await game.until("oddsmith.rounds.length > 0");
    await game.idle();
    return expectShownAsSent(game);
  };

  test("free games show drawn heights, a shower of wilds, mystery symbols and a growing multiplier", async () => {
    const game = await open(SEEDS.shower);
    await game.press();
    const round = await playOption(game, 2);
    const heights = valuesOf(round, "spin", "screen").flatMap((screen) => screen.map((reel) => reel.length));
    expect(new Set(heights)).toEqual(new Set([2, 3, 4, 5, 6, 7]));
    expect(new Set(valuesOf(round, "symbolsChanged", "feature"))).toEqual(new Set(["randomWilds", "mystery"]));
    expect(valuesOf(round, "multiplierChanged", "multiplier")).toEqual([26, 27, 28, 29]);
    expect(await heard(game, "BIG_WIN")).not.toEqual([]);
  });

  test("a spin may be switched to the storm's reels", async () => {
    const game = await open(SEEDS.storm);
    await game.press();
    expect(valuesOf(await playOption(game, 2), "spin", "reelSet")).toContain("storm");
  });

  test("free games can be bought, and the ante bet plays its own reels", async () => {
    const game = await open("1,1");
    const { page } = game;
    await page.getByRole("button", { name: "Buy bonus" }).click();
    await game.dialog("modes").locator("[data-mode-id=buy]").getByRole("button").click();
    await page.getByRole("button", { name: "Buy for 100.00" }).click();
    const bought = await playOption(game, 1);
    expect(bought).toMatchObject({ mode: "buy", price: 100 * UNIT });
    expect(valuesOf(bought, "freeSpin", "number")).toHaveLength(10);

    await page.getByRole("button", { name: "Ante bet" }).click();
    await game.spin();
    const raised = await expectShownAsSent(game);
    expect(raised).toMatchObject({ mode: "ante", price: 1.5 * UNIT });
    expect(valuesOf(raised, "spin", "reelSet")).toEqual(["ante"]);
  });
});
