import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import {
  browserSuite,
  freePort,
  GamePage,
  gameUrl,
  newContext,
  openGame,
  SHIPPED_SLOT,
  useServer,
} from "../../support";
import { asOperator, launch, UNIT, WITH_OPERATOR } from "./casino";

const sitePort = await freePort();
const site = `http://localhost:${sitePort}`;

browserSuite("the platform around a game", () => {
  const server = useServer({ config: { ...WITH_OPERATOR, frameOrigins: [site], telemetrySampleRate: 1 } });

  test("a framing page hears the game and commands it", async () => {
    const { token, deposit } = await launch(server, 50 * UNIT);
    const html = `<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>
      <iframe width="760" height="420" src="${gameUrl(server.url, { token })}"></iframe>`;
    const host = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(html));
    await once(host.listen(sitePort, "127.0.0.1"), "listening");
    onTestFinished(() => void host.close());
    const page = await (await newContext()).newPage();
    await page.goto(site);
    const game = new GamePage(page, server, 20, page.frames()[1]);
    await game.ready();
    const heard = (type) => page.evaluate(`heard.findLast((message) => message.type === "${type}")`);
    const command = (type, payload) =>
      page.evaluate(`frames[0].postMessage(${JSON.stringify({ target: "oddsmith", type, payload })}, "${server.url}")`);

    const stake = await game.amount("stake");
    const ready = { game: SHIPPED_SLOT, balance: 50 * UNIT, stake, currency: "EUR", playMoney: false };
    await expect.poll(() => heard("ready")).toEqual({ source: "oddsmith", version: 1, type: "ready", payload: ready });
    await game.spin();
    const { balance, lastRound } = await game.api("session");
    expect((await heard("roundStarted")).payload).toEqual({ stake });
    expect((await heard("roundEnded")).payload).toEqual({
      roundId: lastRound.roundId,
      stake,
      payout: lastRound.payout,
      balance,
    });

    await deposit(7 * UNIT);
    await command("refreshBalance");
    await expect.poll(async () => (await heard("balance")).payload).toEqual({ balance: balance + 7 * UNIT });
    await command("pause");
    await game.press();
    // Only the framing page is obeyed.
    await game.frame.evaluate(`postMessage({ target: "oddsmith", type: "resume" })`);
    await command("setLanguage", { language: "de" });
    expect(await game.frame.getByRole("button", { name: "Drehen" }).isDisabled()).toBe(true);
    expect((await game.api("rounds")).rounds).toHaveLength(1);
    await command("resume");
    await game.idle();
    await game.frame.getByRole("button", { name: "Spiel verlassen" }).click();
    await expect.poll(() => heard("exit")).toBeDefined();
    expect(JSON.stringify(await page.evaluate("heard"))).not.toContain(token);
  });

  test("timings and crashes reach the server, without the token", async () => {
    const { token } = await launch(server, 50 * UNIT);
    const game = await openGame(server, { token });
    const reports = async (kind) => (await asOperator(server, `reports?kind=${kind}`)).reports;
    await game.spin();
    await game.page.evaluate(
      `for (const _ of [1, 2, 3]) setTimeout(function reelJam() { throw new Error("jammed"); })`,
    );
    await expect.poll(() => reports("crash")).toHaveLength(1);
    await game.page.evaluate("dispatchEvent(new Event('pagehide'))");
    await expect.poll(async () => (await reports("telemetry")).some(({ timings }) => timings.round)).toBe(true);

    const [crash, ...repeats] = await reports("crash");
    expect(repeats).toEqual([]);
    expect(crash).toMatchObject({ message: "Error: jammed", stack: expect.stringContaining("reelJam") });
    expect(crash.breadcrumbs.map(({ message }) => message)).toEqual(
      expect.arrayContaining(["ROUND_STATE REVEAL", "ROUND_END"]),
    );
    const batch = (await reports("telemetry")).findLast(({ timings }) => timings.round);
    expect(batch.timings.round[0]).toBeGreaterThan(batch.timings.spin[0]);
    expect(batch.device).toMatchObject({ renderer: "canvas", width: 800, language: "en-US" });
    expect(JSON.stringify([crash, batch])).not.toContain(token);
  });

  test("a script that was changed on its way is refused, early or late, and no source map is served", async () => {
    const game = await openGame(server);
    const { page } = game;
    await page.route("**/assets/*.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `${await response.text()};window.changed = true;` });
    });
    await page.keyboard.press("i");
    await page.getByText("That page could not be loaded.").waitFor();
    expect(await page.evaluate("window.changed")).toBeUndefined();
    await page.reload();
    expect(await page.evaluate("[window.changed, window.oddsmith]")).toEqual([undefined, undefined]);

    const script = await page.locator("script[src]").getAttribute("src");
    const paths = [script, `${script}.map`, `${script.replace("assets", "maps")}.map`];
    const statuses = await Promise.all(paths.map(async (path) => (await fetch(server.url + path)).status));
    expect(statuses).toEqual([200, 404, 404]);
  });
});
