import { beforeAll, expect, test } from "vitest";
import { browserSuite, openGame, useServer } from "../../support";
import { listen, roundSeeds, UNIT } from "./casino";

browserSuite("controls", () => {
  const server = useServer();
  let seeds: Record<string, string>;
  beforeAll(async () => {
    seeds = await roundSeeds();
  });

  test("the keyboard plays the game, and a screen reader hears the result", async () => {
    const game = await openGame(server, { query: { seed: seeds.win } });
    const { page } = game;
    const { stakes } = await game.api("session");
    const order = [];
    for (let stop = 0; stop < 12; stop++) {
      await page.keyboard.press("Tab");
      order.push(await page.evaluate("document.activeElement.title"));
    }
    expect(order).toEqual([
      ...["Lower the stake", "Choose a stake", "Raise the stake", "Turbo", "Spin", "Autoplay"],
      ...["Leave the game", "Menu", "Paytable", "Unmute", "Volume", "Full screen"],
    ]);

    await page.getByRole("button", { name: "Menu" }).focus();
    await page.keyboard.press("Space");
    await page.getByRole("tab", { name: "Settings" }).press("ArrowRight");
    await page.getByRole("tabpanel", { name: "Paytable" }).waitFor();
    await page.keyboard.press("Escape");
    await expect.poll(() => page.evaluate("document.activeElement.title")).toBe("Menu");

    // After a click on another button, Space still spins. Held down, it spins once.
    await page.getByRole("button", { name: "Turbo" }).click();
    await page.keyboard.press("ArrowUp");
    await game.dropGuard();
    await page.keyboard.down("Space");
    await expect.poll(() => page.getByTestId("announcer").innerText()).toMatch(/^You won [\d.]+\. Balance [\d,.]+\.$/);
    await game.idle();
    await game.dropGuard();
    await page.keyboard.down("Space");
    expect(await page.getByTestId("spin").getAttribute("data-mode")).toBe("spin");
    expect((await game.api("rounds")).rounds.map(({ stake }) => stake)).toEqual([stakes[stakes.indexOf(UNIT) + 1]]);
  });

  test("on a phone a swipe spins, a tap only skips, and the reels can be felt", async () => {
    const game = await openGame(server, {
      device: { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
      speed: 0,
      prepare: (page) => page.addInitScript("window.felt = 0; navigator.vibrate = () => ++felt"),
    });
    const { page } = game;
    const [spins, skips] = [await listen(game, "UI/SPIN"), await listen(game, "UI/SKIP")];
    await page.touchscreen.tap(195, 350);
    // A tap beside a dialog closes it, and does not reach the spin button underneath.
    const spin = await page.getByTestId("spin").boundingBox();
    await page.getByTitle("Choose a stake").tap();
    await game.dialog("stakes").waitFor();
    await page.touchscreen.tap(spin.x + spin.width / 2, spin.y + spin.height / 2);
    await game.dialog("stakes").waitFor({ state: "detached" });
    await page.waitForTimeout(250);
    expect(await spins()).toHaveLength(0);

    const touch = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    const path = [["touchStart", 300], ["touchMove", 360], ["touchMove", 440], ["touchEnd"]];
    for (const [index, [type, y]] of path.entries()) {
      const touchPoints = y ? [{ x: 195, y }] : [];
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + index / 20 });
    }
    await expect.poll(spins).toHaveLength(1);
    await game.dropGuard();
    await page.touchscreen.tap(195, 350);
    await expect.poll(skips).toHaveLength(1);
    await game.setSpeed(20);
    await game.idle();
    expect(await page.evaluate("felt")).toBeGreaterThanOrEqual(5);
  });

  test("autoplay stops at its loss limit, and for a feature if asked to", async () => {
    const seed = [...Array(6).fill(seeds.loss), seeds.freeGames].join();
    const game = await openGame(server, { query: { seed } });
    const { page } = game;
    const opening = await game.amount("balance");
    const autoplay = async (option) => {
      await page.getByRole("button", { name: "Autoplay" }).click();
      await option.check();
      await page.getByRole("button", { name: "Start at 1.00 a round" }).click();
    };
    await autoplay(page.getByRole("group", { name: "Lose no more than" }).getByLabel("5.00", { exact: true }));
    await page.getByText("Autoplay stopped at your loss limit.").waitFor();
    expect((await game.api("session")).balance).toBe(opening - 5 * UNIT);

    await autoplay(page.getByLabel("Stop when a feature starts"));
    await page.getByText("Autoplay stopped for the feature.").waitFor();
    await game.idle();
    expect((await game.api("rounds")).rounds).toHaveLength(7);
  });

  test("settings and the stake outlast a reload, and the tutorial is offered once", async () => {
    const game = await openGame(server, { sound: true, query: { tutorial: "" }, device: { reducedMotion: "reduce" } });
    const { page } = game;
    const marks = () => page.evaluate("Object.keys(document.documentElement.dataset).sort()");
    expect(await marks()).toEqual(["reducedMotion"]);
    await page.getByRole("button", { name: "Take the tour" }).click();
    for (const name of ["Next", "Next", "Next", "Next", "Done"]) await page.getByRole("button", { name }).click();

    await page.getByTitle("Choose a stake").click();
    await game.dialog("stakes").getByRole("button", { name: "2.00", exact: true }).click();
    await page.getByRole("button", { name: "Menu" }).click();
    for (const name of ["High contrast", "Reduce motion", "Turbo", "Sound"])
      await page.getByRole("switch", { name }).click();
    await page.getByLabel("Deutsch").click();
    await page.getByRole("tabpanel", { name: "Optionen" }).waitFor();

    await page.reload();
    await game.ready();
    expect(await marks()).toEqual(["highContrast"]);
    expect(await page.getByTestId("stake").innerText()).toBe("2,00");
    expect(await page.getByRole("button", { name: "Turbo" }).getAttribute("aria-pressed")).toBe("true");
    expect(await page.getByRole("button", { name: "Ton an" }).count()).toBe(1);
    expect(await page.locator(".toast").count()).toBe(0);
  });

  test("Arabic runs from right to left, in its own digits", async () => {
    const game = await openGame(server, { device: { locale: "ar-EG" }, query: { seed: seeds.loss } });
    const { page } = game;
    const left = async (id) => (await page.getByTestId(id).boundingBox()).x;
    expect(await page.evaluate("[document.documentElement.lang, document.dir]")).toEqual(["ar-EG", "rtl"]);
    expect(await left("balance")).toBeGreaterThan(await left("stake"));
    expect(await page.getByTestId("stake").innerText()).toBe("١٫٠٠");
    await game.spin();
    expect(await page.getByTestId("announcer").innerText()).toContain("لا ربح");
  });

  test("the HUD fits every shape of screen, and leaves the reels their room", async () => {
    const game = await openGame(server, { query: { lang: "de" } });
    const { page } = game;
    const insets = await listen(game, "UI/HUD_INSETS");
    const notch = { top: 30, right: 20, bottom: 16, left: 20 };
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: notch });
    await page.evaluate("oddsmith.app.stop()");
    const screens = [
      [1280, 720],
      [1280, 800],
      [1260, 540],
      [720, 1280],
      [768, 1024],
      [700, 700],
      [360, 640],
      [667, 375],
      [608, 366],
      [520, 520],
    ];
    for (const [width, height] of screens) {
      await page.setViewportSize({ width, height });
      const boxes = await page
        .locator(".hud button, .hud div.meter > *")
        .evaluateAll((parts) =>
          parts.map((part) => ({ name: part.title || part.textContent, ...part.getBoundingClientRect().toJSON() })),
        );
      const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
      const isSafe = (box) =>
        box.left >= notch.left &&
        box.top >= notch.top &&
        box.right <= width - notch.right &&
        box.bottom <= height - notch.bottom;
      const faults = boxes.filter((box) => !isSafe(box) || boxes.some((other) => other !== box && overlap(box, other)));
      expect(faults, `${width}x${height}`).toEqual([]);
      const meters = await page.locator(".meters").boundingBox();
      await expect
        .poll(async () => height - (await insets()).at(-1).bottom)
        .toSatisfy((edge) => edge <= meters.y && edge > height * 0.65);
    }
  });
});
