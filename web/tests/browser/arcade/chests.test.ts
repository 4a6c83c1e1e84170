import { expect, test } from "vitest";
import type { Chest, ChestsView, World } from "../../../src/generated/chests";
import {
  type ArcadeGamePage,
  type ArcadeOptions,
  browserSuite,
  openArcade,
  type TestServer,
  useServer,
} from "../../support";
import { useVariant } from "./variant";

const WORLD = "oddsmith.arcade.view.world";
/** Later than any test lasts. */
const NEVER = 1_000_000;

/** Without its decoration the page costs a machine with no GPU much less. */
const CALM = { reducedMotion: "reduce" } as const;

const worldOf = async (game: ArcadeGamePage) => (await game.view<ChestsView>()).world;

function chest(id: number, health: string): Chest {
  const effects = { gilded: false, armored: false, powder: false, jeweled: false };
  return { id, tier: 0, place: { spot: id * 2, x: 50, y: 50 }, effects, health, fullHealth: "1000000", value: "4" };
}

async function open(server: TestServer, world: Partial<World>, more: Partial<ArcadeOptions> = {}) {
  const game = await openArcade(server, { game: "variant", carry: { world, nextId: 10 }, device: CALM, ...more });
  await game.start();
  return game;
}

/** Goes on clicking until an expression is true in the page. */
async function clickUntil(game: ArcadeGamePage, selectors: string[], expression: string): Promise<void> {
  const round = async () => {
    for (const selector of selectors) await game.clickOn(selector);
    return game.page.evaluate(`Boolean(${expression})`);
  };
  await expect.poll(round, { timeout: 60_000, interval: 20 }).toBe(true);
}

