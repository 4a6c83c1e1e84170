import { expect, test } from "vitest";
import { browserSuite, findSeed, openGame, SHIPPED_SLOT, useServer } from "../../support";

/** Runs in the page before its scripts: counts the pictures that are decoded and not yet closed. */
function countBitmaps() {
  const open = new Set();
  const { createImageBitmap } = window;
  const { close } = ImageBitmap.prototype;
  window.openBitmaps = open;
  window.createImageBitmap = async (...args) => {
    const bitmap = await createImageBitmap(...args);
    open.add(bitmap);
    return bitmap;
  };
  ImageBitmap.prototype.close = function () {
    open.delete(this);
    close.call(this);
  };
}

/** Runs in the page: drives the game by hand, far faster than a display could. */
function installDriver() {
  const { app, scenes, scenesByName, shell } = window.oddsmith;
  const { port1, port2 } = new MessageChannel();
  const nextTask = () =>
    new Promise((resolve) => Object.assign(port1, { onmessage: resolve }) && port2.postMessage(null));
  const nextState = () =>
    new Promise((resolve) => {
      const stop = app.bus.on("ROUND_STATE", () => resolve(stop()));
    });
  const runUntil = async (isDone) => {
    while (!isDone()) {
      // Waiting for the server is no reason to spin the reels for hours, or to take its processor.
      if (shell.store.getState().round === "SPIN_REQUESTED") await nextState();
      await nextTask();
      app.clock.advance(1);
    }
  };
  const finish = (work) => {
    let done = false;
    return Promise.all([work.finally(() => (done = true)), runUntil(() => done)]);
  };
  app.stop();
  app.clock.speed = 1;
  window.played = 0;
  app.bus.on("ROUND_END", () => window.played++);
  app.bus.on("ROUND_EVENT_SHOWN", ({ payload }) => payload.event.type === "wins" && app.render());
  window.playRounds = async (count) => {
    for (const last = window.played + count; window.played < last; ) {
      const before = window.played;
      app.bus.emit({ type: "UI/SPIN" });
      await runUntil(() => window.played > before && shell.store.getState().round === "IDLE");
    }
  };
  window.changeScenes = async (count) => {
    for (let change = 0; change < count; change++) {
      await finish(scenes.replace(new scenesByName[change % 2 ? "SlotMachine" : "LoadingPage"](app)));
      app.render();
    }
  };
  window.rest = () => {
    app.bus.emit({ type: "STAGE/COVER", payload: { covered: false }, waitUntil() {} });
    for (let second = 0; second < 3; second++) app.clock.advance(1);
    app.render();
  };
}

async function measure(game, devtools) {
  await game.page.evaluate("rest()");
  await devtools.send("HeapProfiler.collectGarbage");
  const alive = async (expression) => {
    const { result } = await devtools.send("Runtime.evaluate", { expression, objectGroup: "count" });
    const { objects } = await devtools.send("Runtime.queryObjects", {
      prototypeObjectId: result.objectId,
      objectGroup: "count",
    });
    await devtools.send("Runtime.releaseObjectGroup", { objectGroup: "count" });
    return Number(/\d+/.exec(objects.description)[0]);
  };
  const views = await game.page.evaluate(
    "(function count(node) { return node.children.reduce((sum, child) => sum + count(child), 1); })(oddsmith.app.stage)",
  );
  return {
    exact: {
      domListeners: (await devtools.send("Memory.getDOMCounters")).jsEventListeners,
      ...(await game.page.evaluate(() => {
        const { app, scenes } = window.oddsmith;
        return {
          busListeners: app.bus.listenerCount,
          clockListeners: app.clock.listenerCount + scenes.current.built.stage.clock.listenerCount,
          themeTextures: app.resources.usage.textures,
          bitmaps: window.openBitmaps.size,
        };
      })),
    },
    // Everything that the garbage collector could not free, whoever holds it.
    textures: await alive(
      "Object.getPrototypeOf(oddsmith.app.resources.getTexture(oddsmith.app.resources.theme.logo))",
    ),
    views,
    strayViews: (await alive("Object.getPrototypeOf(oddsmith.app.stage)")) - views,
  };
}

browserSuite("leaks", () => {
  const server = useServer({ games: [SHIPPED_SLOT] });

  test("500 rounds and 50 scene changes leave no listeners, textures or views behind", {
    timeout: 240_000,
  }, async () => {
    const freeGames = findSeed(SHIPPED_SLOT, "freeGamesStarted");
    const game = await openGame(server, {
      query: { seed: [freeGames, freeGames].join() },
      device: { viewport: { width: 320, height: 240 } },
      prepare: (page) => page.addInitScript(countBitmaps),
    });
    const devtools = await game.page.context().newCDPSession(game.page);
    await game.until('oddsmith.scenes.current.id === "SlotMachine"');
    await game.page.evaluate(installDriver);
    // Free games load all that loads late.
    await game.page.evaluate("playRounds(2)");
    await game.until("oddsmith.app.resources.usage.bundles.length === 4");
    const after = (work) => game.page.evaluate(work).then(() => measure(game, devtools));
    const fresh = await after("changeScenes(2)");
    const played = await after("playRounds(1)");
    const afterRounds = await after("playRounds(500)");
    const afterScenes = await after("changeScenes(50)");

    expect(afterRounds.exact).toEqual(played.exact);
    expect(afterScenes.exact).toEqual(fresh.exact);
    for (const { textures, strayViews } of [afterRounds, afterScenes]) {
      // Two counters keep their digits drawn, and Pixi's batches remember a few views until they are next used.
      expect(textures).toBeLessThan(fresh.textures + 40);
      expect(strayViews).toBeLessThan(fresh.strayViews + 10);
    }
    // Pools fill up in play, to a bound: three of 240 particles, and a symbol of 5 parts for each cell.
    expect(afterRounds.views).toBeLessThan(fresh.views + 3 * 240 + 15 * 5);
    expect(afterScenes.views).toBeLessThan(fresh.views + 25);
    expect([await game.amount("balance"), game.errors]).toEqual([(await game.api("session")).balance, []]);
  });
});
