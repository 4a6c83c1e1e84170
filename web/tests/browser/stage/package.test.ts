import { execSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import {
  browserSuite,
  COUNT_SCORES,
  findSeed,
  openArcade,
  openGame,
  REPOSITORY,
  SHIPPED_SLOT,
  startServer,
} from "../../support";
import { expectShownAsSent, probe, SMALL } from "./probe";

const WEB = join(REPOSITORY, "web");
const MODULES = join(WEB, "node_modules");

function run(command, cwd) {
  const env = {
    ...process.env,
    NODE_ENV: "production",
    PATH: `${join(MODULES, ".bin")}${delimiter}${process.env.PATH}`,
  };
  try {
    execSync(command, { cwd, env, stdio: "pipe" });
  } catch (error) {
    throw new Error(`${command} failed:\n${error.stdout}${error.stderr}`);
  }
}

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** A tenth of a second of a square wave. */
function wav() {
  const header = "524946464403000057415645666d74201000000001000100401f0000401f0000010008006461746120030000";
  return Buffer.concat([
    Buffer.from(header, "hex"),
    Buffer.from(Array.from({ length: 800 }, (_, at) => (at & 8 ? 96 : 160))),
  ]);
}

/** Runs in the page: notes the length of every sound that starts. */
function listenToSound() {
  const { start } = AudioBufferSourceNode.prototype;
  window.sounded = [];
  AudioBufferSourceNode.prototype.start = function (...args) {
    if (this.context instanceof AudioContext && !this.loop)
      window.sounded.push(Math.round((this.buffer?.duration ?? 0) * 100) / 100);
    start.apply(this, args);
  };
}

browserSuite("the npm package", () => {
  const studio = mkdtempSync(join(tmpdir(), "oddsmith-studio-"));
  afterAll(() => rmSync(studio, { recursive: true, force: true }));

  // As `npm install` would, but with no network: the tarball, beside links to only what it and the example declare.
  beforeAll(() => {
    run(`npm pack --pack-destination "${studio}"`, WEB);
    const installed = join(studio, "node_modules/oddsmith");
    mkdirSync(installed, { recursive: true });
    run(`tar -xzf ../../${readdirSync(studio).find((file) => file.endsWith(".tgz"))} --strip-components=1`, installed);
    const { dependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
    for (const name of [...Object.keys(dependencies), "vite"]) {
      mkdirSync(dirname(join(studio, "node_modules", name)), { recursive: true });
      symlinkSync(join(MODULES, name), join(studio, "node_modules", name), "junction");
    }
  });

  /** Builds a copy of the example's page, with `files` written over it, and plays `game` on it. */
  async function play(folder, files, game, options = {}) {
    const filter = (path) => !/node_modules|dist$/.test(path);
    cpSync(join(REPOSITORY, "examples/full-screen/web"), join(studio, folder), { recursive: true, filter });
    for (const [path, content] of files) write(join(studio, path), content);
    run("npm run build", join(studio, folder));
    const server = await startServer({
      games: [game],
      args: ["--web-dir", join(studio, folder, "dist")],
      ...options.server,
    });
    const prepare = (page) =>
      Promise.all([probe(page), page.addInitScript(listenToSound), page.addInitScript(COUNT_SCORES)]);
    return openGame(server, {
      speed: 10,
      device: SMALL,
      sound: true,
      prepare,
      game: options.id,
      query: options.query?.(),
    });
  }

  const blocksOf = (page) => readFileSync(join(REPOSITORY, "docs", page), "utf8");

  test("the manual's arcade view draws a run", async () => {
    const [, lines] = /```ts\n(.*?)```/s.exec(blocksOf("arcade.md"));
    const folder = join(studio, "arcade");
    const example = (file) => readFileSync(join(REPOSITORY, "examples/full-screen/web", file), "utf8");
    for (const file of ["package.json", "tsconfig.json"]) write(join(folder, file), example(file));
    write(join(folder, "vite.config.js"), example("vite.config.js").replace("play.html", "arcade.html"));
    write(join(folder, "arcade.html"), example("play.html").replace('class="play"', 'class="arcade"'));
    write(join(folder, "src/main.ts"), lines.replace("{ counter:", "{ numbers:").replaceAll(/\bcount\b/g, "opening"));
    run("npm run build", folder);
    const server = await startServer({ games: ["numbers"], args: ["--web-dir", join(folder, "dist")] });
    const game = await openArcade(server, { game: "numbers" });
    await game.start();
    const figure = await game.page.evaluate("oddsmith.arcade.presenter.scene.figure.text");
    expect([figure, game.errors]).toEqual([String((await game.view()).opening), []]);
  });

  test("the manual's entry point starts a game, and a rig animates its winning symbols", async () => {
    const [, lines] = /```ts\n(.*?)```/s.exec(blocksOf("runtime.md"));
    const extra = `
      import { SymbolFactory } from "oddsmith";
      import { Container } from "pixi.js";
      const rigs: { symbol: string; seconds: number }[] = [];
      for (const symbol of Object.keys(app.resources.theme.symbols)) {
        SymbolFactory.register(symbol, () => {
          const rig = { symbol, seconds: 0 };
          rigs.push(rig);
          return { view: new Container(), update: (seconds) => (rig.seconds += seconds) };
        });
      }
      Object.assign(window, { rigs, oddsmith: { app, scenes, rounds: [] } });`;
    const query = () => ({ seed: findSeed(SHIPPED_SLOT, "wins") });
    const game = await play("minimal", [["minimal/src/main.ts", lines + extra]], SHIPPED_SLOT, { query });
    await game.spin();
    const { wins } = await expectShownAsSent(game);
    const moved = await game.page.evaluate("rigs.filter((rig) => rig.seconds > 0).map((rig) => rig.symbol)");
    expect(moved).toEqual(expect.arrayContaining(wins[0].symbols));
  });

  test("the example adds a view, an animation and a sound for its Rust feature", async () => {
    const [folder, program] = ["examples/full-screen/game", "full-screen"];
    const query = () => ({
      seed: Array(2)
        .fill(findSeed(folder, "custom", program))
        .join(),
    });
    const game = await play("example", [], folder, { id: "full-screen", query, server: { program } });
    // The first press unlocks sound, and an effect that is not ready at its moment is dropped.
    await game.spin();
    await expectShownAsSent(game);
    await game.until("scores.sent > 10 && scores.back === scores.sent");
    await game.page.evaluate(() => {
      const { app } = window.oddsmith;
      window.seen = { flash: 0 };
      app.onFrame = () => {
        const { banner } = window.read();
        window.seen.flash = Math.max(window.seen.flash, app.stage.getChildByLabel("tile", true)?.alpha ?? 0);
        if (banner.length > 0) window.seen.banner ??= banner;
      };
      app.bus.on("feature:enter", ({ payload }) => payload.id === "fullScreen" && window.sounded.splice(0));
      app.bus.on("feature:exit", ({ payload }) => {
        if (payload.id === "fullScreen") window.seen.sounds = [...window.sounded];
      });
    });
    await game.setSpeed(2);
    await game.spin();
    await expectShownAsSent(game);
    const { banner, flash, sounds } = await game.page.evaluate("seen");
    expect(banner).toEqual(["Full screen!", "×2", "Line wins ×2"]);
    expect(flash).toBeGreaterThan(0.3);
    expect(sounds.filter((seconds) => seconds >= 1.8)).toHaveLength(1);
  });

  test("the recipes add a reel set, a theme, an animation, a sound and a feature", async () => {
    const files = [...blocksOf("recipes.md").matchAll(/^`(\S+)`\n\n```\w+\n(.*?)```/gms)].map(([, path, text]) => [
      path,
      text,
    ]);
    expect(files).toHaveLength(9);
    const harbour = join(studio, "harbour");
    const game = await play("pages", [...files, ["pages/public/assets/sfx/row_trace.wav", wav()]], harbour, {
      id: "harbour",
      query: () => ({ seed: findSeed(harbour, "freeGamesStarted") }),
    });
    await game.idle();
    await game.page.evaluate(() => {
      const { app } = window.oddsmith;
      window.seen = { tilted: false, traced: false, streak: "" };
      app.bus.on("STAGE/TRACE_ROW", () => Object.assign(window.seen, { traced: true }));
      app.onFrame = () => {
        window.seen.tilted ||= app.stage
          .getChildByLabel("winners", true)
          .children.some(({ rotation }) => rotation > 0.05);
        window.seen.streak = app.stage.getChildByLabel("streak", true).toJSON()?.text ?? window.seen.streak;
      };
    });
    await game.spin();
    const { events, wins } = await expectShownAsSent(game);

    expect(events.filter(({ reelSet }) => reelSet === "free")).toHaveLength(5);
    expect(await game.page.evaluate("oddsmith.app.resources.theme")).toMatchObject({
      colors: { accent: "#7fdcff" },
      symbols: { ANCHOR: { label: "Anchor" } },
    });
    const streak = expect.stringMatching(new RegExp(`^${wins.length} wins? this round$`));
    expect(await game.page.evaluate("seen")).toEqual({ tilted: true, traced: true, streak });
    expect(await game.page.evaluate("sounded")).toContain(0.1);
  });
});
