import { expect, test } from "vitest";
import { browserSuite, findSeed, openGame, PLAIN_HTTP_HOST, SHIPPED_SLOT, useServer } from "../../support";
import { expectShownAsSent, heard, probe, SMALL } from "./probe";

/** Spins, and stops time as the round reaches the event that `condition` describes. */
async function spinUntil(game, condition) {
  await game.idle();
  await game.page.evaluate(`oddsmith.app.bus.on("ROUND_EVENT", ({ payload: { event, index } }) => {
    if (window.reached === undefined && (${condition})) { oddsmith.app.clock.speed = 0; window.reached = index; }
  })`);
  await game.press();
  await game.until("window.reached !== undefined");
  return game.page.evaluate("reached");
}

const roundIsOver = (game) => game.until("oddsmith.rounds.length > 0").then(() => game.idle());

browserSuite("playing", () => {
  const server = useServer();
  const open = (eventType, options = {}) => {
    const seed = findSeed(SHIPPED_SLOT, eventType);
    return openGame(server, {
      prepare: probe,
      speed: 30,
      device: SMALL,
      ...options,
      query: { seed, ...options.query },
    });
  };

  test("a change of scene in free games carries the round on", async () => {
    const game = await open("freeGamesStarted");
    const reached = await spinUntil(game, 'event.type === "freeSpin" && event.number === 2');
    await game.page.evaluate(async () => {
      const { app, scenes, scenesByName } = window.oddsmith;
      scenes.current.pause();
      app.clock.speed = 30;
      await scenes.replace(new scenesByName.LoadingPage(app));
      window.readings.length = 0;
      await scenes.replace(new scenesByName.SlotMachine(app));
    });
    await roundIsOver(game);
    await expectShownAsSent(game, reached);
  });

  test("turning the phone in a spin, turbo and endless skipping change nothing that is shown", async () => {
    const game = await open("freeGamesStarted", { speed: 10, device: { viewport: { width: 360, height: 640 } } });
    await game.page.getByRole("button", { name: "Turbo" }).click();
    await spinUntil(game, 'event.type === "spin" && event.index === 1');
    await game.page.setViewportSize({ width: 640, height: 360 });
    await game.page.evaluate('oddsmith.app.onFrame = () => oddsmith.app.bus.emit({ type: "UI/SKIP" })');
    await game.setSpeed(10);
    await roundIsOver(game);
    await expectShownAsSent(game);
  });

  test("reels stop left to right, 140 ms apart, and wait on a reel that can start free games", async () => {
    const game = await open("freeGamesStarted");
    await spinUntil(game, "index === 0");
    await game.page.evaluate("oddsmith.app.stop(), oddsmith.app.clock.speed = 1, oddsmith.step(6)");
    const stops = (await heard(game, "REEL_STOP")).slice(0, 5);
    const [{ payload: anticipated }] = await heard(game, "ANTICIPATION");
    expect(stops.map(({ payload }) => payload.index)).toEqual([0, 1, 2, 3, 4]);
    expect(Math.abs(stops[1].time - stops[0].time - 0.14)).toBeLessThan(1 / 60);
    expect(stops[anticipated.reel].time - stops[anticipated.reel - 1].time).toBeGreaterThan(1);
  });

  test("a skip lands all reels together, even when free games are coming", async () => {
    const game = await open("freeGamesStarted");
    await spinUntil(game, "index === 0");
    await game.page.evaluate(
      'oddsmith.app.stop(), oddsmith.app.clock.speed = 1, oddsmith.app.bus.emit({ type: "UI/SKIP" })',
    );
    await game.page.evaluate("oddsmith.step(0.1)");
    const times = (await heard(game, "REEL_STOP")).map(({ time }) => time);
    expect(times).toEqual(Array(5).fill(times[0]));
    expect(await heard(game, "ANTICIPATION")).toEqual([]);
  });

  test("with reduced motion no symbol moves, and the round is the same", async () => {
    const game = await open("freeGamesStarted", { device: { reducedMotion: "reduce" } });
    await game.idle();
    await game.page.evaluate(() => {
      const { app } = window.oddsmith;
      window.places = new Set();
      app.onFrame = () =>
        window.places.add(
          app.stage
            .getChildByLabel("reels", true)
            .getChildrenByLabel("symbol", true)
            .map(({ y }) => y + 0)
            .join(),
        );
    });
    await game.spin();
    await expectShownAsSent(game);
    expect(await game.page.evaluate("places.size")).toBe(1);
  });

  test("between rounds each win is shown alone, with its line and amount, until the next spin", async () => {
    const game = await open("wins");
    await game.spin();
    const { wins } = (await expectShownAsSent(game)).events.findLast(({ type }) => type === "wins");
    const shown = await game.page.evaluate(async (count) => {
      const { app, step } = window.oddsmith;
      app.stop();
      app.clock.speed = 1;
      const seen = {};
      for (let turn = 0; turn <= count; turn++) {
        await step(1.5);
        const { caption, winners } = window.read();
        seen[caption] = winners.length;
      }
      return seen;
    }, wins.length);
    const { line, count, credits, cells } = wins.find((win) => win.kind === "line");
    const caption = Object.keys(shown).find((text) => text.startsWith(`Line ${line + 1} `));
    expect(Object.keys(shown)).toHaveLength(wins.length);
    expect(caption).toMatch(new RegExp(`${count} × .* ${(credits / 20).toFixed(2)}$`));
    expect(shown[caption]).toBe(cells.length);
    await game.page.evaluate('oddsmith.app.bus.emit({ type: "UI/SPIN" }), oddsmith.step(0.1)');
    expect(await game.page.evaluate("read()")).toMatchObject({ caption: [], winners: [] });
  });

  test("a replay shows the same frames again and moves no money", async () => {
    const game = await open("wins");
    await game.spin();
    const first = await game.page.evaluate("readings.splice(0)");
    const balance = await game.amount("balance");
    await game.page.evaluate("oddsmith.replay(JSON.parse(JSON.stringify(oddsmith.rounds[0])))");
    await game.until(`readings.length === ${first.length}`);
    await game.idle();
    const again = await game.page.evaluate("readings");
    expect(again.map(({ screen, winners, win }) => [screen, winners, win])).toEqual(
      first.map(({ screen, winners, win }) => [screen, winners, win]),
    );
    expect([await game.amount("balance"), (await game.api("session")).balance]).toEqual([balance, balance]);
  });

  test("a wheel stops on the server's segment, and an unknown feature gets a banner", async () => {
    const game = await openGame(server, { prepare: probe, speed: 10, device: SMALL });
    await game.until('oddsmith.scenes.current.id === "SlotMachine"');
    await game.page.evaluate(() => {
      const { app, replay } = window.oddsmith;
      window.seen = {};
      app.bus.on("ROUND_EVENT_SHOWN", ({ payload }) => {
        if (payload.index !== 0) return;
        const prizes = app.stage.getChildrenByLabel("segment", true);
        window.seen.underPointer = prizes.sort((a, b) => a.getGlobalPosition().y - b.getGlobalPosition().y)[0].text;
      });
      app.onFrame = () =>
        Object.assign(window.seen, window.read().banner.length > 0 && { banner: window.read().banner });
      const events = [
        { type: "custom", feature: "wheel", data: { segments: [20, 40, 100, 60, 400, 80], index: 4 } },
        { type: "custom", feature: "mystery", data: null },
        { type: "roundEnded", credits: 0 },
      ];
      replay({ roundId: "wheel", stake: 1_000_000, payout: 0, events });
    });
    await game.until("readings.length === 3");
    expect(await game.page.evaluate("seen")).toEqual({ underPointer: "20.00", banner: ["Special feature"] });
    expect((await heard(game, "FEATURE_TRIGGERED")).map(({ payload }) => payload.kind)).toEqual(["WHEEL", "mystery"]);
    expect([...game.errors, ...(await heard(game, "ERROR"))]).toEqual([]);
  });

  test("it plays on WebGL2", async () => {
    const game = await open("wins", {
      query: { renderer: "webgl2" },
      device: { viewport: { width: 480, height: 300 } },
    });
    await game.spin();
    await expectShownAsSent(game);
    expect(await game.page.evaluate("oddsmith.app.renderer.gl instanceof WebGL2RenderingContext")).toBe(true);
  });

  test("without WebGL2 or a secure context it plays on Canvas2D", async () => {
    const withoutWebGl = () => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === "2d" ? getContext.call(this, kind, options) : null;
      };
    };
    const game = await open("wins", {
      query: { renderer: "webgl2" },
      origin: `http://${PLAIN_HTTP_HOST}:${server.port}`,
      prepare: (page) => Promise.all([probe(page), page.addInitScript(withoutWebGl)]),
    });
    await game.spin();
    await expectShownAsSent(game);
    expect(await game.page.evaluate("[oddsmith.app.backend, crypto.subtle]")).toEqual(["canvas", undefined]);
  });
});
