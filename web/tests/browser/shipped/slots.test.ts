import { expect, test } from "vitest";
import { browserSuite, newContext, openGame, SHIPPED_SLOTS, useServer } from "../../support";
import { numbers } from "../stage/featureChecks";
import { playOut } from "../stage/featureGames";
import { expectShownAsSent, heard, probe, SMALL } from "../stage/probe";
import { planTour, signsOfGame, signsOfRound, startRound } from "./tour";

/** The captions of one pass through so many wins between rounds. */
function review(game, wins: number): Promise<string[]> {
  return game.page.evaluate(async (count) => {
    const { app, step } = window.oddsmith;
    app.stop();
    app.clock.speed = 1;
    const captions = [];
    for (let turn = 0; turn <= count; turn++) {
      await step(1.5);
      captions.push(...window.read().caption);
    }
    return [...new Set(captions)];
  }, wins);
}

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

  test("a bonus's board stays in the window, clear of the controls and readable, however the window is turned", async () => {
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
          const prizes = oddsmith.app.stage.getChildrenByLabel("pocket", true).map(({ children }) => children[1]);
          const boxes = prizes.map((prize) => prize.getBounds().rectangle);
          [
            ...covering.map(({ className }) => className),
            (board.left < 0 || board.right > innerWidth) && "edge",
            prizes.some(({ rotation }) => rotation !== 0) && "sideways",
            boxes.some(({ height }) => height < 16) && "tiny",
            boxes.some((box, index) => boxes.slice(0, index).some((other) => other.intersects(box))) && "overlap",
          ].filter(Boolean);
        }`);
      await expect.poll(faults, { message: `${width}x${height}`, timeout: 10_000 }).toEqual([]);
    }
  });

  test("a bonus has its scenery again after the window is turned", async () => {
    const game = await openGame(server, { game: "aurora-peaks", query: { seed: "6b" }, speed: 20, device: SMALL });
    await startRound(game, undefined);
    await game.page.getByTestId("choices").getByRole("button").first().waitFor();
    await game.page.setViewportSize({ width: 320, height: 568 });
    const scenery = () =>
      game.page.evaluate(`{
        const { board } = oddsmith.scenes.current.built.stage;
        const { veil } = board.children.find((view) => view.visible && view.veil?.scenery);
        veil.drawn.still.content.children.map(({ texture }) => texture.label);
      }`);
    const wanted = await game.page.evaluate("oddsmith.app.resources.theme.backgrounds.freeGames.portrait");
    await expect.poll(scenery, { timeout: 20_000 }).toContain(wanted);
    expect(game.errors).toEqual([]);
  });

  test("a win's amount shows neither through the big win's banner, nor on the meter until that has counted", async () => {
    const game = await openGame(server, { game: "neon-sevens", query: { seed: "63" }, device: SMALL });
    await game.until('oddsmith.scenes.current.id === "SlotMachine"');
    const shown = await game.page.evaluate(async () => {
      const { app, step } = window.oddsmith;
      app.stop();
      app.clock.speed = 1;
      const amount = app.stage.getChildByLabel("amount", true);
      const isShown = () => amount.visible && amount.renderable && amount.alpha > 0;
      let before = null;
      app.bus.on("BIG_WIN", () => (before = isShown()));
      app.bus.emit({ type: "UI/SPIN" });
      while (before === null) await step(0.1);
      await step(0.1);
      return { before, under: isShown() };
    });
    const meterOpacity = () => game.page.getByTestId("win").evaluate((meter) => getComputedStyle(meter).opacity);
    expect([shown, await meterOpacity()]).toEqual([{ before: true, under: false }, "0"]);
    await game.page.evaluate("oddsmith.step(12)");
    expect(await meterOpacity()).toBe("1");
  });

  test("a big win's crest stays clear of the top of a low window", async () => {
    const game = await openGame(server, { game: "neon-sevens", device: { viewport: { width: 844, height: 390 } } });
    await game.until('oddsmith.scenes.current.id === "SlotMachine"');
    const top = await game.page.evaluate(`(async () => {
      const { banner } = oddsmith.scenes.current.built.stage;
      await banner.open({ title: "BIG", grand: true });
      banner.card.scale.set(1);
      return banner.crest.faces[0].getChildByLabel("face", true).toGlobal({ x: 0, y: -oddsmith.app.resources.theme.symbolSize / 2 }).y;
    })()`);
    expect(top).toBeGreaterThan(5);
  });

  test("a prize that no symbols paid is captioned with its feature's name, after the screen's own wins", async () => {
    const { steps, token } = await planTour(server, "midnight-fair");
    const query = { seed: steps[0].seed };
    const game = await openGame(server, { game: "midnight-fair", token, query, prepare: probe, device: SMALL });
    await game.spin();
    const { events } = await expectShownAsSent(game);
    const wins = events.flatMap(({ wins = [] }) => wins);
    const captions = await review(game, wins.length);
    expect(wins.length).toBeGreaterThan(1);
    expect(captions).toHaveLength(wins.length);
    expect(captions).toContainEqual(expect.stringMatching(/^Ticket booth +· +2\.00$/));
  });

  test("a combination's caption names the symbols that made it", async () => {
    const game = await openGame(server, { game: "neon-sevens", query: { seed: "63" }, prepare: probe, device: SMALL });
    await game.spin();
    expect(await review(game, 3)).toContain("Line 1  ·  Sunset + Double bar + Bar  ·  0.60");
  });

  test("a phone on its side shows an ante's whole name, and a bonus buy says what there is to choose", async () => {
    const device = { viewport: { width: 844, height: 390 } };
    const game = await openGame(server, { game: "aurora-peaks", query: { lang: "de" }, device });
    await game.page.evaluate("document.fonts.ready.then(() => {})");
    expect(await game.page.locator(".ante > span").evaluate((name) => name.scrollWidth - name.clientWidth)).toBe(0);
    await game.page.getByTestId("modes").click();
    const offer = game.dialog("modes").locator("[data-mode-id=buy]");
    expect(await offer.innerText()).toMatch(/15 mit Gewinnen\s×2, 10 mit Gewinnen\s×9 oder 5 mit Gewinnen\s×25/);
    const { y, height } = await offer.locator("button").boundingBox();
    expect(y + height).toBeLessThan(device.viewport.height - 12);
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
    expect(await page.locator('.game[data-game="neon-sevens"]').innerText()).toMatch(/Hit rate\s+54%/);
    expect(await page.locator('.game[data-game="dragon-lanterns"]').innerText()).toMatch(/Hit rate\s+35\.27%/);
    expect(await method("neon-sevens")).toBe("RTP calculated exactly");
    expect(await method("tidepool")).toBe("RTP estimated by simulation");
    expect(await page.getByTestId("balance").innerText()).toBe("10,000.00");
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  });
});
