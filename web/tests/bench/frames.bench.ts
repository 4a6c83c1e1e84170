import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { percentile } from "../../src/core/Quality";
import { browserSuite, findSeed, openGame, SHIPPED_SLOT, useServer } from "../support";

const DEVICES = {
  desktop: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 },
};

const report = (line) => process.stdout.write(`${line}\n`);
const kilobytes = (bytes) => `${Math.round(bytes / 1000)} KB`;

browserSuite("benchmark", () => {
  const server = useServer({ games: [SHIPPED_SLOT] });

  test.each(Object.keys(DEVICES))("download before the first spin on a %s", async (device) => {
    const requests = [];
    const game = await openGame(server, {
      device: DEVICES[device],
      prepare: (page) => page.on("requestfinished", (request) => requests.push(request)),
    });
    await game.idle();
    await game.page.waitForLoadState("networkidle");
    let [scripts, total] = [0, 0];
    for (const request of requests.filter((each) => each.url().startsWith("http"))) {
      const { responseBodySize, responseHeadersSize } = await request.sizes();
      total += responseBodySize + responseHeadersSize;
      if (request.url().endsWith(".js")) scripts += gzipSync(await (await request.response()).body()).length;
    }
    report(`${device}: ${kilobytes(scripts)} of gzipped JS, ${kilobytes(total)} transferred in all`);
    expect(scripts).toBeLessThanOrEqual(300_000);
    expect(total).toBeLessThanOrEqual(1_500_000);
  });

  test("frames on Canvas2D at 1280x720, through a win and a round of free games", async () => {
    const seed = ["wins", "freeGamesStarted"].map((type) => findSeed(SHIPPED_SLOT, type)).join();
    const game = await openGame(server, { device: DEVICES.desktop, query: { seed }, speed: 1 });
    await game.idle();
    await game.page.evaluate(
      "window.log = []; oddsmith.app.onFrame = (scriptMs) => log.push([performance.now(), scriptMs])",
    );
    const devtools = await game.page.context().newCDPSession(game.page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    await game.spin();
    await game.spin();
    const { metrics } = await devtools.send("Performance.getMetrics");
    const log = await game.page.evaluate("log");
    const scripts = log.map(([, scriptMs]) => scriptMs);
    const fps = ((log.length - 1) * 1000) / (log.at(-1)[0] - log[0][0]);
    const at = (share) => `${percentile(scripts, share).toFixed(1)} ms`;
    report(
      `${log.length} frames at ${fps.toFixed(1)} fps; script a frame: median ${at(0.5)}, p95 ${at(0.95)}, p99 ${at(0.99)}`,
    );
    // Processor time is the figure to trust when other programs are running.
    const cpu = (name) =>
      `${((metrics.find((metric) => metric.name === name).value * 1000) / log.length).toFixed(2)} ms`;
    report(`mean processor time a frame: ${cpu("ScriptDuration")} of script, ${cpu("TaskDuration")} with drawing`);
    expect(percentile(scripts, 0.95)).toBeLessThan(2);
    // A 60 Hz display, less the odd frame that is lost to decoding a picture.
    expect(fps).toBeGreaterThan(58);
  });
});
