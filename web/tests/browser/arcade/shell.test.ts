import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { browserSuite, faultyNetwork, oddsmith, openArcade, useServer, violations } from "../../support";
import { useVariant } from "./variant";

/** With nothing sliding into place, a click need not wait. */
const device = { reducedMotion: "reduce" } as const;

browserSuite("the arcade shell", () => {
  const server = useServer({
    games: ["numbers-classic", useVariant("numbers", { "clock.run": 200 }), "pebbles", "equalizer", "chests"],
  });
  const tick = (game) => game.page.evaluate("oddsmith.arcade.run.tick");

  test("a run is ranked, exported, verified, watched again and shown in the lobby", async () => {
    const game = await openArcade(server, { game: "numbers-classic", speed: 100, device });
    const { page } = game;
    expect(await game.violations()).toEqual([]);
    await game.start();
    await game.ended();
    expect(await page.getByTestId("score").textContent()).toBe("3 entropy");
    const played = await game.view();

    const [download] = await Promise.all([page.waitForEvent("download"), page.getByTestId("export").click()]);
    const file = join(server.folder, "run.json");
    await download.saveAs(file);
    expect(JSON.parse(oddsmith("verify", file, "--json"))).toMatchObject({ verified: true, score: "3000" });

    await page.getByTestId("menu").click();
    await page.getByRole("tab", { name: "Profile" }).click();
    for (const [name, answer] of [
      ["<b>Al</b>", "Use up to 20 letters"],
      ["Zoë O'Neil", "Saved."],
    ]) {
      await page.getByLabel("Your name").fill(name);
      await page.keyboard.press("Enter");
      await page.getByText(answer).waitFor();
    }
    await page.getByRole("tab", { name: "Leaderboard" }).click();
    expect(await page.locator("li[aria-current]").textContent()).toBe("1Zoë O'NeilYou3 entropy");
    expect(await game.violations()).toEqual([]);

    await page.getByRole("tab", { name: "Your runs" }).click();
    const chooser = page.locator("input[type=file]");
    writeFileSync(join(server.folder, "notes.json"), "not a run");
    await chooser.setInputFiles(join(server.folder, "notes.json"));
    await page.getByText("notes.json is not a run").waitFor();
    await chooser.setInputFiles(file);
    await game.until("oddsmith.arcade.phase === 'watching' && oddsmith.arcade.run.end");
    await page.getByRole("slider").press("End");
    await game.ended();
    expect(await game.view()).toEqual(played);
    await page.getByTestId("again").click();
    await game.until("oddsmith.arcade.view?.receipt === null");

    await page.getByRole("button", { name: "All games" }).click();
    const card = page.locator("[data-game=numbers-classic]");
    await card.getByText("3 entropy").waitFor();
    // A variant with no picture of its own has its kind's.
    await page.locator("[data-game=variant] img").evaluate((picture) => picture.decode());
    expect([await violations(page), game.errors]).toEqual([[], []]);
  });

  test.each([
    [320, 568],
    [568, 320],
  ])("a phone of %ix%i has the main buttons and the score in sight", async (width, height) => {
    const game = await openArcade(server, {
      game: "numbers-classic",
      speed: 100,
      device: { ...device, viewport: { width, height } },
    });
    const bottomOf = async (id) => {
      const box = await game.page.getByTestId(id).boundingBox();
      return box.y + box.height;
    };
    expect(await bottomOf("play")).toBeLessThan(height);
    await game.start();
    await game.ended();
    expect(Math.max(await bottomOf("score"), await bottomOf("again"))).toBeLessThan(height);
  });

  test("an hour's transcript, which fills many frames, is watched from a file", async () => {
    const file = join(server.folder, "hour.json");
    oddsmith("simulate", "chests", "--bot", "human", "--seed", "1", "--replay", "0", "--save", file);
    expect(statSync(file).size).toBeGreaterThan(300_000);
    const game = await openArcade(server, { game: "chests", device });
    await game.page.getByTestId("history").click();
    await game.page.locator("input[type=file]").setInputFiles(file);
    await game.until("oddsmith.arcade.run?.updates.some(({ view }) => view.world.upgrades.damage > 0)");
    expect([await game.page.evaluate("oddsmith.arcade.run.info.length"), game.errors]).toEqual([180_000, []]);
  });

  test("a chosen seed gives the same run again, and earns nothing", async () => {
    const game = await openArcade(server, { game: "variant", speed: 100, device });
    const { page } = game;
    await page.getByTestId("seed").click();
    await page.getByRole("textbox").fill("C0ffee");
    await page.keyboard.press("Enter");
    await game.ended();
    await page.keyboard.press("Enter");
    await expect.poll(async () => (await game.api("runs")).runs.length).toBe(2);
    await game.ended();
    const [second, first] = (await game.api("runs")).runs;
    expect(second).toMatchObject({ practice: true, outcome: first.outcome, seed: expect.stringContaining("c0ffee") });
    expect(await game.api("profile")).toMatchObject({ best: null, carry: null });
  });

  test("a run pauses behind a dialog, and outlives a change of language, a cut and a reload", async () => {
    const network = await faultyNetwork(server);
    const game = await openArcade(server, { game: "pebbles", origin: network.origin, device });
    const { page } = game;
    await game.start();
    const id = await page.evaluate("oddsmith.arcade.run.info.id");
    const isPlaying = `oddsmith.arcade.run?.isActive && oddsmith.arcade.run.info.id === "${id}"`;

    await page.getByTestId("menu").click();
    await game.until("!oddsmith.arcade.run.isJoined");
    const paused = await tick(game);
    await page.getByRole("tab", { name: "Settings" }).click();
    await page.getByRole("radio", { name: "Deutsch" }).click();
    await page.getByRole("switch", { name: "Hoher Kontrast" }).click();
    expect([await game.violations(), await tick(game)]).toEqual([[], paused]);
    await page.keyboard.press("Escape");
    await game.until(`${isPlaying} && oddsmith.arcade.run.tick > ${paused}`);

    network.cut();
    await game.dialog("connection").waitFor();
    network.restore();
    await game.until(isPlaying);

    await page.reload();
    await game.ready();
    expect(await page.getByTestId("play").textContent()).toBe("Weiterspielen");
    await game.start();
    await game.until(isPlaying);

    await page.keyboard.press("Escape");
    await page.getByTestId("restart").click();
    await page.getByTestId("confirm").click();
    await game.until(`oddsmith.arcade.run?.isActive && oddsmith.arcade.run.info.id !== "${id}"`);
    expect((await game.api("runs")).runs.map(({ status }) => status)).toEqual(["open", "abandoned"]);
    expect(game.errors).toEqual([]);
  });

  test("a kind with no view of its own is played on the plain page", async () => {
    const game = await openArcade(server, { game: "equalizer", query: { view: "plain" }, device });
    await game.start();
    const state = game.page.locator("[data-part=state]");
    const before = await state.textContent();
    await game.page.locator("[data-part=actions] button").first().click();
    await expect.poll(() => state.textContent()).not.toBe(before);
    expect([await game.violations(), game.errors]).toEqual([[], []]);
  });
});
