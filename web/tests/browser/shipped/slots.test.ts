import { expect, test } from "vitest";
import { browserSuite, newContext, openGame, SHIPPED_SLOTS, useServer } from "../../support";
import { numbers } from "../stage/featureChecks";
import { playOut } from "../stage/featureGames";
import { expectShownAsSent, heard, probe, SMALL } from "../stage/probe";
import { planTour, signsOfGame, signsOfRound, startRound } from "./tour";

browserSuite("the shipped slots", () => {
  const server = useServer({ games: [] });

  test.each(SHIPPED_SLOTS)("%s shows what the server sent, through every feature and bet mode", async (id) => {
    const { sheet, steps, token, gauge } = await planTour(server, id);
    const query = { seed: steps.map(({ seed }) => seed).join() };
    const game = await openGame(server, { game: id, token, query, prepare: probe, speed: 40, device: SMALL });
    const stake = await game.amount("stake");
    if (gauge) expect(numbers(await game.page.evaluate(`read().${gauge.type}`))).toEqual([gauge.value, gauge.size]);

    const seen = new Set();
    for (const { mode } of steps) {
      await game.page.evaluate("oddsmith.rounds.length = heard.length = 0");
      await startRound(game, mode);
      await playOut(game);
      const round = await expectShownAsSent(game);
      const signs = signsOfRound(round);
      expect(round.price).toBe((stake * (mode?.cost ?? sheet.cost)) / sheet.cost);
      expect((await heard(game, "BIG_WIN")).length).toBe(Number(signs.includes("bigWin") && !signs.includes("maxWin")));
      for (const sign of signs) seen.add(sign);
    }
    expect(signsOfGame(sheet).filter((sign) => !seen.has(sign))).toEqual([]);

    await game.page.evaluate('oddsmith.app.bus.emit({ type: "UI/OPEN_MODAL", payload: { id: "rules" } })');
    expect(await game.page.getByRole("link", { name: "PAR sheet" }).getAttribute("href")).toBe(`/par/${id}`);
  });

  test("a bonus's board stays in the window and clear of the controls, however the window is turned", async () => {
    const { steps, token } = await planTour(server, "tidepool");
    const query = { seed: steps[0].seed };
    const game = await openGame(server, { game: "tidepool", token, query, prepare: probe, device: SMALL });
    const { page } = game;
    await page.evaluate('sessionStorage.stops = "ballDropped"');
    await startRound(game, undefined);
    await game.until("window.stoppedAt !== undefined");
    for (const [width, height] of [
      [1280, 720],
      [1280, 800],
      [1680, 720],
      [844, 390],
      [390, 844],
    ]) {
      await page.setViewportSize({ width, height });
      await game.until(`oddsmith.app.layout.width === ${width} && oddsmith.app.layout.height === ${height}`);
      const faults = () =>
        page.evaluate(`{
          const board = oddsmith.app.stage.getChildByLabel("pocket", true).parent.getBounds();
          const covering = [...document.querySelectorAll(".hud button, .meters")].filter((control) => {
            const { left, top, right, bottom } = control.getBoundingClientRect();
            return left < board.right && right > board.left && top < board.bottom && bottom > board.top;
          });
          [...covering.map(({ className }) => className), ...(board.left < 0 || board.right > innerWidth ? ["edge"] : [])];
        }`);
      await expect.poll(faults, { message: `${width}x${height}`, timeout: 10_000 }).toEqual([]);
    }
  });

  test("a prize that no symbols paid is captioned with its feature's name", async () => {
    const { steps, token } = await planTour(server, "midnight-fair");
    const query = { seed: steps[0].seed };
    const game = await openGame(server, { game: "midnight-fair", token, query, prepare: probe, device: SMALL });
    await game.spin();
    await game.until("read().caption.length > 0");
    expect(await game.page.evaluate("read().caption")).toEqual([expect.stringMatching(/^Ticket booth +· +2\.00$/)]);
  });

  test("the lobby fits a phone, and shows every game with its picture and its RTP or best score", async () => {
    const page = await (await newContext({ viewport: { width: 360, height: 640 } })).newPage();
    await page.goto(server.url, { waitUntil: "domcontentloaded" });
    const { games } = await server.api("games");
    const card = ({ id, hasStake }) => [id, true, expect.stringMatching(hasStake ? /RTP\s*9\d\.\d/ : /Your best/)];
    const cards = () =>
      page
        .locator(".game")
        .evaluateAll((all) =>
          all.map((each) => [each.dataset.game, each.querySelector("img")?.naturalWidth > 0, each.textContent]),
        );
    const slotsFirst = games.toSorted((a, b) => b.hasStake - a.hasStake);
    expect(games.length).toBeGreaterThan(SHIPPED_SLOTS.length);
    await expect.poll(cards).toEqual(slotsFirst.map(card));
    const method = (id) => page.locator(`.game[data-game="${id}"] .method`).innerText();
    // Only its hit rate is simulated.
    expect(await method("neon-sevens")).toBe("RTP calculated exactly");
    expect(await method("tidepool")).toBe("RTP estimated by simulation");
    expect(await page.getByTestId("balance").innerText()).toBe("10,000.00");
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  });
});
