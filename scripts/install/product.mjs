// What a newly built program must be able to do.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { createInterface } from "node:readline";

const SLOT = "dragon-lanterns";
const PATIENCE_MS = 300_000;

/** Starts a server on a free port, and stops it once `visit` is done with its address. */
export async function whileServing(sandbox, command, { cwd, env = sandbox.env }, visit) {
  const server = sandbox.start(command, { cwd, env: { ...env, ODDSMITH_PORT: "0" } });
  let address;
  for await (const line of createInterface(server.stdout)) {
    console.log(line);
    address = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
    if (address) break;
  }
  assert(address, "the server ended before it printed its address");
  await visit(address);
  await sandbox.stop(server);
}

async function ask(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) assert.fail(`${url} gave ${response.status}: ${await response.text()}`);
  return response;
}

async function assertHash(url, hash, encoding) {
  const bytes = Buffer.from(await (await ask(url)).arrayBuffer());
  assert.equal(createHash("sha256").update(bytes).digest(encoding), hash, `${url} is not the file that was built`);
}

/** A page, and every script and style sheet that it may load. */
export async function checkPage(address, path) {
  const html = await (await ask(address + path)).text();
  const listed = /name="oddsmith-integrity" content="([^"]+)"/.exec(html)?.[1].split(",") ?? [];
  assert(listed.length > 0, `${path} lists no scripts`);
  for (const [file, hash] of listed.map((entry) => entry.split(" sha256-"))) {
    await assertHash(`${address}/${file}`, hash, "base64");
  }
}

async function checkTheme(address, game) {
  const folder = `${address}/themes/${game}`;
  const { files, fonts, bundles } = JSON.parse((await (await ask(`${folder}/manifest.json`)).json()).payload);
  assert(fonts.faces.length > 0 && fonts.faces.every(({ file }) => files[file]), `${game} has no fonts`);
  assert(Object.values(bundles).flat().length > 0, `${game} has no atlas`);
  for (const [file, { sha256 }] of Object.entries(files)) await assertHash(`${folder}/${file}`, sha256, "hex");
}

export async function checkSpin(address, game = SLOT) {
  const post = async (path, body, headers) =>
    (await ask(`${address}/v1/${path}`, { method: "POST", body: JSON.stringify(body), headers })).json();
  const { token, stakes, balance } = await post("sessions", { game });
  const round = await post("spin", { stake: stakes[0] }, { Authorization: `Bearer ${token}` });
  assert.equal(round.status, "settled");
  assert.equal(round.balance, balance - stakes[0] + round.payout);
}

/** The commands for math. `oddsmith` runs the program, and gives what it prints. */
export async function checkMath(oddsmith) {
  await oddsmith("new", "my-slot");
  assert.equal(JSON.parse(await oddsmith("check", "my-slot", "--json")).ok, true);
  for (const game of ["my-slot", SLOT]) {
    const { method, rtp } = JSON.parse(await oddsmith("analyze", game, "--json"));
    assert(method === "exact" && rtp > 0.9 && rtp < 1, `${game} has the ${method} RTP ${rtp}`);
  }
}

/** Deletes the sources, and tries the installed program in an empty folder with nothing on its PATH. */
export async function checkInstalled(sandbox, program) {
  sandbox.removeSources();
  const place = {
    cwd: sandbox.folder("empty"),
    env: { PATH: sandbox.folder("no-programs"), HOME: sandbox.folder("home") },
  };
  await whileServing(sandbox, [program], place, async (address) => {
    for (const page of ["/", `/play/${SLOT}`, "/play/numbers"]) await checkPage(address, page);
    await checkTheme(address, SLOT);
    assert.match(await (await ask(`${address}/notices.txt`)).text(), /pixi\.js/);
    await checkSpin(address);
  });
  await checkMath((...args) => sandbox.run([program, ...args], place));
  // A new game is drawn with the built-in icons and fonts.
  await whileServing(sandbox, [program, "serve", "my-slot"], place, async (address) => {
    await checkTheme(address, "my-slot");
    await checkSpin(address, "my-slot");
  });
}