browserSuite("Chests", () => {
  // What would run out in seconds outlasts any test, however slow the machine.
  const lasting = {
    dropMs: 600_000,
    "frenzy.durationMs": 3_600_000,
    "effectors.damage.durationMs": 3_600_000,
    "effectors.money.durationMs": 3_600_000,
  };
  const server = useServer({ games: [useVariant("chests", { ...lasting, "upgrades.critChance.base": 0 })] });

  test("a player taps their way to a first upgrade at a 150 ms round trip, and each touch shows at once", async () => {
    const device = { viewport: { width: 1280, height: 720 } };
    // One chest short of the first price.
    const game = await open(server, { coins: "12" }, { delayMs: 150, speed: 8, device });
    // These run in the same event as the game's own listener, and so before any reply can have come.
    await game.page.evaluate(`window.touches = []; document.addEventListener("pointerdown", () => touches.push({
      isDown: document.querySelector(".chests-button").ariaDisabled === "true",
      isStruck: document.querySelector(".chests-flare.strike") !== null,
      chests: ${WORLD}.chests.map((chest) => chest.health === chest.fullHealth),
    }))`);
    await game.clickOn(".chests-button");
    await game.until(`${WORLD}.chests.length === 1`);
    await game.clickOn(".chests-chest");
    expect(await game.page.evaluate("touches")).toMatchObject([
      { isDown: true, chests: [] },
      { isStruck: true, chests: [true] },
    ]);

    await clickUntil(game, [".chests-button", ".chests-chest", ".chests-drop"], `${WORLD}.coins >= 16`);
    await game.page.locator("[data-upgrade=damage]").click();
    await game.until(`${WORLD}.upgrades.damage === 1`);
    expect(await game.page.locator("[data-upgrade=damage] .step").textContent()).toBe("14 → 18");
    expect(await game.violations()).toEqual([]);
    expect(game.errors).toEqual([]);
  });

  test("an offer triples the damage, a broken chest starts Frenzy, and a rebirth buys a skill", async () => {
    const game = await open(server, {
      coins: "500",
      gems: "3",
      lifetime: "17000000",
      frenzyChests: 49,
      chests: [chest(0, "1"), chest(1, "600000")],
      offer: { effector: "damage", until: NEVER },
      nextOfferAt: NEVER,
    });
    const { page } = game;
    await page.getByRole("button", { name: "Damage ×3" }).click({ force: true });
    await page.locator("[data-meter=damage]").waitFor();
    await game.clickOn("[data-chest='0']");
    await page.locator(".chests[data-frenzy]").waitFor();
    await game.clickOn("[data-chest='1']");
    await game.until(`document.querySelector("[data-chest='1']").dataset.health !== "600000"`);
    expect((await worldOf(game)).chests[0]?.health).toBe(String(600_000 - (10 + 25) * 3));

    await page.locator("[data-tab=rebirth]").click();
    expect(await page.locator("[data-meter=rebirth]").textContent()).toBe("Worth taking now!");
    await page.getByTestId("rebirth").click();
    expect(await game.violations()).toEqual([]);
    expect((await worldOf(game)).rebirths, "the first press only asks").toBe(0);
    await page.getByTestId("confirm-rebirth").click();
    await game.until(`${WORLD}.rebirths === 1`);
    expect(await worldOf(game)).toMatchObject({ coins: "0", stars: "10", chests: [], drops: [] });
    expect(await page.locator(".chests-chest, .chests-drop").count()).toBe(0);

    await page.locator("[data-skill=fortune]").click();
    await page.getByTestId("learn").click();
    await game.until(`${WORLD}.skills.fortune === 1`);
    expect(await page.locator("[data-purse=stars] bdi").textContent()).toBe("7");
    expect(await game.violations()).toEqual([]);
    expect(game.errors).toEqual([]);
  });

  test("a purchase and a rebirth survive a reload and a crash, to the coin", async () => {
    const coins = 123_456_789_012_345_678_901_234_567n;
    const first = await open(server, { coins: String(coins), lifetime: String(coins), chests: [chest(0, "77")] });
    const token = await first.token();
    await first.page.keyboard.press("1");
    await first.until(`${WORLD}.upgrades.damage === 1`);
    // The address still names the save to start from.
    await first.page.evaluate(`history.replaceState(history.state, "", location.href.replace(/carry=[^&]*/, ""))`);
    await first.page.reload();
    await first.ready();
    await first.start();
    expect(await worldOf(first)).toMatchObject({ coins: String(coins - 16n), chests: [{ health: "77" }] });
    const purse = first.page.locator("[data-purse=coins] bdi");
    expect([await purse.textContent(), await purse.getAttribute("title")]).toEqual([
      "123Sp",
      "123,456,789,012,345,678,901,234,551",
    ]);

    await first.page.keyboard.press("1");
    await first.until(`${WORLD}.upgrades.damage === 2`);
    await server.kill();
    await first.page.close();
    await server.start();
    const second = await openArcade(server, { game: "variant", token, device: CALM });
    await second.start();
    expect(await worldOf(second)).toMatchObject({ coins: String(coins - 16n - 22n), upgrades: { damage: 2 } });

    await second.page.locator("[data-tab=rebirth]").click();
    await second.page.getByTestId("rebirth").click();
    await second.page.getByTestId("confirm-rebirth").click();
    await second.until(`${WORLD}.rebirths === 1`);
    const { stars } = await worldOf(second);
    await server.kill();
    await server.start();
    // This page is left open, and finds its own way back.
    await clickUntil(second, [".chests-button"], `${WORLD}.chests.length > 0`);
    expect(await worldOf(second)).toMatchObject({ rebirths: 1, coins: "0", stars });
    expect([first.errors, second.errors].flat()).toEqual([]);
  });

  test("is played by keyboard, and a held pointer goes on hitting", async () => {
    const offer = { effector: "money", until: NEVER } as const;
    const game = await open(
      server,
      { chests: [chest(0, "1"), chest(1, "600000")], offer, nextOfferAt: NEVER },
      { speed: 4 },
    );
    const { keyboard, mouse } = game.page;
    await keyboard.press("e");
    await game.until(`${WORLD}.effectors.money`);
    await game.page.getByRole("button", { name: "Chest: Wood. Health 1", exact: true }).focus();
    await keyboard.press("Enter");
    await game.until(`${WORLD}.drops.length === 1`);
    expect((await worldOf(game)).coins).toBe("8");
    expect(await game.page.evaluate("document.activeElement.dataset.chest"), "the focus moves on").toBe("1");
    await keyboard.press("d");
    await game.until(`${WORLD}.drops.length === 0`);
    await keyboard.press("f");
    await game.until(`${WORLD}.chests[0].health < 600000`);

    await game.page.evaluate("document.activeElement.blur()");
    await keyboard.press("Space");
    await game.until(`${WORLD}.chests.length === 2`);

    await game.page.locator("[data-chest='1']").hover();
    await mouse.down();
    await game.until(`${WORLD}.chests[0].health <= 600000 - 50`);
    expect(game.errors).toEqual([]);
  });

  test("is played by touch on a phone, in Arabic", async () => {
    const device = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
    const game = await open(server, { coins: "2500000" }, { device, query: { lang: "ar" } });
    await game.page.getByRole("button", { name: "أحضر الصناديق" }).tap();
    await game.until(`${WORLD}.chests.length === 1`);
    await game.page.locator(".chests-chest").tap();
    await game.until(`${WORLD}.chests.every((chest) => chest.health !== chest.fullHealth)`);
    expect(await game.page.locator("[data-purse=coins] bdi").textContent()).toContain("مليون");
    await game.page.locator("[data-upgrade=oneShot]").tap();
    await game.until(`${WORLD}.upgrades.oneShot === 1`);
    expect(await game.violations()).toEqual([]);
    expect(game.errors).toEqual([]);
  });
});
