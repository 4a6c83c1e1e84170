import { expect, test } from "vitest";
import { browserSuite, openGame, SHIPPED_SLOTS, useServer } from "../../support";
import { planTour } from "../shipped/tour";

/** The share of pixels that may differ visibly: the painter puts sprites on whole pixels, and Pixi does not. */
const TOLERANCE = 0.002;
/** A scatter swells as it lands, and is then scaled anew in each frame. */
const NO_SCATTER = "5";

/** Runs in the page. `compare` draws the scene both ways, and gives the share of pixels that differ. */
function installComparison() {
  const { app } = window.oddsmith;
  const { renderer } = app;
  app.stop();
  app.clock.speed = 1;
  const pixels = () => {
    const small = new OffscreenCanvas(innerWidth / 4, innerHeight / 4).getContext("2d");
    small.imageSmoothingQuality = "high";
    small.drawImage(renderer.canvas, 0, 0, small.canvas.width, small.canvas.height);
    return small.getImageData(0, 0, small.canvas.width, small.canvas.height).data;
  };
  const differ = (one, other) => {
    let count = 0;
    for (let at = 0; at < one.length; at += 4) {
      if ([0, 1, 2].some((channel) => Math.abs(one[at + channel] - other[at + channel]) > 56)) count++;
    }
    return (count * 4) / one.length;
  };
  let last = pixels();
  window.compare = () => {
    const { tick } = renderer;
    app.render();
    const [painted, byPixi] = [pixels(), renderer.tick !== tick];
    renderer.render(app.stage);
    const result = { byPixi, differs: differ(painted, pixels()), moved: differ(painted, last) };
    last = painted;
    // So that what changes next meets steps that have already drawn.
    app.render();
    return result;
  };
  // On the screens that ask, nothing else has a mask.
  window.drawsReels = () => {
    const context = renderer.canvas.getContext("2d");
    let clips = 0;
    context.clip = () => clips++;
    app.render();
    delete context.clip;
    return clips > 0;
  };
}

/** Runs in the page: plays the rounds in long strides, and compares a frame after each. */
async function compareRounds(rounds) {
  const { app, shell } = window.oddsmith;
  const results = [];
  let scene = "";
  app.bus.on("ROUND_EVENT", ({ payload }) => (scene = payload.event.type));
  app.bus.on("BIG_WIN", () => (scene = "bigWin"));
  app.bus.on("STAGE/CHOICE_TARGETS", ({ payload }) =>
    setTimeout(() => app.bus.emit({ type: "UI/CHOOSE", payload: { choice: payload.targets[0].choice } })),
  );
  for (let round = 0; round < rounds; round++) {
    app.bus.emit({ type: "UI/SPIN" });
    do {
      await new Promise((next) => setTimeout(next));
      const isNew = results.filter((result) => result.scene === scene).length < 3;
      app.clock.advance(isNew ? 0.2 : 3);
      if (isNew) results.push({ scene, ...compare() });
    } while (shell.store.getState().round !== "IDLE");
  }
  return results;
}

/** Runs in the page: spins once, a frame at a time, and tells of each frame what the reels drew. */
async function watchSpin(slamAt) {
  const { app } = window.oddsmith;
  const context = app.renderer.canvas.getContext("2d");
  const spy = (owner, name, note) => {
    const real = owner[name];
    owner[name] = function (...given) {
      note(...given);
      return real.apply(this, given);
    };
  };
  // Until no more copies are being made.
  let calm = 0;
  spy(OffscreenCanvas.prototype, "transferToImageBitmap", () => (calm = 0));
  while (calm++ < 5) await new Promise((next) => requestIdleCallback(next));
  const frames = [];
  let [inReels, landed] = [false, false];
  spy(context, "clip", () => (inReels = true));
  spy(context, "restore", () => (inReels = false));
  spy(context, "drawImage", ({ width, height }, ...place) => {
    const frame = frames.at(-1);
    if (!inReels || !frame) return;
    frame[place.length === 2 ? "copied" : "scaled"]++;
    if (place.length === 2) frame.largestCopy = Math.max(frame.largestCopy, width * height);
  });
  app.bus.on("STAGE/LANDED", () => (landed = true));
  const stopping = new Promise((next) => app.bus.on("STAGE/STOP_REELS", next));
  app.bus.emit({ type: "UI/SPIN" });
  await stopping;
  // For each reel, the opacity of its long tile and of each symbol's own.
  const tiles = () =>
    app.stage.getChildrenByLabel("streak", true).map(({ alpha, parent }) => ({
      long: alpha,
      own: [...new Set(parent.children.slice(1).flatMap((view) => (view.visible ? view.children[0].alpha : [])))],
    }));
  while (!landed) {
    if (frames.length === slamAt) app.bus.emit({ type: "UI/SKIP" });
    app.clock.advance(1 / 30);
    frames.push({ copied: 0, scaled: 0, largestCopy: 0, tiles: tiles() });
    app.render();
    await new Promise((next) => setTimeout(next));
  }
  return frames;
}

