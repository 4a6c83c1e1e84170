import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { readFileSync } from "node:fs";
import { crc32, deflateSync } from "node:zlib";

// A theme of flat shapes. Frames drawn with it change only when the runtime does, and compress to a few kilobytes.

const { privateKey, publicKey } = generateKeyPairSync("ed25519");
const KEY = publicKey.export({ format: "der", type: "spki" }).subarray(-32).toString("hex");
const FONT = new URL(
  "../../../node_modules/@fontsource/lilita-one/files/lilita-one-latin-400-normal.woff2",
  import.meta.url,
);
const HUES = "e6194b 3cb44b ffe119 4363d8 f58231 911eb4 46f0f0 f032e6 bcf60c fabebe 008080".split(" ");
const SCALE = 0.5;

function png(width, height, paint) {
  const rows = Buffer.alloc(height * (width * 4 + 1));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) rows.write(paint(x, y) || "00000000", y * (width * 4 + 1) + 1 + x * 4, "hex");
  }
  const word = (number) => Buffer.from(number.toString(16).padStart(8, "0"), "hex");
  const chunk = (name, data) => {
    const body = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const header = Buffer.concat([word(width), word(height), Buffer.from([8, 6, 0, 0, 0])]);
  const signature = Buffer.from("89504e470d0a1a0a", "hex");
  return Buffer.concat([
    signature,
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** The files of a signed theme, by path. `sky` is the colour of its background. */
export function flatTheme(game, symbols, sky = "203050") {
  const files = new Map([["font.woff2", readFileSync(FONT)]]);
  // `paint` gets the distances from the middle, in design pixels.
  const atlas = (id, width, height, paint) => {
    const picture = { webp: `${id}.png`, png: `${id}.png`, width: width * SCALE, height: height * SCALE };
    const from = (pixel, size) => Math.abs((pixel + 0.5) / SCALE - size / 2);
    files.set(
      picture.png,
      png(picture.width, picture.height, (x, y) => paint(from(x, width), from(y, height))),
    );
    return { variants: [{ scale: SCALE, picture, frames: { [id]: [0, 0, picture.width, picture.height] } }] };
  };
  const rim = (color) => (x, y) => Math.max(x, y) > 44 && color;
  const main = [
    ...symbols.flatMap((name, index) => [
      atlas(`${name}-still`, 160, 160, (x, y) => Math.max(x, y) < 56 && `${HUES[index]}ff`),
      atlas(`${name}-blur`, 160, 200, (x) => x < 36 && `${HUES[index]}c0`),
    ]),
    atlas("glow", 160, 160, (x, y) => Math.max(x, y) < 68 && "ffffffff"),
    atlas("logo", 600, 80, () => "d0a030ff"),
    atlas("frame", 128, 128, rim("d0a030ff")),
    atlas("edge", 128, 128, rim("ffffffff")),
    atlas("panel", 128, 128, (x) => x < 60 && "101018ff"),
    atlas("dot", 16, 16, () => "ffd040ff"),
  ];
  const dot = { frames: ["dot"], fps: 1 };
  const panel = (texture, outset) => ({ texture, corner: 32, outset });
  const art = (name) => ({
    label: name,
    still: `${name}-still`,
    blur: `${name}-blur`,
    glow: "glow",
    win: null,
    picture: {},
  });
  const backdrop = (id) => [atlas(id, 32, 32, () => `${sky}ff`)];
  const manifest = {
    format: 1,
    game,
    colors: {
      ...{ background: `#${sky}`, surface: "#101018", text: "#ffffff", muted: "#cccccc", accent: "#d0a030" },
      ...{ action: "#2060c0", win: "#ffe060", outline: "#301000", lines: ["#ff8000", "#00c0ff"] },
    },
    fonts: { display: ["Flat"], body: ["Flat"], faces: [{ family: "Flat", file: "font.woff2", script: null }] },
    symbolSize: 160,
    symbols: Object.fromEntries(symbols.map((name) => [name, art(name)])),
    backgrounds: { base: { landscape: "wide", portrait: "tall" } },
    logo: "logo",
    panels: {
      frame: panel("frame", 20),
      reel: panel("panel", 0),
      anticipation: panel("edge", 10),
      banner: panel("panel", 0),
    },
    particles: { coin: dot, spark: dot, ambient: dot },
    bundles: { main, "base/landscape": backdrop("wide"), "base/portrait": backdrop("tall") },
    audio: { cues: {}, sounds: {} },
  };
  const entry = (bytes) => ({ bytes: bytes.length, sha256: createHash("sha256").update(bytes).digest("hex") });
  const payload = JSON.stringify({
    ...manifest,
    files: Object.fromEntries([...files].map(([path, bytes]) => [path, entry(bytes)])),
  });
  const signature = sign(null, Buffer.from(payload), privateKey).toString("hex");
  return files.set("manifest.json", Buffer.from(JSON.stringify({ format: 1, key: KEY, signature, payload })));
}

/** Serves a theme to the page from `/themes/FOLDER/`, and adds its key to those that the page trusts. */
export async function serveTheme(page, folder, files) {
  await page.route(`**/themes/${folder}/*`, (route) =>
    route.fulfill({ body: files.get(route.request().url().split("/").at(-1)) }),
  );
  await page.addInitScript((key) => {
    document.addEventListener("readystatechange", () => {
      document.querySelector('meta[name="oddsmith-theme-key"]').content += ` ${key}`;
    });
  }, KEY);
}
