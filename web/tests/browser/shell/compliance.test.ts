import { beforeAll, expect, test } from "vitest";
import { browserSuite, gameUrl, newContext, openGame, SHIPPED_SLOT, startServer, useServer } from "../../support";
import { asOperator, launch, listen, roundSeeds, UNIT, WITH_OPERATOR } from "./casino";

browserSuite("jurisdictions and limits", () => {
  const server = useServer({ config: WITH_OPERATOR });
  let seeds: Record<string, string>;
  beforeAll(async () => {
    seeds = await roundSeeds();
  });
  const limited = async (limits) => (await server.api("sessions", undefined, { game: SHIPPED_SLOT, limits })).token;

  test("Great Britain has no turbo, autoplay, slam stop or celebration of a loss", async () => {
    const game = await openGame(server, { query: { jurisdiction: "GB", seed: seeds.smallReturn } });
    const { page } = game;
    expect(await page.getByRole("button", { name: /Turbo|Autoplay/ }).count()).toBe(0);
    const skips = await listen(game, "UI/SKIP");
    const start = Date.now();
    await game.press();
    await game.press();
    await game.idle();
    expect(Date.now() - start).toBeGreaterThanOrEqual(2500);
    expect(await skips()).toEqual([]);

    const { activity } = await game.api("session");
    expect(await page.locator(".meter-win").innerText()).toMatch(/^returned/i);
    expect(await page.locator(".celebrating").count()).toBe(0);
    expect(await page.getByTestId("netPosition").innerText()).toBe(
      `Net position ${(activity.netPosition / UNIT).toFixed(2)}`,
    );
    expect(await page.getByTestId("sessionTime").innerText()).toMatch(/^Time played \d:\d\d$/);
  });

  test("Germany shows the odds at the stake, and a break that the server forces", async () => {
    const onBreak = { code: "on_break", status: 403, title: "", detail: "", retryAfterMs: 4000 };
    const game = await openGame(server, {
      query: { jurisdiction: "DE", transport: "http" },
      // The real break comes after an hour of play.
      async prepare(page) {
        await page.route("**/v1/spin", (route) => route.fulfill({ status: 403, json: onBreak }));
        await page.addInitScript("window.now = Date.now(); Date.now = () => now");
      },
    });
    await expect.poll(async () => (await game.api("game")).figures).not.toBeNull();
    const { figures } = await game.api("game");
    const odds = await game.page.getByTestId("odds").innerText();
    expect(odds).toContain(`RTP ${(figures.rtp * 100).toFixed(2)}%`);
    expect(odds).toContain(`1 in ${Math.round(1 / figures.topPrize.probability).toLocaleString("en")}`);
    expect(await game.page.getByRole("button", { name: "Raise the stake" }).isDisabled()).toBe(true);

    await game.press();
    expect(await game.dialog("break").getByRole("timer").innerText()).toBe("0:04");
    await game.page.evaluate("now += 4000");
    await game.dialog("break").waitFor({ state: "detached" });
  });

  test("a reality check must be answered, and then the time limit ends play", async () => {
    const game = await openGame(server, {
      token: await limited({ realityCheckMs: 600_000, timeLimitMs: 900_000 }),
      prepare: (page) =>
        page.addInitScript("{ window.ahead = 0; const { now } = Date; Date.now = () => now() + ahead; }"),
    });
    const { page } = game;
    expect(await page.getByTestId("timeLeft").innerText()).toMatch(/^Time left 1[45]:\d\d$/);
    const before = (await game.api("session")).activity;
    await page.evaluate("ahead = 600_000");
    const check = game.dialog("realityCheck");
    expect(await check.innerText()).toMatch(/Time played\s+10:\d\d\s+Net position\s+0\.00/);
    for (const key of ["Space", "Escape"]) await page.keyboard.press(key);
    await check.getByRole("button", { name: "Keep playing" }).click();
    await check.waitFor({ state: "detached" });
    const after = (await game.api("session")).activity;
    expect(after.realityCheckInMs + after.elapsedMs).toBeGreaterThan(before.realityCheckInMs + before.elapsedMs + 100);

    await page.evaluate("ahead += 900_000");
    await game.dialog("timeLimit").waitFor();
    expect((await game.api("rounds")).rounds).toEqual([]);
  });

  test("a loss limit counts down, and stops the round that could pass it", async () => {
    const game = await openGame(server, {
      token: await limited({ lossLimit: 1.5 * UNIT }),
      query: { seed: seeds.loss },
    });
    await game.spin();
    expect(await game.page.getByTestId("lossLeft").innerText()).toBe("Left to loss limit 0.50");
    await game.press();
    await game
      .dialog("lossLimit")
      .getByRole("button", { name: /Lower the stake/ })
      .click();
    expect(await game.amount("stake")).toBeLessThanOrEqual(0.5 * UNIT);
    expect((await game.api("rounds")).rounds).toHaveLength(1);
  });

  test("free rounds are played first, and an empty account gets the no-funds dialog until a deposit", async () => {
    const { token, account, deposit } = await launch(server, 0);
    await asOperator(server, "free-rounds", { id: "gift", ...account, game: SHIPPED_SLOT, stake: 2 * UNIT, rounds: 1 });
    const game = await openGame(server, { token });
    const { page } = game;
    expect([await page.getByTestId("freeRounds").innerText(), await game.amount("stake")]).toEqual([
      "1 free round left",
      2 * UNIT,
    ]);
    await game.spin();
    await page.getByText("That was your last free round.").waitFor();
    const [round] = (await game.api("rounds")).rounds;
    expect([round.price, await game.amount("balance")]).toEqual([0, round.payout]);

    // The page does not know of this withdrawal, so after a win it is the server that refuses.
    await deposit(-round.payout);
    await game.press();
    expect(await game.dialog("noFunds").innerText()).toContain("Your balance is €0.00");
    await deposit(5 * UNIT);
    await page.getByRole("button", { name: "Check my balance again" }).click();
    await game.dialog("noFunds").waitFor({ state: "detached" });
    expect(await game.amount("balance")).toBe(5 * UNIT);
  });

  test("a free round that is granted in play also ends with a notice", async () => {
    const { token, account } = await launch(server, 5 * UNIT);
    const game = await openGame(server, { token });
    await asOperator(server, "free-rounds", { id: "late", ...account, game: SHIPPED_SLOT, stake: UNIT, rounds: 1 });
    await game.page.evaluate(`document.dispatchEvent(new Event("visibilitychange"))`);
    await game.page.getByTestId("freeRounds").waitFor();
    await game.spin();
    expect(await game.page.getByText("That was your last free round.").count()).toBe(1);
  });

  test("a cap below every stake is explained, and the page stops asking", async () => {
    const dear = await startServer({ games: ["web/tests/browser/shell/dear.json"] });
    const page = await (await newContext()).newPage();
    await page.goto(gameUrl(dear.url, { game: "dear", query: { jurisdiction: "DE" } }));
    const dialog = page.locator("dialog[open]");
    await dialog.getByText("above your limit").waitFor();
    expect(await dialog.getByRole("button").allInnerTexts()).toEqual(["Leave the game"]);
  });

  test("play money that has run out can be refilled", async () => {
    const { token, stakes, balance: opening } = await server.api("sessions", undefined, { game: SHIPPED_SLOT });
    for (let balance = opening; balance >= stakes[0]; ) {
      const stake = stakes.findLast((rung) => rung <= balance);
      const round = await server.api("spin", token, { stake, seed: seeds.loss });
      await server.api("shown", token, { roundId: round.roundId, shown: round.events.length });
      balance = round.balance;
    }
    const game = await openGame(server, { token });
    await game.press();
    await game.page.getByRole("button", { name: "Get more play money" }).click();
    await expect.poll(() => game.amount("balance")).toBe(opening);
    expect(await game.dialog("noFunds").count()).toBe(0);
  });
});