/** Runs in the page: changes a few views of every kind at random, and compares a frame after each change. */
async function compareChanges(seed) {
  const { app } = window.oddsmith;
  const random = () => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const all = (view) => [view, ...view.children.flatMap(all)];
  const [Sprite, Panel, Text, Graphics] = ["sprite", "nineSliceSprite", "text", "graphics"].map(
    (kind) => all(app.stage).find(({ renderPipeId }) => renderPipeId === kind).constructor,
  );
  const Container = app.stage.constructor;
  const textures = Object.values(app.resources.theme.symbols).map(({ still }) => app.resources.getTexture(still));
  const color = () => pick([0xff0000, 0x00ff00, 0xffffff, 0x00ffff]);
  const shape = (ink) =>
    pick([
      () => ink.rect(-60, -40, 120, 80).fill(color()),
      () => ink.circle(0, 0, 50).stroke({ color: color(), width: 12 }),
      () => ink.ellipse(0, 0, 70, 30).fill({ color: color(), alpha: 0.6 }),
      () => ink.roundRect(-50, -50, 100, 100, 8).fill(color()).stroke({ color: color(), width: 8 }),
      () => ink.moveTo(-60, 0).lineTo(0, 50).lineTo(60, -30).stroke({ color: color(), width: 14, cap: "round" }),
    ])();
  const makers = [
    () => new Sprite({ texture: pick(textures), anchor: 0.5 }),
    () => new Panel({ texture: pick(textures), leftWidth: 40, rightWidth: 30, width: 200, height: 120 }),
    () => new Text({ text: "88", anchor: 0.3, style: { fontSize: 90, fontWeight: "900", fill: color(), padding: 9 } }),
    () => shape(new Graphics()),
  ];
  for (const scene of app.stage.children) scene.visible = false;
  const groups = [0, 1].map(() => app.stage.addChild(new Container({ sortableChildren: true })));
  const place = (view) => view.position.set(random() * innerWidth, random() * innerHeight);
  const views = [...makers, ...makers, makers[0], makers[0]].map((make) => pick(groups).addChild(make()));
  for (const view of views) place(view);

  // Each gives a function that undoes it if it is one that only Pixi can draw.
  const changes = {
    move: (view) => void place(view),
    scale: (view) => void view.scale.set(pick([-1, 0.7, 1, 1.4]), pick([0.7, 1])),
    turn(view) {
      view.rotation = pick([0, 0, 0.7]);
    },
    fade(view) {
      pick([view, view.parent]).alpha = pick([0, 0.5, 1, 1, 1]);
    },
    hide(view) {
      view.visible = !view.visible || random() < 0.5;
    },
    order(view) {
      view.zIndex = random();
    },
    adopt: (view) => void pick(groups).addChild(view),
    shift(view) {
      view.parent.x = pick([0, 40]);
    },
    blend(view) {
      view.blendMode = pick(["add", "multiply", "normal", "normal"]);
    },
    repaint(view) {
      if (view instanceof Graphics) shape(random() < 0.7 ? view.clear() : view);
      else if (view instanceof Text) view.text = pick(["W", "MM", "808"]);
      else view.texture = pick(textures);
    },
    restyle(view) {
      if (view instanceof Text) view.style.fill = color();
      else if (view instanceof Panel) view.width = pick([50, 260]);
      else view.anchor?.set(pick([0, 1]));
    },
    replace(view) {
      const next = view.parent.addChild(pick(makers)());
      place(next);
      views[views.indexOf(view)] = next;
      view.destroy();
    },
    mask({ parent }) {
      const old = parent.mask;
      parent.mask = old ? null : parent.addChild(new Graphics().rect(40, 40, 400, 200).fill(0xffffff));
      old?.destroy();
    },
    tint(view) {
      view.tint = 0xff0000;
      return () => (view.tint = 0xffffff);
    },
    hole({ parent }) {
      const ring = parent.addChild(new Graphics().circle(200, 150, 90).fill(color()));
      app.render();
      ring.circle(200, 150, 60).cut();
      return () => ring.destroy();
    },
    onRender(view) {
      view.onRender = () => (view.x = 100);
      return () => (view.onRender = null);
    },
    shake() {
      app.stage.x = 30;
      return () => (app.stage.x = 0);
    },
  };
  const results = [];
  for (let turn = 0; turn < 200; turn++) {
    // Long enough for sprites to get their copies, and after a frame of Pixi's for the painter to take over again.
    for (let frame = 0; frame < (results.at(-1)?.byPixi ? 40 : 9); frame++) app.render();
    await new Promise((next) => requestIdleCallback(next, { timeout: 100 }));
    app.render();
    const change = pick(Object.keys(changes));
    const undo = changes[change](pick(views));
    results.push({ turn, change, needsPixi: Boolean(undo), ...compare() });
    undo?.();
  }
  return results;
}

