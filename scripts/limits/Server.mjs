import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client } from "./Client.mjs";

const PROGRAM = process.env.ODDSMITH_BIN ?? fileURLToPath(new URL("../../target/release/oddsmith", import.meta.url));
export const API_KEY = "key";

/** A server in a temporary folder, with 1 GiB of memory and 60 CPU-seconds. */
export class Server {
  #folder = mkdtempSync(join(tmpdir(), "oddsmith-limits-"));
  #clients = [];
  #child;
  #port;

  constructor(limits = {}) {
    const operators = [{ id: "acme", apiKeyHashes: [createHash("sha256").update(API_KEY).digest("hex")] }];
    writeFileSync(join(this.#folder, "server.json"), JSON.stringify({ limits, operators }));
  }

  async start() {
    const serve = "serve equalizer chests --config server.json --port 0".split(" ");
    this.#child = spawn("prlimit", [`--data=${2 ** 30}`, "--cpu=60", resolve(PROGRAM), ...serve], {
      cwd: this.#folder,
      env: { PATH: process.env.PATH, HOME: this.#folder },
      stdio: ["ignore", "pipe", "inherit"],
    });
    for await (const line of createInterface(this.#child.stdout)) {
      this.#port = Number(/127\.0\.0\.1:(\d+)/.exec(line)?.[1]);
      break;
    }
    assert(this.#port, "the server did not start");
  }

  /** Connects from the loopback address with this number. */
  async connect(address = 0) {
    const stream = connect({ host: "127.0.0.1", port: this.#port, localAddress: `127.0.0.${1 + address}` });
    await once(stream, "connect");
    this.#clients.push(new Client(stream));
    return this.#clients.at(-1);
  }

  async socket(address = 0) {
    const client = await this.connect(address);
    assert.equal(await client.upgrade(), 101);
    return client;
  }

  /** A socket with a token for a game. */
  async player(game = "equalizer") {
    const client = await this.socket();
    client.token = (await client.call("openSession", { game })).result.token;
    return client;
  }

  kilobytes(field = "VmRSS") {
    return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${this.#child.pid}/status`, "utf8"))[1]);
  }

  async stop() {
    if (this.#child.kill("SIGKILL")) await once(this.#child, "exit");
    for (const { stream } of this.#clients) stream.destroy();
    rmSync(this.#folder, { recursive: true });
  }
}
