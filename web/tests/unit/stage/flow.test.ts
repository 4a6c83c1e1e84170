import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";

const SOURCE = fileURLToPath(new URL("../../../src/", import.meta.url));

/** Who may not import what. With `types`, not even a type. */
const RULES = [
  { name: "the core knows no game", from: /^core\//, to: /^(slot|features|scenes|ui|systems|lobby)\//, types: true },
  {
    name: "the HUD and systems reach the stage by the bus",
    from: /^(ui|systems|lobby)\//,
    to: /^(slot|features|scenes)\/|^pixi/,
    types: true,
  },
  {
    name: "features never hold the reels",
    from: /^features\//,
    to: /^slot\/(reels\/Reels?$|views\/|controllers\/)|^scenes\//,
    types: true,
  },
  {
    name: "the kit gives features no way to the reels",
    from: /^slot\/kit\//,
    to: /^slot\/(reels\/Reels?$|views\/)/,
    types: true,
  },
  {
    name: "controllers and states neither draw nor tween",
    from: /^slot\/controllers\/|^features\/.*(Controller|State)$/,
    to: /^pixi|^animejs|^core\/animation\/|^slot\/(kit|reels|views)\/|View$/,
  },
  {
    name: "the stage never talks to the server or the store",
    from: /^(slot|features)\//,
    to: /^(systems|ui)\//,
    types: true,
  },
  { name: "arcade games load nothing of the slots", from: /^arcade\//, to: /^(slot|features)\// },
  { name: "tweens go through Timeline", from: /^(?!core\/animation\/)/, to: /^animejs/ },
];

function importsOf(file, text) {
  const imports = text.matchAll(/\b(?:import|export)(\s+type\b)?[^;"]*?(?:from\s*|\(\s*|(?<=import)\s*)"([^"]+)"/g);
  return [...imports].map(([, typeOnly, path]) => ({
    typeOnly,
    target: path.startsWith(".") ? posix.join(posix.dirname(file), path) : path,
  }));
}

function breaches(file, text) {
  return importsOf(file, text).flatMap(({ typeOnly, target }) => {
    const broken = RULES.filter(
      ({ from, to, types }) => from.test(file) && (types || !typeOnly) && (to.test(target) || to.test(`${target}/`)),
    );
    return broken.map(({ name }) => `${file} imports ${target}, but ${name}`);
  });
}

/** The files that lead into a cycle of imports. Types leave no trace at run time, and do not count. */
function tangled(sources) {
  let left = sources.map(([file, text]) => ({
    file,
    needs: importsOf(file, text).filter(({ typeOnly }) => !typeOnly),
  }));
  for (let before = 0; before !== left.length; ) {
    before = left.length;
    const names = new Set(left.map(({ file }) => file));
    left = left.filter(({ needs }) => needs.some(({ target }) => names.has(target) || names.has(`${target}/index`)));
  }
  return left.map(({ file }) => file);
}

const files = readdirSync(SOURCE, { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => [file.replaceAll("\\", "/").replace(/\.ts$/, ""), readFileSync(SOURCE + file, "utf8")]);

describe("the one-way flow", () => {
  it("holds in every source file", () => {
    expect(files.length).toBeGreaterThan(50);
    expect(files.flatMap(([file, text]) => breaches(file, text))).toEqual([]);
  });

  it.each([
    ["ui/hud/Hud", 'import { Reels } from "../../slot/reels/Reels";'],
    ["features/wheel/WheelView", 'import type {\n  Reel,\n} from "../../slot/reels/Reel";'],
    ["features/wheel/WheelController", 'import { Timeline } from "../../core/animation/Timeline";'],
    ["slot/controllers/Payout", 'const pixi = await import("pixi.js");'],
    ["core/Clock", 'export * from "../slot/Grid";'],
    ["slot/Pace", 'import "../systems";'],
  ])("catches a breach in %s", (file, text) => {
    expect(breaches(file, text)).toHaveLength(1);
  });

  it("has no cycle of imports", () => {
    expect(tangled(files)).toEqual([]);
    expect(tangled(Object.entries({ a: 'import "./b";', b: 'import "./a";', c: "" }))).toEqual(["a", "b"]);
  });

  it("has every depth named in ZLayers, and every view's subscriptions end with it", () => {
    const views = files.filter(([, text]) => /extends (StageView|AbstractDrawable)\b/.test(text));
    expect(views.length).toBeGreaterThan(10);
    const strays = views.filter(([, text]) =>
      /zIndex\s*[:=]\s*[1-9]|super\(\w+, [1-9]|(?<!own\(this\.host\.)\b(bus\.on|clock\.add)\(/.test(text),
    );
    expect(strays.map(([file]) => file)).toEqual([]);
  });
});
