import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { browserSuite, oddsmith, openGame, SHIPPED_SLOT, useServer, violations } from "../../support";
import { listen, UNIT } from "./casino";

browserSuite("the menu", () => {
  const server = useServer({
    games: [SHIPPED_SLOT, "tests/cases/hold-and-spin.json", "web/tests/browser/shell/three-bars.json"],
  });

  test("the paytable shows each prize of the sheet at the player's stake, with its art", async () => {
    const game = await openGame(server, { game: "hold-and-spin" });
    const { page } = game;
    const { sheet } = await game.api("game");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("i");
    const stake = (await game.amount("stake")) / UNIT;
    for (const { name, pays } of sheet.symbols.filter((symbol) => symbol.pays.length)) {
      const card = page.locator(`[data-symbol="${name}"]`);
      await expect.poll(() => card.locator("img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
      const prizes = (await card.locator("dd").allInnerTexts()).map((text) => Number(text.replaceAll(",", "")));
      const expected = pays.toSorted((a, b) => b.min - a.min).map(({ value }) => (value * stake) / sheet.cost);
      expect(prizes).toEqual(expected.map((prize) => expect.closeTo(prize, 6)));
    }
    expect(await page.locator(".paylines li").count()).toBe(sheet.mechanic.lines.length);
    await page.getByRole("tab", { name: "Rules" }).click();
    expect(await page.getByRole("tabpanel").innerText()).toContain("Hold and spin");
  });

  test("the paytable shows combinations, and a title stays text", async () => {
    const game = await openGame(server, { game: "three-bars" });
    await game.page.keyboard.press("i");
    const menu = game.dialog("paytable");
    expect(await menu.locator("h2").textContent()).toBe("Bars <b>&</b> Sevens");
    const combos = menu.locator(".card:has(.combo)");
    await expect.poll(() => combos.first().locator("img").count()).toBe(6);
    expect(await combos.last().innerText()).toMatch(/^Any\s+3\.00\s+In any order\.$/);
    expect(await combos.first().innerText()).toContain("any one of the symbols shown");
  });

  test("history replays a round for nothing, checks its seed, and exports it", async () => {
    const game = await openGame(server);
    const { page } = game;
    await game.spin();
    await game.spin();
    const { rounds } = await game.api("rounds");
    const { round } = await game.api(`rounds/${rounds[1].roundId}`);
    const [win, balance] = [await game.amount("win"), await game.amount("balance")];
    const details = page.locator(`[data-round="${round.roundId}"]`);
    const openRound = async () => {
      await page.keyboard.press("h");
      await details.locator("summary").click();
    };

    await openRound();
    await details.locator("[data-verdict=hidden]").waitFor();
    await details.getByRole("button", { name: "Reveal and check" }).click();
    await details.locator("[data-verdict=verified]").waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), details.getByText("Download").click()]);
    const file = join(server.folder, "round.json");
    writeFileSync(file, readFileSync(await download.path()));
    expect(() => oddsmith("verify", file)).not.toThrow();

    const shown = await listen(game, "ROUND_EVENT");
    await details.getByRole("button", { name: "Replay" }).click();
    await expect.poll(async () => (await shown()).map(({ event }) => event)).toEqual(round.events);
    await game.idle();
    expect([await game.amount("win"), await game.amount("balance")]).toEqual([win, balance]);
    expect((await game.api("rounds")).rounds).toHaveLength(2);
  });

  test("the fairness page takes the player's seed as text, and catches a seed that was swapped", async () => {
    const game = await openGame(server, { query: { transport: "http" } });
    const { page } = game;
    await page.keyboard.press("h");
    await page.getByRole("tab", { name: "Fairness" }).click();
    const rotate = async (seed) => {
      await page.getByLabel("Your seed").fill(seed);
      await page.getByRole("button", { name: "Reveal and start a new seed" }).click();
    };
    await rotate("Glück");
    expect(await page.getByLabel("Your seed").evaluate((input) => input.validationMessage)).toContain("1 to 64");
    await rotate(" <b>lucky</b> ");
    await page.locator("[data-verdict=verified]").waitFor();
    expect((await game.api("fairness")).clientSeed).toBe("<b>lucky</b>");

    await page.route("**/v1/fairness/rotate", async (route) => {
      const json = await (await route.fetch()).json();
      json.previous.serverSeed = "0".repeat(64);
      await route.fulfill({ json });
    });
    await rotate("next");
    await page.locator("[data-verdict=mismatch]").waitFor();
    expect(await page.locator(".seeds code", { hasText: "<b>lucky</b>" }).count()).toBe(1);
  });

  test("axe finds no serious violation in the game, its dialogs or the lobby", async () => {
    const game = await openGame(server, { device: { viewport: { width: 1024, height: 640 } } });
    const { page } = game;
    await game.spin();
    await page.evaluate("oddsmith.app.stop()");
    expect(await violations(page)).toEqual([]);
    const ids = [
      "paytable",
      "rules",
      "history",
      "fairness",
      "settings",
      "autoplay",
      "stakes",
      "tutorial",
      "noFunds",
      "realityCheck",
    ];
    for (const id of ids) {
      await page.evaluate(`oddsmith.app.bus.emit({ type: "UI/OPEN_MODAL", payload: { id: "${id}" } })`);
      if (id === "history") await game.dialog(id).locator("summary").click();
      await game
        .dialog(id)
        .locator(id === "history" || id === "fairness" ? "code" : "h2")
        .first()
        .waitFor();
      expect(await violations(page), id).toEqual([]);
      await page.evaluate(`oddsmith.shell.modals.close("${id}")`);
    }
    await page.goto(`${server.url}/?lang=ar`);
    await page.getByTestId("balance").waitFor();
    expect(await violations(page)).toEqual([]);
    expect(game.errors).toEqual([]);

    await page.evaluate("document.body.append(document.createElement('button'))");
    expect(await violations(page)).toEqual(["button-name: <button></button>"]);
  });
});
