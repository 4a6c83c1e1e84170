import { expect, test } from "vitest";
import { browserSuite, findSeed, gameUrl, newContext, openGame, SHIPPED_SLOT, useServer } from "../../support";
import { flatTheme, serveTheme } from "./flatTheme";
import { expectShownAsSent, heard, probe, SMALL } from "./probe";

const SYMBOLS = "DRAGON PEARL TIGER PEACOCK KOI LANTERN LOTUS A K Q J".split(" ");
const SWAP = 'oddsmith.app.bus.emit({ type: "UI/SET_THEME", payload: { url: "/themes/flat/manifest.json" } })';

const cornerPixel = (game) =>
  game.page.evaluate(() => {
    const { app } = window.oddsmith;
    app.render();
    return [...app.renderer.canvas.getContext("2d").getImageData(1, 1, 1, 1).data.slice(0, 3)];
  });

browserSuite("themes", () => {
  const server = useServer({ games: [SHIPPED_SLOT] });
  const open = (theme, query) =>
    openGame(server, {
      query,
      speed: 15,
      device: SMALL,
      prepare: (page) => Promise.all([probe(page), serveTheme(page, "flat", theme)]),
    });

  test("a theme is swapped in the middle of free games, canvas and HUD alike", async () => {
    const game = await open(flatTheme(SHIPPED_SLOT, SYMBOLS, "106030"), {
      seed: findSeed(SHIPPED_SLOT, "freeGamesStarted"),
    });
    await game.idle();
    await game.page.evaluate(`{
      const { bus, clock } = oddsmith.app;
      bus.on("ROUND_EVENT", ({ payload: { event } }) => { if (event.number === 2) { clock.speed = 1; ${SWAP}; } });
      bus.on("THEME_CHANGED", () => { window.swappedIn = oddsmith.shell.store.getState().round; clock.speed = 15; });
    }`);
    await game.spin();
    await expectShownAsSent(game);
    expect(await game.page.evaluate("swappedIn")).toBe("FEATURES");
    await expect.poll(() => cornerPixel(game)).toEqual([0x10, 0x60, 0x30]);
    expect(await game.page.evaluate('document.documentElement.style.getPropertyValue("--theme-background")')).toBe(
      "#106030",
    );
  });

  test("a swap to a tampered theme is refused, and the game plays on in the old one", async () => {
    const theme = flatTheme(SHIPPED_SLOT, SYMBOLS);
    const game = await open(theme.set("KOI-still.png", theme.get("TIGER-still.png")));
    await game.idle();
    await game.page.evaluate(SWAP);
    await expect.poll(async () => (await heard(game, "ERROR"))[0]?.payload).toContain("KOI-still.png is not the file");
    await game.page.evaluate("heard.length = 0");
    await game.spin();
    await expectShownAsSent(game);
    expect(await game.page.evaluate("oddsmith.app.resources.theme.symbols.KOI.still")).not.toBe("KOI-still");
  });

  test("a tampered atlas stops the game from opening, and the player is told", async () => {
    const page = await (await newContext()).newPage();
    await page.route("**/themes/**/*.webp", async (route) => {
      const body = await (await route.fetch()).body();
      body[body.length - 1] ^= 1;
      await route.fulfill({ body });
    });
    await page.goto(gameUrl(server.url));
    expect(await page.getByTestId("load-failure").textContent()).toContain("integrity");
    expect(await page.getByTestId("spin").count()).toBe(0);
  });

  test("textures sharpen when the window grows, unless the player saves data", async () => {
    const LOGO_SCALE = "oddsmith.app.resources.getTexture(oddsmith.app.resources.theme.logo).source.resolution";
    const device = { ...SMALL, deviceScaleFactor: 2 };
    const large = { width: 1100, height: 700 };
    const game = await openGame(server, { device });
    await game.idle();
    const smallest = await game.page.evaluate(`oddsmith.app.stop(), ${LOGO_SCALE}`);
    await game.page.setViewportSize(large);
    await game.until(`${LOGO_SCALE} > ${smallest}`);

    const prepare = (page) =>
      page.addInitScript('Object.defineProperty(navigator, "connection", { value: { saveData: true } })');
    const frugal = await openGame(server, { device: { ...device, viewport: large }, prepare });
    expect([await frugal.page.evaluate(LOGO_SCALE), game.errors]).toEqual([smallest, []]);
  });
});
