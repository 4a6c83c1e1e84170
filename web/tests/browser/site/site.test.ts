// The real binary's pages and themes over HTTP, and its `pack` command. No browser is needed.
import { createHash, createPublicKey, verify } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { oddsmith, SHIPPED_SLOT, TestServer, useServer } from "../../support";

const SCRIPT = `export const text = "${"compressible ".repeat(500)}";`;
const square = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="${fill}"/></svg>`;

const root = mkdtempSync(join(tmpdir(), "oddsmith-site-"));
const keyFile = join(root, "studio.pem");
afterAll(() => rmSync(root, { recursive: true }));

function write(path, content) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
}

/** In place of what an earlier test, or an earlier try, left there. */
function newGame(name) {
  rmSync(join(root, name), { recursive: true, force: true });
  oddsmith("new", join(root, name));
}

/** Sends the path as it is written, and leaves the body as it came; `fetch` does neither. */
function request(server, path, headers = {}) {
  return new Promise<{ status; headers; body: Buffer }>((resolve, reject) => {
    get({ host: "127.0.0.1", port: server.port, path, headers }, async (reply) => {
      resolve({ status: reply.statusCode, headers: reply.headers, body: Buffer.concat(await reply.toArray()) });
    }).on("error", reject);
  });
}

/** The manifest, checked by Node's own Ed25519 against the key file. */
function trusted(text) {
  const { payload, signature } = JSON.parse(text);
  const key = createPublicKey(readFileSync(keyFile));
  expect(verify(null, Buffer.from(payload), key, Buffer.from(signature, "hex"))).toBe(true);
  return JSON.parse(payload);
}

describe("a studio's game and pages", () => {
  beforeEach(() => {
    newGame("mine");
    write("pages/play.html", "<!doctype html><HTML><HEAD><title>Ours</title></HEAD></HTML>");
    write("pages/assets/play-Ab3dEf9h.js", SCRIPT);
    write("pages/assets/plain.js", SCRIPT);
    write("pages/assets/plain.js.map", "{}");
    write("pages/assets/.env", "private");
    write("pages/private.txt", "private");
  });
  const server = useServer({
    games: [join(root, "mine")],
    args: ["--web-dir", join(root, "pages"), "--theme-key", keyFile],
  });
  const manifest = async () => trusted((await request(server, "/themes/mine/manifest.json")).body);

  test("the page names the key that signs its theme", async () => {
    const page = await request(server, "/play/mine");
    const { key } = JSON.parse(String((await request(server, "/themes/mine/manifest.json")).body));
    expect(String(page.body)).toContain(`<title>Ours</title><meta name="oddsmith-theme-key" content="${key}">`);
    expect(page.headers).toMatchObject({ "content-type": "text/html; charset=utf-8", "cache-control": "no-cache" });
  });

  test("a game with no art gets a whole theme, and each file is what the manifest says", async () => {
    const { files, symbols, lobby } = await manifest();
    expect(Object.keys(symbols).length).toBeGreaterThan(3);
    for (const [path, entry] of Object.entries(files)) {
      const { body, headers } = await request(server, `/themes/mine/${path}`);
      expect({ sha256: createHash("sha256").update(body).digest("hex"), bytes: body.length }).toEqual(entry);
      expect(headers["cache-control"]).toContain("immutable");
    }
    const picture = await request(server, "/themes/mine/lobby.webp");
    expect(picture.headers).toMatchObject({ "content-type": "image/webp", "cache-control": "no-cache" });
    expect(picture.body.length).toBe(files[lobby.webp].bytes);
  });

  test("text is compressed for those who accept it, and kept for good only under a hashed name", async () => {
    const zipped = await request(server, "/assets/play-Ab3dEf9h.js", { "accept-encoding": "br, gzip;q=0.8" });
    expect(String(gunzipSync(zipped.body))).toBe(SCRIPT);
    expect(zipped.headers["cache-control"]).toContain("immutable");
    const plain = await request(server, "/assets/plain.js", { "accept-encoding": "gzip;q=0" });
    expect([String(plain.body), plain.headers["cache-control"]]).toEqual([SCRIPT, "no-cache"]);
    const again = await request(server, "/assets/plain.js", { "if-none-match": plain.headers.etag });
    expect([again.status, again.body.length]).toEqual([304, 0]);
  });

  test.each([
    "/play/other",
    "/themes/other/manifest.json",
    "/themes/mine/theme.json",
    "/themes/mine/..%2Fgame.json",
    "/assets/plain.js.map",
    "/assets/.env",
    "/assets/../private.txt",
    "/assets/%2e%2e%2fprivate.txt",
    "/private.txt",
  ])("%s is not served", async (path) => {
    expect((await request(server, path)).status).toBe(404);
  });

  test("the fonts' notices are served", async () => {
    for (const path of ["/notices.txt", "/themes/mine/notices.txt"]) {
      expect(String((await request(server, path)).body)).toContain("SIL OPEN FONT LICENSE");
    }
  });

  test("an edit shows on the next load, and a broken one leaves the last good theme up", async () => {
    const before = await manifest();
    write("mine/theme/theme.json", '{ "colors": { "accent": "#123456" } }');
    await expect.poll(async () => (await manifest()).colors.accent).toBe("#123456");
    expect((await request(server, `/themes/mine/${before.lobby.webp}`)).status).toBe(200);

    write("mine/theme/theme.json", '{ "colors": { "accent": "blueish" } }');
    await expect.poll(() => manifest().then(() => server.output)).toContain("blueish");
    expect((await manifest()).colors.accent).toBe("#123456");
  });
});

test("serve refuses a theme with a mistake, and a --web-dir without pages", async () => {
  newGame("faulty");
  write("faulty/theme/theme.json", '{ "logo": "lost.png" }');
  await expect(new TestServer({ games: [join(root, "faulty")] }).start()).rejects.toThrow(
    /theme\.json:1:11.*lost\.png/s,
  );
  await expect(new TestServer({ args: ["--web-dir", root] }).start()).rejects.toThrow("has no play.html");
});

describe("oddsmith pack", () => {
  const pack = (...args) => JSON.parse(oddsmith("pack", ...args, "--theme-key", keyFile, "--json"));

  test("writes a signed folder from art with no game", () => {
    write("fruit/symbols/CHERRY.svg", square("red"));
    write("fruit/symbols/LIME.svg", square("lime"));
    const out = join(root, "out");
    expect(pack(join(root, "fruit"), "--out", out)).toMatchObject({ game: "fruit", symbols: 2, generatedSymbols: [] });
    expect(Object.keys(trusted(readFileSync(join(out, "manifest.json"))).symbols)).toEqual(["CHERRY", "LIME"]);
    expect(() => pack(join(root, "fruit"), "--out", join(root, "fruit/out"))).toThrow("inside the theme's folder");
    expect(() => pack(out)).toThrow("symbols folder");
  });

  test("finds art for every symbol of the shipped slot", () => {
    expect(pack(SHIPPED_SLOT)).toMatchObject({ symbols: 11, generatedSymbols: [], warnings: [] });
  });
});
