import { expect, test } from "vitest";
import { I18n } from "../../../src/systems/i18n/I18n";
import { RESUME_POINTS } from "../../../src/systems/net/progress";
import { describeFeatures } from "../../../src/ui/menu/describe";
import { browserSuite, startServer, violations } from "../../support";
import { digits, numbers } from "./featureChecks";
import { choiceButtons, GAME_FILES, GAMES, nextPause, openFeatureGame, playOut, verify } from "./featureGames";
import { expectShownAsSent, heard } from "./probe";

const UNIT = 1_000_000;
const tagsOf = ({ events }) => events.flatMap(({ type, feature }) => [type, `${type}:${feature}`]);
const latestRound = (game) => game.api("session").then(({ openRound, lastRound }) => openRound ?? lastRound);

/** Plays a round, with a restart of the server and a reload at each of `stops`. Gives it, and what was read before. */
async function playInterrupted(game, stops, start) {
  const earlier = [];
  let [from, interruptions] = [0, 0];
  await game.page.evaluate(`sessionStorage.stops = "${stops.join(" ")}"; oddsmith.rounds.length = 0`);
  await game.idle();
  await start();
  await playOut(game, async () => {
    const at = await game.page.evaluate("stoppedAt");
    const { events } = await latestRound(game);
    from = Math.max(
      0,
      events.findLastIndex(({ type }, index) => index <= at && RESUME_POINTS.has(type)),
    );
    await expect.poll(async () => (await latestRound(game)).shown).toBe(from);
    expect(await heard(game, "ERROR")).toEqual([]);
    earlier.push(...JSON.parse(await game.page.evaluate("JSON.stringify(readings)")));
    await game.server.kill();
    await game.server.start();
    await game.page.reload();
    await game.ready();
    interruptions++;
  });
  const round = await expectShownAsSent(game, from, earlier);
  expect(interruptions).toBe(stops.length);
  return { round, earlier };
}

