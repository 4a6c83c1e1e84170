import { beforeAll, expect, test } from "vitest";
import {
  browserSuite,
  faultyNetwork,
  GamePage,
  gameUrl,
  newContext,
  openGame,
  PLAIN_HTTP_HOST,
  SHIPPED_SLOT,
  useServer,
} from "../../support";
import { expectShownAsSent, heard, probe, SMALL } from "../stage/probe";
import { launch, roundSeeds, UNIT, WITH_OPERATOR } from "./casino";

browserSuite("sessions and the network", () => {
  const server = useServer({ games: [SHIPPED_SLOT, "tests/cases/ways-uneven.json"], config: WITH_OPERATOR });
  let seeds: Record<string, string>;
  beforeAll(async () => {
    seeds = await roundSeeds();
  });

  /** Starts free games, and freezes the stage as the given one begins. */
  async function playUntilFreeGame(game, number) {
    await game.page.evaluate(`oddsmith.app.bus.on("ROUND_EVENT", ({ payload: { event } }) => {
      if (event.type === "freeSpin" && event.number === ${number}) oddsmith.app.clock.speed = 0;
    }); 0`);
    await game.press();
    await game.until("oddsmith.app.clock.speed === 0");
  }

  test("one player and one balance go from the lobby through two games and back", async () => {
    const page = await (await newContext()).newPage();
    const lobbyBalance = async () => Number(await page.getByTestId("balance").getAttribute("data-amount"));
    await page.goto(server.url);
    const opening = await lobbyBalance();
    await expect.poll(() => page.locator(".game").first().innerText()).toMatch(/RTP\s+9\d\.\d\d%/);
    await expect.poll(() => page.evaluate("document.querySelector('.cover img').naturalWidth")).toBeGreaterThan(0);
    expect(await page.getByRole("link", { name: /^Play/ }).first().getAttribute("href")).toBe(`/play/${SHIPPED_SLOT}`);

    const game = new GamePage(page, server);
    await page.goto(gameUrl(server.url, { query: { seed: seeds.loss } }));
    await game.ready();
    await game.spin();
    const { player } = await game.api("session");
    await page.goto(gameUrl(server.url, { game: "ways-uneven" }));
    await game.ready();
    expect([await game.amount("balance"), (await game.api("session")).player]).toEqual([opening - UNIT, player]);
    await page.getByRole("button", { name: "Leave the game" }).click();
    await page.waitForURL(`${server.url}/`);
    expect(await lobbyBalance()).toBe(opening - UNIT);
    expect(game.errors).toEqual([]);
  });

  test("a reload in free games resumes at that game, and pays once", async () => {
    const game = await openGame(server, { query: { seed: seeds.freeGames }, prepare: probe, device: SMALL });
    const opening = await game.amount("balance");
    await playUntilFreeGame(game, 4);
    const { events, payout } = (await game.api("session")).lastRound;
    const fourth = events.findIndex((event) => event.type === "freeSpin" && event.number === 4);
    await expect.poll(async () => (await game.api("session")).lastRound.shown).toBe(fourth);

    await game.setSpeed(0);
    await game.page.reload();
    await game.ready();
    expect(await game.amount("balance")).toBe(opening - UNIT);
    await game.setSpeed(20);
    await game.idle();
    await expectShownAsSent(game, fourth);
    expect([await heard(game, "FEATURE_TRIGGERED"), await game.amount("balance")]).toEqual([
      [],
      opening - UNIT + payout,
    ]);
    await expect.poll(async () => (await game.api("session")).lastRound.shown).toBe(events.length);
    expect((await game.api("rounds")).rounds).toHaveLength(1);
  });

  test("free games play on through an outage, and the game goes on after it", async () => {
    const network = await faultyNetwork(server);
    const game = await openGame(server, {
      origin: network.origin,
      query: { seed: `${seeds.freeGames},${seeds.loss}` },
      prepare: probe,
      device: SMALL,
    });
    await playUntilFreeGame(game, 2);
    await game.until("oddsmith.app.resources.usage.bundles.length === 4");
    network.cut();
    await game.setSpeed(20);
    await game.dialog("connection").waitFor();
    expect(await game.amount("balance")).toBe((await game.api("session")).balance);

    network.restore();
    await game.page.evaluate("dispatchEvent(new Event('online'))");
    await game.dialog("connection").waitFor({ state: "detached" });
    const { events } = await expectShownAsSent(game);
    await expect.poll(async () => (await game.api("session")).lastRound.shown).toBe(events.length);
    await game.spin();
    expect((await game.api("rounds")).rounds).toHaveLength(2);
    expect(await game.amount("balance")).toBe((await game.api("session")).balance);
  });

  test.each(["socket", "http"])("a spin whose reply is lost over %s is played once", async (transport) => {
    const network = await faultyNetwork(server);
    const sent = [];
    const game = await openGame(server, {
      origin: network.origin,
      query: { seed: seeds.win, transport },
      prepare(page) {
        page.on("websocket", (socket) =>
          socket.on("framesent", ({ payload }) => /"spin"/.test(payload) && sent.push("socket")),
        );
        page.on("request", (request) => request.url().endsWith("/v1/spin") && sent.push("http"));
      },
    });
    network.loseNextRound();
    await game.press();
    await game.dialog("connection").waitFor();
    await game.page.keyboard.press("Escape");
    await game.page.keyboard.press("Escape");
    await game.dialog("connection").waitFor();
    network.restore();
    await game.idle();

    const { rounds } = await game.api("rounds");
    expect([sent[0], rounds.length, await game.amount("win")]).toEqual([transport, 1, rounds[0].payout]);
    expect(await game.amount("balance")).toBe((await game.api("session")).balance);
  });

  test("play money whose session has expired goes on as the same player", async () => {
    const game = await openGame(server, { query: { transport: "http" } });
    const [token, { player }] = [await game.token(), await game.api("session")];
    // The real expiry takes two idle hours.
    const json = { code: "session_expired", status: 401, title: "", detail: "" };
    await game.page.route("**/v1/spin", (route) => route.fulfill({ status: 401, json }), { times: 1 });
    await game.spin();
    expect(await game.token()).not.toBe(token);
    expect(await game.api("session")).toMatchObject({ player, balance: await game.amount("balance") });
  });

  test("a phone on plain HTTP, with no storage and no sockets, can play", async () => {
    const game = await openGame(server, {
      origin: `http://${PLAIN_HTTP_HOST}:${server.port}`,
      prepare: (page) =>
        page.addInitScript(`for (const name of ["localStorage", "WebSocket"]) {
          Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
        }`),
    });
    expect(await game.page.evaluate("[typeof crypto.subtle, typeof crypto.randomUUID]")).toEqual([
      "undefined",
      "undefined",
    ]);
    await game.spin();
    expect(await game.amount("balance")).toBe((await game.api("session")).balance);
    expect(game.errors).toEqual([]);
  });

  test("an operator's launch keeps its token out of the address, and never turns into play money", async () => {
    const { token } = await launch(server, 1234.5 * UNIT, { language: "de-DE", lobbyUrl: `${server.url}/healthz` });
    const game = await openGame(server, { token });
    expect(game.page.url()).not.toContain(token);
    await game.page.reload();
    await game.ready();
    expect(await game.page.getByTestId("balance").innerText()).toBe("1.234,50\u00a0€");
    expect(await game.page.evaluate("JSON.stringify(localStorage)")).not.toContain(token);

    const next = await launch(server, 77 * UNIT, { language: "de" });
    await Promise.all([game.page.waitForEvent("load"), game.page.evaluate(`location.hash = "token=${next.token}"`)]);
    await game.ready();
    expect(await game.amount("balance")).toBe(77 * UNIT);

    await fetch(`${server.url}/v1/session`, { method: "DELETE", headers: { Authorization: `Bearer ${next.token}` } });
    await game.press();
    expect(await game.dialog("error").innerText()).toContain("Sitzung beendet");
    await game.page.reload();
    expect(await game.dialog("fatal").innerText()).toContain("no longer valid");
  });
});
