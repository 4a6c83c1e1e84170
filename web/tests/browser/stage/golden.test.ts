import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { browserSuite, openGame, REPOSITORY, useServer } from "../../support";
import { flatTheme, serveTheme } from "./flatTheme";

const GAME = "tests/cases/bench-lines.json";
const GOLDEN = fileURLToPath(new URL("golden", import.meta.url));
const WINDOWS = {
  "16x9": [640, 360],
  "16x10": [640, 400],
  "21x9": [840, 360],
  "9x16": [360, 640],
  "3x4": [480, 640],
  "1x1": [500, 500],
};
/** The share of pixels that may differ visibly. Builds of Chromium smooth edges and text a little differently. */
const TOLERANCE = 0.004;

const screen = ["H1 L1 L2", "L3 WILD SCATTER", "L4 H2 H1", "H3 H1 L5", "L2 H2 L1"].map((reel) => reel.split(" "));
const round = (line, cells) => ({
  roundId: "golden",
  stake: 1_000_000,
  payout: 2_500_000,
  events: [
    { type: "spin", index: 0, reelSet: "base", stops: [3, 7, 11, 2, 5], screen },
    {
      type: "wins",
      wins: [{ kind: "line", symbol: "H1", line, count: 4, cells, symbols: [], multiplier: 1, credits: 50 }],
      credits: 50,
      total: 50,
    },
    { type: "roundEnded", credits: 50 },
  ],
});

/** Runs in the page: a new scene on a stopped clock, then the round frame by frame. It keeps three of the frames. */
async function film(round) {
  const { app, scenes, scenesByName, step, replay } = window.oddsmith;
  const frames = {};
  const keep = (name) => {
    const small = Object.assign(document.createElement("canvas"), { width: innerWidth / 2, height: innerHeight / 2 });
    app.render();
    small.getContext("2d").drawImage(app.renderer.canvas, 0, 0, small.width, small.height);
    frames[name] = small;
  };
  await app.resources.loadBundle(`base/${app.layout.orientation}`);
  app.clock.instant = true;
  await scenes.replace(new scenesByName.SlotMachine(app));
  app.clock.instant = false;
  app.bus.emit({ type: "UI/HUD_INSETS", payload: { top: 0, right: 0, bottom: 60, left: 0 } });
  const off = app.bus.on("SPIN_STOP", () => keep("stop"));
  replay(round);
  await step(1.1);
  keep("spin");
  await step(1.2);
  keep("win");
  await step(1);
  off();

  const sheet = Object.assign(document.createElement("canvas"), {
    width: frames.stop.width * 3,
    height: frames.stop.height,
  });
  for (const [index, name] of ["spin", "stop", "win"].entries())
    sheet.getContext("2d").drawImage(frames[name], index * frames.stop.width, 0);
  return sheet.toDataURL().split(",")[1];
}

/** Runs in the page: the share of pixels that differ visibly between two PNGs, in the worst of their three frames. */
async function difference(pictures) {
  const [one, other] = await Promise.all(
    pictures.map(async (base64) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
      context.drawImage(bitmap, 0, 0);
      return context.getImageData(0, 0, bitmap.width, bitmap.height);
    }),
  );
  if (one.width !== other.width || one.height !== other.height) return 1;
  const changed = [0, 0, 0];
  for (let pixel = 0; pixel < one.width * one.height; pixel++) {
    const differs = [0, 1, 2].some(
      (channel) => Math.abs(one.data[pixel * 4 + channel] - other.data[pixel * 4 + channel]) > 40,
    );
    if (differs) changed[Math.floor(((pixel % one.width) * 3) / one.width)]++;
  }
  return (Math.max(...changed) * 3) / (one.width * one.height);
}

browserSuite("golden frames", () => {
  const server = useServer({ games: [GAME] });
  const { id, symbols } = JSON.parse(readFileSync(join(REPOSITORY, GAME), "utf8"));

  test.each(["canvas", "webgl2"])("a spin, a stop and a win on %s, in six shapes of window", async (renderer) => {
    const prepare = (page) => serveTheme(page, id, flatTheme(id, symbols));
    const game = await openGame(server, { game: id, query: { renderer }, speed: 1, prepare });
    const { page } = game;
    await game.until('oddsmith.scenes.current.id === "SlotMachine"');
    expect(await page.evaluate("oddsmith.app.stop(), oddsmith.app.backend")).toBe(renderer);
    const rows = [0, 1, 2, 1, 0];
    const line = (await game.api("game")).sheet.mechanic.lines.findIndex((other) => other.join() === rows.join());
    expect(line).toBeGreaterThanOrEqual(0);
    const cells = rows.slice(0, 4).map((row, reel) => [reel, row]);

    for (const [shape, [width, height]] of Object.entries(WINDOWS)) {
      await page.setViewportSize({ width, height });
      await game.until(
        `oddsmith.app.layout.aspect === "${shape.replace("x", ":")}" && oddsmith.app.layout.width === ${width}`,
      );
      // The HUD measures itself on the frame after a resize.
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
      const drawn = await page.evaluate(film, round(line, cells));
      const name = `${renderer}-${shape}.png`;
      if (process.env.UPDATE_GOLDEN) {
        mkdirSync(GOLDEN, { recursive: true });
        writeFileSync(join(GOLDEN, name), drawn, "base64");
      }
      expect(existsSync(join(GOLDEN, name)), `${name} is missing; run with UPDATE_GOLDEN=1`).toBe(true);
      const golden = readFileSync(join(GOLDEN, name), "base64");
      const changed = await page.evaluate(difference, [drawn, golden]);
      if (changed > TOLERANCE) writeFileSync(join(tmpdir(), name), drawn, "base64");
      expect(changed, `${name} differs; what was drawn is in ${tmpdir()}`).toBeLessThanOrEqual(TOLERANCE);

      // The tolerance must not be so wide as to hide one wrong winner.
      if (shape !== "21x9") continue;
      const wrong = await page.evaluate(film, round(line, cells.slice(0, 3)));
      expect(await page.evaluate(difference, [wrong, golden])).toBeGreaterThan(TOLERANCE);
    }
    expect(game.errors).toEqual([]);
  });
});