browserSuite("the Canvas2D painter", () => {
  const server = useServer({ games: SHIPPED_SLOTS });
  const device = { viewport: { width: 640, height: 360 } };

  async function open(options) {
    const game = await openGame(server, { device, speed: 1, ...options });
    await game.until('oddsmith.scenes.current.id === "SlotMachine"');
    await game.page.evaluate(installComparison);
    return game;
  }

  test.each(["tidepool", "midnight-fair", "aurora-peaks"])(
    "draws every scene of %s itself, and as Pixi would",
    async (id) => {
      const { steps, token } = await planTour(server, id);
      const seeds = steps.flatMap(({ seed, mode }) => (mode ? [] : seed));
      const game = await open({ game: id, token, query: { seed: seeds.join() } });
      const results = await game.page.evaluate(compareRounds, seeds.length);
      expect(results.map(({ scene }) => scene)).toEqual(expect.arrayContaining(["spin", "wins", "bigWin"]));
      expect(results.filter(({ byPixi, differs }) => byPixi || differs > TOLERANCE)).toEqual([]);
      expect(game.errors).toEqual([]);
    },
  );

  test.each(["aurora-peaks", "neon-sevens"])("the first spin of %s finds every symbol scaled ahead", async (game) => {
    const { page } = await open({
      game,
      device: { viewport: { width: 1280, height: 720 } },
      query: { seed: NO_SCATTER },
    });
    const frames = await page.evaluate(watchSpin);
    expect(frames.length).toBeGreaterThan(20);
    expect(frames.filter(({ copied, scaled }) => copied < 9 || scaled > 0)).toEqual([]);
  });

  test("a long tile is scaled ahead even where it is too large to earn a copy", async () => {
    const { page } = await open({ game: "aurora-peaks", device: { viewport: { width: 2560, height: 1440 } } });
    const frames = await page.evaluate(watchSpin, 12);
    expect(Math.max(...frames.map(({ largestCopy }) => largestCopy))).toBeGreaterThan(400 * 400);
  });

  test.each([
    ["left to stop", -1],
    ["slammed", 12],
  ])("a reel of drawn height that is %s has its symbols' tiles, or while it blurs one long tile", async (_, slamAt) => {
    const { page } = await open({ game: "aurora-peaks", query: { seed: NO_SCATTER } });
    const frames = await page.evaluate(watchSpin, slamAt);
    const [sharp, blurred] = [
      { long: 0, own: [1] },
      { long: 1, own: [0] },
    ];
    const looks = new Set(frames.flatMap(({ tiles }) => tiles.map((reel) => JSON.stringify(reel))));
    expect([...looks].map((look) => JSON.parse(look))).toEqual([sharp, blurred]);
    expect(frames.at(-1).tiles).toEqual(Array(6).fill(sharp));
  });

  test("a payline is not seen before it is traced", async () => {
    const game = await open({});
    const [untraced, half] = await game.page.evaluate(() => {
      const lines = window.oddsmith.app.stage.getChildByLabel("lines", true);
      compare();
      lines.draw([{ kind: "line", line: 0, cells: [0, 1, 2].map((reel) => [reel, 1]) }]);
      return [0, 0.5].map((share) => {
        lines.reveal(share);
        return compare().moved;
      });
    });
    expect(untraced).toBe(0);
    expect(half).toBeGreaterThan(TOLERANCE);
  });

  test("the reels are not drawn under a bonus, except as it fades in", async () => {
    const game = await open({ game: "aurora-peaks", query: { seed: "6b" } });
    const drawn = await game.page.evaluate(async () => {
      const { app, scenes, step } = window.oddsmith;
      const bonus = scenes.current.built.stage.board.children.filter((view) => view.veil?.scenery);
      app.bus.emit({ type: "UI/SPIN" });
      while (!bonus.some(({ visible }) => visible)) await step(0.1);
      const fading = drawsReels();
      await step(0.4);
      return { fading, open: drawsReels() };
    });
    expect(drawn).toEqual({ fading: true, open: false });
  });

  test("what lies under a grand banner stands still, but only while that is open", async () => {
    const game = await open({});
    const drawn = await game.page.evaluate(async () => {
      const { scenes, step } = window.oddsmith;
      const { banner } = scenes.current.built.stage;
      const drawsReelsAfter = async (seconds) => {
        await step(seconds);
        await new Promise((next) => setTimeout(next));
        return drawsReels();
      };
      const grand = { title: "BIG", grand: true };
      banner.open(grand);
      const open = await drawsReelsAfter(0.3);
      void banner.close();
      const closing = await drawsReelsAfter(0.1);
      await step(0.3);
      banner.open(grand);
      await step(0.1);
      void banner.close();
      return { open, closing, closedEarly: await drawsReelsAfter(0.15) };
    });
    expect(drawn).toEqual({ open: false, closing: true, closedEarly: true });
  });

  test.each([1, 2])("follows random changes to a scene, and leaves to Pixi what it must (seed %i)", async (seed) => {
    const game = await open({});
    const results = await game.page.evaluate(compareChanges, seed);
    expect(results.filter(({ differs }) => differs > TOLERANCE)).toEqual([]);
    expect(results.filter(({ byPixi, needsPixi }) => byPixi && !needsPixi)).toEqual([]);
    // The tolerance must not be so wide as to hide a change.
    expect(results.filter(({ moved }) => moved > TOLERANCE).length).toBeGreaterThan(results.length / 3);
    expect(game.errors).toEqual([]);
  });
});
