import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { beforeEach, onTestFinished } from "vitest";

export const REPOSITORY = fileURLToPath(new URL("../../..", import.meta.url));
export const SHIPPED_SLOT = "dragon-lanterns";
export const SHIPPED_SLOTS = readdirSync(join(REPOSITORY, "games")).filter((id) =>
  existsSync(join(REPOSITORY, "games", id, "theme")),
);
const BINARY = resolve(REPOSITORY, process.env.ODDSMITH_BIN ?? "target/release/oddsmith");

/** `oddsmith`, or a program that was built beside it. */
export const binary = (program?: string) => (program ? join(dirname(BINARY), program) : BINARY);

/** Runs the command line in the repository's root, and gives what it printed. */
export function oddsmith(...args: string[]): string {
  return run(BINARY, args);
}

function run(file: string, args: string[]): string {
  return execFileSync(file, args, { cwd: REPOSITORY, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });
}

const seeds = new Map<string, string>();

/** A seed whose round of `game` holds an event of this type. */
export function findSeed(game: string, eventType: string, program?: string): string {
  const args = ["simulate", game, "--find", eventType, "--json"];
  const seed = seeds.get(args.join()) ?? JSON.parse(run(binary(program), args)).seed;
  seeds.set(args.join(), seed);
  return seed;
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await new Promise((closed) => probe.close(closed));
  return port;
}

export interface ServerOptions {
  /** Shipped ids, or paths from the repository's root. One shipped slot if left out; all shipped games if empty. */
  games?: string[];
  /** A studio's own program to run in place of `oddsmith`, such as the example's. */
  program?: string;
  /** Further arguments of `serve`. */
  args?: string[];
  /** Whether a spin may name its seed. True if left out. */
  dev?: boolean;
  /** The content of the server's configuration file. */
  config?: object;
  env?: Record<string, string>;
}

/** The real binary, on a free port and a database of its own. */
export class TestServer {
  url = "";
  port = 0;
  /** A temporary folder, which is removed with the server. */
  folder = "";
  database = "";
  /** What the server has printed. */
  output = "";
  private child: ChildProcess | undefined;

  constructor(private readonly options: ServerOptions = {}) {}

  /** Starts the server. After `kill` it comes back on the same port and database, and after `stop` on new ones. */
  async start(): Promise<this> {
    const file = binary(this.options.program);
    if (!existsSync(file))
      throw new Error(`${file} is missing. Run cargo build --release --workspace, or set ODDSMITH_BIN.`);
    this.port ||= await freePort();
    this.folder ||= mkdtempSync(join(tmpdir(), "oddsmith-browser-"));
    this.url = `http://127.0.0.1:${this.port}`;
    this.database = join(this.folder, "test.sqlite");
    const { games = [SHIPPED_SLOT], args = [], dev = true, config, env } = this.options;
    const flags = ["--port", String(this.port), "--database", this.database, "--no-rate-limits"];
    if (config) {
      flags.push("--config", join(this.folder, "config.json"));
      writeFileSync(join(this.folder, "config.json"), JSON.stringify(config));
    }
    const child = spawn(file, ["serve", ...games, ...flags, ...(dev ? ["--dev"] : []), ...args], {
      cwd: REPOSITORY,
      env: { ...process.env, ...env },
    });
    this.child = child;
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        this.output += text;
      });
    }
    for (const deadline = Date.now() + 60_000; child.exitCode === null && Date.now() < deadline; await sleep(10)) {
      if ((await fetch(`${this.url}/healthz`).catch(() => undefined))?.ok) return this;
    }
    const { output } = this;
    await this.stop();
    throw new Error(`The server did not start:\n${output}`);
  }

  async kill(): Promise<void> {
    if (this.child?.kill("SIGKILL")) await once(this.child, "exit");
    this.child = undefined;
  }

  async stop(): Promise<void> {
    await this.kill();
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
    [this.port, this.folder, this.output] = [0, "", ""];
  }

  /** Calls `/v1/PATH`: a POST if there is a body, else a GET. It throws on a refusal. */
  async api(path: string, token?: string, body?: object) {
    const response = await fetch(`${this.url}/v1/${path}`, {
      method: body ? "POST" : "GET",
      headers: {
        "Content-Type": "application/json",
        "Idempotency-Key": randomUUID(),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
    return response.json();
  }
}

/** A server that ends with the test. */
export function startServer(options?: ServerOptions): Promise<TestServer> {
  const server = new TestServer(options);
  onTestFinished(() => server.stop());
  return server.start();
}

/** A server that is new for each test of the suite, and for each retry, so that none finds another's ranks or reports. */
export function useServer(options?: ServerOptions): TestServer {
  const server = new TestServer(options);
  beforeEach(async () => {
    // Later than any `afterEach`, so that it outlives the test's pages.
    onTestFinished(() => server.stop());
    await server.start();
  });
  return server;
}