browserSuite("features", () => {
  const toFirstChoice = async (options = {}) => {
    const game = await openFeatureGame("heights", options);
    await game.idle();
    await game.press();
    expect(await nextPause(game)).toBe("choice");
    return game;
  };

  test.each(Object.entries(GAMES))(
    "%s shows what the server sent, across a restart and a reload in each feature, and verifies",
    { timeout: 180_000 },
    async (id, { stops, also }) => {
      const game = await openFeatureGame(id);
      const before = await game.amount("balance");
      const { round, earlier } = await playInterrupted(game, stops, () => game.press());
      expect(tagsOf(round)).toEqual(expect.arrayContaining(also));
      expect(await game.amount("balance")).toBe(before - round.price + round.payout);
      await verify(game, round);
      if (id !== "wandering") return;
      const special = earlier
        .map(({ index, reelSet }) => [round.events[index].reelSet, reelSet])
        .filter(([set]) => set);
      expect(special).toContainEqual(["rich", ["Special reels"]]);
      expect(special).not.toContainEqual(["base", ["Special reels"]]);
    },
  );

  test("a pick takes the keyboard's choices, is announced, and is not made by a skip", async () => {
    const game = await toFirstChoice({ device: { viewport: { width: 360, height: 640 }, reducedMotion: "reduce" } });
    const { keyboard } = game.page;
    expect(await violations(game.page)).toEqual([]);
    await keyboard.press("Space");
    for (const key of ["ArrowRight", "ArrowDown", "ArrowRight", "ArrowLeft", "ArrowUp"]) await keyboard.press(key);
    expect(await game.page.evaluate("document.activeElement.ariaLabel")).toBe("Pick 1");
    expect((await latestRound(game)).events.at(-1).type).toBe("choiceOffered");
    await keyboard.press("Enter");
    await game.page.getByRole("button", { name: "Collect" }).waitFor();
    expect(await game.page.evaluate("document.activeElement.ariaLabel")).toBe("Pick 2");
    expect(await game.page.getByTestId("announcer").innerText()).toMatch(/^\d+\.00\. Pick one.*Found/);
    await game.page.getByRole("button", { name: "Collect" }).press("Enter");
    await playOut(game);
    const round = await expectShownAsSent(game);
    expect(round.events.filter(({ type }) => type === "chosen").map(({ index }) => index)).toEqual([0]);
    await verify(game, round);
  });

  test("a chest opens where it is pressed, after the phone is turned and the server restarted", async () => {
    const game = await toFirstChoice();
    await game.page.setViewportSize({ width: 320, height: 568 });
    await game.until("oddsmith.app.layout.width === 320");
    await game.server.kill();
    await game.server.start();
    const { x, y } = await game.page.evaluate(
      '({ ...oddsmith.app.stage.getChildrenByLabel("chest", true)[7].getGlobalPosition() })',
    );
    await game.page.mouse.click(x, y);
    await playOut(game);
    const round = await expectShownAsSent(game);
    expect(round.events.find(({ type }) => type === "chosen").index).toBe(7);
  });

  test("a round that was finished elsewhere is shown to its real end, and replays from the history with no choice", async () => {
    const game = await toFirstChoice();
    for (let round = await latestRound(game); round.choices.length > 0; ) {
      round = await game.api("act", { choice: round.choices.at(-1) });
    }
    await playOut(game);
    const round = await expectShownAsSent(game);
    await game.page.keyboard.press("h");
    await game.page.locator("details summary").click();
    await game.page.getByRole("button", { name: "Replay" }).click();
    await game.until(`readings.length === ${round.events.length}`);
    await game.idle();
    await expectShownAsSent(game);
    expect(await choiceButtons(game).count()).toBe(0);
  });

  test("meters are kept for each stake, across a reload, and jackpots follow the stake", async () => {
    const game = await openFeatureGame("link");
    await game.idle();
    await game.press();
    await playOut(game);
    const { value } = (await expectShownAsSent(game)).events.findLast(({ type }) => type === "meterChanged");
    const shelves = async () => {
      const { meter, jackpots } = await game.page.evaluate("read()");
      return [numbers(meter)[0], digits(jackpots[1])];
    };
    expect(await heard(game, "JACKPOT_WON")).not.toEqual([]);
    expect(await shelves()).toEqual([value, 1000 * UNIT]);
    await game.page.keyboard.press("ArrowUp");
    expect(await shelves()).toEqual([0, 1000 * (await game.amount("stake"))]);
    await game.page.keyboard.press("ArrowDown");
    await expect.poll(async () => (await latestRound(game)).shown).toBe((await latestRound(game)).events.length);
    await game.page.reload();
    await game.ready();
    expect(await shelves()).toEqual([value, 1000 * UNIT]);
  });

  test("an ante is charged while it is on, and a bonus is bought once, after a confirmation and across a restart", async () => {
    const game = await openFeatureGame("wandering");
    const { page } = game;
    const ante = page.getByRole("button", { name: "Double chance" });
    await ante.click();
    expect([await ante.getAttribute("aria-pressed"), await game.amount("stake")]).toEqual(["true", 1.5 * UNIT]);
    await game.spin();
    expect(await expectShownAsSent(game)).toMatchObject({ mode: "ante", stake: UNIT, price: 1.5 * UNIT });
    await ante.click();

    await page.getByRole("button", { name: "Buy bonus" }).click();
    const offer = game.dialog("modes").locator("[data-mode-id=buy]");
    expect(await offer.innerText()).toMatch(/20\.00.*20× the stake.*Prize wheel.*500\.00/s);
    await offer.getByRole("button").click();
    await page.getByRole("button", { name: "Cancel" }).click();
    expect((await game.api("rounds")).rounds).toHaveLength(1);
    await offer.getByRole("button").click();
    await game.dialog("purchase").waitFor();
    expect(await violations(page)).toEqual([]);
    const buy = () => page.getByRole("button", { name: "Buy for 20.00" }).click();
    const { round: bought } = await playInterrupted(game, ["wheelSpun"], buy);
    expect((await game.api("rounds")).rounds).toHaveLength(2);
    expect(bought).toMatchObject({ mode: "buy", price: 20 * UNIT });
    await verify(game, bought);
    await game.spin();
    expect(await expectShownAsSent(game)).toMatchObject({ mode: null, price: UNIT });
  });

  test("where a bonus buy is barred, neither the HUD nor the rules offer it", async () => {
    const { page } = await openFeatureGame("wandering", { query: { jurisdiction: "GB" } });
    expect(await page.locator(".bet-modes button").allInnerTexts()).toEqual([expect.stringContaining("Double chance")]);
    await page.keyboard.press("i");
    const text = await page.getByRole("tabpanel").innerText();
    expect(text).toMatch(/Walking wilds.*Double chance/s);
    expect(text).not.toContain("20× the stake");
  });

  test("the rules explain every feature in every language", async () => {
    const server = await startServer({ games: GAME_FILES });
    const sheetOf = async (game) =>
      (await server.api("game", (await server.api("sessions", undefined, { game })).token)).sheet;
    const sheets = await Promise.all(Object.keys(GAMES).map(sheetOf));
    const unfinished = (text) => /undefined|null|NaN|[{}]|\b(rules|stage)\.\w/.test(text);
    for (const language of ["en", "de", "ar"]) {
      const i18n = new I18n();
      await i18n.use([language]);
      const words = { t: i18n.t, number: i18n.number, list: i18n.list, symbol: String, prize: i18n.number };
      for (const sheet of sheets) {
        const passages = describeFeatures(sheet, words);
        expect(passages.length).toBeGreaterThanOrEqual(sheet.features.length);
        expect(passages.flatMap(({ title, text }) => [title, ...text]).filter(unfinished)).toEqual([]);
      }
    }
  });
});
