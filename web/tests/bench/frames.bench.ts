import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { percentile } from "../../src/core/Quality";
import { planTour } from "../browser/shipped/tour";
import { browserSuite, openGame, SHIPPED_SLOTS, TestServer } from "../support";

const DEVICES = {
  desktop: { viewport: { width: 1280, height: 720 } },
  phone: { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 },
};

const report = (line) => process.stdout.write(`${line}\n`);
const kilobytes = (bytes) => `${Math.round(bytes / 1000)} KB`;

/**
 * Runs in the page: plays the rounds, and times the frames of the first of each kind of scene, at the speed of life.
 * What lies between them is hurried, so that every feature of a game takes seconds and not minutes.
 */
async function timeFrames(rounds) {
  const { app, shell } = window.oddsmith;
  const seconds = {
    ...{ spin: 2, BIG_WIN: 2.5, wins: 1, cascade: 0.7, held: 1, symbolsChanged: 0.7, rowsUnlocked: 0.7 },
    ...{ freeGamesStarted: 1.2, holdStarted: 0.7, respin: 1, wheelSpun: 1.2, ballDropped: 1, chosen: 0.7 },
  };
  const frames = [];
  let [until, last] = [0, 0];
  app.bus.onAny(({ type, payload }) => {
    const scene = type === "ROUND_EVENT" ? payload.event.type : type;
    if (type === "STAGE/CHOICE_TARGETS") {
      setTimeout(() => app.bus.emit({ type: "UI/CHOOSE", payload: { choice: payload.targets[0].choice } }));
    }
    if (!seconds[scene]) return;
    until = performance.now() + 1000 * seconds[scene];
    seconds[scene] = 0;
    app.clock.speed = 1;
  });
  app.onFrame = (scriptMs) => {
    const now = performance.now();
    if (now > until) app.clock.speed = 20;
    // The first frame of a scene also draws all that was hurried past.
    if (now <= until && last > 0) frames.push({ scriptMs, gapMs: now - last });
    last = now <= until ? now : 0;
  };
  for (let round = 0; round < rounds; round++) {
    app.bus.emit({ type: "UI/SPIN" });
    do await new Promise((next) => setTimeout(next, 50));
    while (shell.store.getState().round !== "IDLE");
  }
  return frames;
}

browserSuite("benchmark", () => {
  // One for all, as a server that has just started is busy with its games' figures.
  const server = new TestServer({ games: SHIPPED_SLOTS });
  beforeAll(async () => void (await server.start()));
  afterAll(() => server.stop());

  test.each(SHIPPED_SLOTS)("download before the first spin of %s", async (id) => {
    for (const [name, device] of Object.entries(DEVICES)) {
      const requests = [];
      const prepare = (page) => page.on("request", (request) => requests.push(request));
      const game = await openGame(server, { game: id, device, prepare });
      await game.page.waitForLoadState("networkidle");
      let [scripts, total] = [0, 0];
      for (const request of requests.filter((each) => each.url().startsWith("http"))) {
        const { responseBodySize, responseHeadersSize } = await request.sizes();
        total += responseBodySize + responseHeadersSize;
        if (request.url().endsWith(".js")) scripts += gzipSync(await (await request.response()).body()).length;
      }
      await game.page.close();
      report(`${id} on a ${name}: ${kilobytes(scripts)} of gzipped JS, ${kilobytes(total)} transferred in all`);
      expect.soft(scripts).toBeLessThanOrEqual(300_000);
      expect.soft(total).toBeLessThanOrEqual(1_500_000);
    }
  });

  test.each(SHIPPED_SLOTS)("frames of %s on Canvas2D at 1280x720, through its features and a big win", async (id) => {
    const { steps, token } = await planTour(server, id);
    const seeds = steps.flatMap(({ seed, mode }) => (mode ? [] : seed));
    const query = { seed: seeds.join() };
    const game = await openGame(server, { game: id, token, device: DEVICES.desktop, query, sound: true });
    // A first touch starts the music, which is synthesised once.
    await game.page.mouse.click(5, 300);
    await game.page.waitForTimeout(1500);
    const frames = await game.page.evaluate(timeFrames, seeds.length);
    const scripts = frames.map(({ scriptMs }) => scriptMs);
    const fps = (frames.length * 1000) / frames.reduce((sum, { gapMs }) => sum + gapMs, 0);
    const at = (share) => `${percentile(scripts, share).toFixed(1)} ms`;
    report(
      `${id}: ${frames.length} frames at ${fps.toFixed(1)} fps; script a frame: median ${at(0.5)}, p95 ${at(0.95)}, p99 ${at(0.99)}`,
    );
    expect.soft(percentile(scripts, 0.95)).toBeLessThan(2);
    // A 60 Hz display, less the odd frame that is lost to decoding a picture.
    expect.soft(fps).toBeGreaterThan(58);
  });
});
