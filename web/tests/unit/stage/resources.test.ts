import "./navigator";
import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { afterEach, beforeEach, describe, expect, it, vi } from "vitest";
import { parseJson } from "../../../src/core/assets/download";
import { IntegrityError } from "../../../src/core/assets/integrity";
import { deviceProfile } from "../../../src/core/device";
import { EventBus } from "../../../src/core/EventBus";
import { ResourceManager } from "../../../src/core/ResourceManager";

const { privateKey, publicKey } = generateKeyPairSync("ed25519");
const KEY = publicKey.export({ format: "der", type: "spki" }).subarray(-32).toString("hex");
const MEGABYTE = 2 ** 20;

let site = new Map();
let fetched = [];
let openBitmaps = 0;
let decodes = [];

/** Publishes a theme whose pictures are the text of their own size; at scale 1 each decodes to one megabyte. */
function publish(folder, { game = "demo", bundles = ["main", "a", "b", "c"] } = {}) {
  const files = {};
  const variant = (bundle, scale) => {
    const picture = { width: 512 * scale, height: 512 * scale };
    for (const type of ["webp", "png"]) {
      const body = JSON.stringify({ ...picture, type, folder });
      picture[type] = `${bundle}@${scale}.${type}`;
      files[picture[type]] = { bytes: body.length, sha256: createHash("sha256").update(body).digest("hex") };
      site.set(`${folder}/${picture[type]}`, body);
    }
    return { scale, picture, frames: { [`${bundle}/face`]: [0, 0, 160 * scale, 160 * scale] } };
  };
  const atlases = bundles.map((name) => [name, [{ variants: [0.5, 1, 2].map((scale) => variant(name, scale)) }]]);
  Object.assign(files, { "hum.ogg": { bytes: 900 }, "hum.m4a": { bytes: 300 } });
  const audio = { cues: {}, sounds: { hum: { type: "recorded", files: ["hum.ogg", "hum.m4a"] } } };
  const payload = JSON.stringify({ game, audio, fonts: { faces: [] }, bundles: Object.fromEntries(atlases), files });
  const signature = sign(null, Buffer.from(payload), privateKey).toString("hex");
  site.set(`${folder}/manifest.json`, JSON.stringify({ format: 1, key: KEY, signature, payload }));
}

function manager(config = {}, device = {}) {
  const bus = new EventBus();
  const defaults = {
    game: "demo",
    theme: "http://site.test/red/manifest.json",
    trustedKeys: [KEY],
    atlas: [],
    memoryBudget: 0,
  };
  return {
    bus,
    resources: new ResourceManager(bus, { ...defaults, ...config }, { frugal: false, memory: 4, ...device }),
  };
}

const edit = (path, from, to) => site.set(path, site.get(path).replace(from, to));

beforeEach(() => {
  site = new Map();
  fetched = [];
  openBitmaps = 0;
  decodes = ["webp", "png"];
  publish("red");
  vi.stubGlobal("fetch", async (url) => {
    const path = new URL(url).pathname.slice(1);
    fetched.push(path);
    return new Response(site.get(path), { status: site.has(path) ? 200 : 404 });
  });
  vi.stubGlobal("createImageBitmap", async (blob) => {
    const picture = JSON.parse(await blob.text());
    if (!decodes.includes(picture.type)) throw new Error("unknown format");
    openBitmaps++;
    return { ...picture, close: () => openBitmaps-- };
  });
});
afterEach(() => vi.unstubAllGlobals());

describe("loading", () => {
  it.each([
    [false, "hum.ogg"],
    [true, "hum.m4a"],
  ])("tries a recording's smallest file first only on a slow connection (%s)", async (frugal, first) => {
    const { resources } = manager({}, { frugal });
    await resources.open();
    expect(resources.audio.sounds.hum.files[0]).toBe(first);
  });

  it("reads the page's own JSON", async () => {
    site.set("levels.json", '{ "top": 3, }');
    expect(await manager().resources.getJson("http://site.test/levels.json")).toEqual({ top: 3 });
  });

  it("loads a bundle once, and hands out its textures and sounds", async () => {
    const { resources } = manager();
    await Promise.all([resources.loadBundle("main"), resources.loadBundle("main")]);
    resources.sounds = (id) => ({ id });
    expect(resources.getTexture("main/face").width).toBe(160);
    expect(resources.getSound("spin_start")).toEqual({ id: "spin_start" });
    expect(fetched).toEqual(["red/manifest.json", "red/main@1.webp"]);
    expect(() => resources.getTexture("a/face")).toThrow("Load its bundle first");
    await expect(resources.loadBundle("constructor")).rejects.toThrow('no bundle "constructor". It has: main, a, b, c');
  });

  it("reports progress up to 1", async () => {
    const { bus, resources } = manager();
    const shares = [];
    bus.on("LOAD_PROGRESS", ({ payload }) => payload.bundle === "preload" && shares.push(payload.share));
    await resources.preload(["main", "a", "b"]);
    expect(shares).toEqual([0.25, 0.5, 0.75, 1]);
  });

  it.each([
    [0.4, {}, 0.5],
    [1.1, {}, 1],
    [1.3, {}, 2],
    [5, {}, 2],
    [2, { connection: { saveData: true } }, 0.5],
    [2, { connection: { effectiveType: "3g" } }, 0.5],
  ])("takes, for a wanted scale of %d on %j, the variant at %d", async (wanted, hints, scale) => {
    const { resources } = manager({}, deviceProfile(hints));
    resources.wantedScale = () => wanted;
    await resources.loadBundle("main");
    expect(fetched.at(-1)).toBe(`red/main@${scale}.webp`);
    expect(resources.getTexture("main/face").width).toBe(160);
  });

  it("falls back to PNG where WebP does not decode", async () => {
    decodes = ["png"];
    const { resources } = manager();
    await resources.loadBundle("main");
    expect(resources.getTexture("main/face").source.resource.type).toBe("png");
  });

  it("loads the page's own sheets, one resolution of each", async () => {
    site.set(
      "fx@2x.json",
      JSON.stringify({ frames: { star: { frame: { x: 0, y: 0, w: 64, h: 64 } } }, meta: { image: "fx@2x.png" } }),
    );
    site.set("fx@2x.png", JSON.stringify({ width: 64, height: 64, type: "png" }));
    const { resources } = manager({ atlas: ["http://site.test/fx@1x.json", "http://site.test/fx@2x.json"] });
    resources.wantedScale = () => 2;
    await resources.preload();
    expect(resources.getTexture("star").width).toBe(32);
  });

  it("names a missing file, and can try again", async () => {
    const { resources } = manager();
    site.delete("red/a@1.webp");
    await expect(resources.loadBundle("a")).rejects.toThrow(
      "red/a@1.webp could not be loaded: the server answered 404",
    );
    publish("red");
    await resources.loadBundle("a");
    expect(resources.usage.bundles).toEqual(["a"]);
  });
});

describe.each(["with", "without"])("integrity %s crypto.subtle", (mode) => {
  beforeEach(() => mode === "without" && vi.stubGlobal("crypto", {}));

  it("accepts what was signed", async () => {
    const { resources } = manager();
    await resources.preload();
    expect(resources.usage.textures).toBe(1);
  });

  it.each([
    ["a changed picture of the same size", () => edit("red/main@1.webp", "512", "513"), "not the file"],
    ["a changed manifest", () => edit("red/manifest.json", "160", "161"), "changed after it was signed"],
    [
      "a signature that is not hex",
      () => edit("red/manifest.json", '"signature":"', '"signature":"z'),
      "changed after",
    ],
    ["a key that the page does not name", () => edit("red/manifest.json", KEY, "ab".repeat(32)), "not trusted"],
    ["another game's theme", () => publish("red", { game: "other" }), 'packed for "other"'],
    ["a page that is no manifest", () => site.set("red/manifest.json", "<html>"), "not a signed theme manifest"],
  ])("refuses %s", async (_, spoil, message) => {
    spoil();
    const error = await manager()
      .resources.preload()
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(IntegrityError);
    expect(error.message).toContain(message);
    expect(openBitmaps).toBe(0);
  });
});

describe("a cue map or sprite sheet as editors save it", () => {
  const text = '{\r\n  // Wins\r\n  "cues": { "glöckchen": "https://cdn.test/a,}.ogg", /* more */ },\r\n}';
  const parse = (buffer) => parseJson(new Uint8Array(buffer).buffer, "cues.json");

  it.each([
    ["UTF-8", Buffer.from(text)],
    ["UTF-8 with a mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16", Buffer.from(text, "utf16le")],
    ["UTF-16 with a mark", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ])("is read from %s", (_, buffer) => {
    expect(parse(buffer)).toEqual({ cues: { glöckchen: "https://cdn.test/a,}.ogg" } });
  });

  it("is refused by name in a legacy encoding, or cut short", () => {
    expect(() => parse(Buffer.from(text, "latin1"))).toThrow("cues.json must be JSON, saved as UTF-8");
    expect(() => parse(Buffer.from(text.slice(0, 30)))).toThrow("cues.json must be JSON");
  });
});

describe("the memory budget", () => {
  it("evicts the least recently used bundle, and never one that is held", async () => {
    const { resources } = manager({ memoryBudget: 3 });
    resources.retain("main");
    for (const name of ["main", "a", "b"]) await resources.loadBundle(name);
    const dropped = resources.getTexture("b/face");
    resources.getTexture("a/face");
    await resources.loadBundle("c");
    expect(resources.usage).toEqual({ bundles: ["a", "c", "main"], bytes: 3 * MEGABYTE, textures: 3 });
    expect([dropped.destroyed, openBitmaps]).toEqual([true, 3]);
  });

  it("goes over for what is held, and comes back when that is released", async () => {
    const { resources } = manager({ memoryBudget: 1 });
    const releases = ["main", "a"].map((name) => resources.retain(name));
    await resources.preload(["main", "a"]);
    expect([resources.usage.bytes, resources.affords("b")]).toEqual([2 * MEGABYTE, false]);
    releases[1]();
    expect(resources.usage.bundles).toEqual(["main"]);
  });
});

describe("swapping themes", () => {
  it("has the new textures ready when it says so, and then frees the old", async () => {
    publish("blue");
    const { bus, resources } = manager();
    resources.retain("main");
    await resources.preload(["main", "a"]);
    const old = resources.getTexture("main/face");
    const seen = [];
    bus.on("THEME_CHANGED", () => seen.push(resources.getTexture("main/face").source.resource.folder, old.destroyed));
    await resources.setTheme("http://site.test/blue/manifest.json");
    expect(seen).toEqual(["blue", false]);
    expect([old.destroyed, openBitmaps]).toEqual([true, 1]);
  });

  it("keeps the old theme whole when the new one is spoilt", async () => {
    publish("blue");
    edit("blue/a@1.webp", "512", "513");
    const { resources } = manager();
    for (const name of ["main", "a"]) resources.retain(name);
    await resources.preload(["main", "a"]);
    await expect(resources.setTheme("http://site.test/blue/manifest.json")).rejects.toThrow(IntegrityError);
    expect([resources.getTexture("main/face").source.resource.folder, openBitmaps]).toEqual(["red", 2]);
  });
});
