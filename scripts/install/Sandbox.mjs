import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
const USUAL_CARGO_HOME = process.env.CARGO_HOME ?? join(homedir(), ".cargo");

const remove = (path) => rmSync(path, { recursive: true, force: true, maxRetries: 5 });

/** A temporary folder with a clone and caches of its own, and the programs that run in it. */
export class Sandbox {
  root = mkdtempSync(join(tmpdir(), "oddsmith-install-"));
  /** Named as the sandbox is, which tells Cargo's copies of it from all others. */
  clone = join(this.root, basename(this.root));
  /** For `cargo install`, which ignores the configuration of the folder that it runs in. */
  cargoFlags = [];
  #children = new Set();
  #isClosed = false;

  /** With a `keptTarget`, builds stay there and downloads in the user's own caches. */
  constructor(keptTarget) {
    this.isCold = !keptTarget;
    this.target = keptTarget ?? join(this.clone, "target");
    this.cargoHome = this.isCold ? this.path("cargo") : USUAL_CARGO_HOME;
    const inherited = Object.entries(process.env).filter(([name]) => !/^(ODDSMITH_|UPDATE_GOLDEN$)/.test(name));
    this.env = {
      ...Object.fromEntries(inherited),
      CARGO_HOME: this.cargoHome,
      CARGO_TARGET_DIR: this.target,
      XDG_CACHE_HOME: this.path("cache"),
      XDG_CONFIG_HOME: this.path("config"),
      ...(this.isCold && { npm_config_cache: this.path("npm"), RUSTC_WRAPPER: "" }),
    };
  }

  async open({ isQuick }) {
    await this.run(["git", "clone", "--quiet", REPOSITORY, this.clone], { cwd: this.root });
    const registries = ["config.toml", "config"].map((name) => join(USUAL_CARGO_HOME, name)).find(existsSync);
    // The user's registry settings still hold. Those of npm are in the home folder, which stays.
    if (this.isCold && registries) this.write("cargo/config.toml", readFileSync(registries));
    this.isQuick = isQuick;
    if (this.isCold) return;
    // A setting of their own keeps our crates apart from another checkout's in the same folder. Cargo would take them
    // for the same builds, which name this clone's files. The dependencies are shared.
    const settings = ["codegen-units = 15", ...(isQuick ? ["opt-level = 0"] : [])].join("\n");
    const ours = readFileSync(join(this.clone, "Cargo.toml"), "utf8").match(/^oddsmith-[\w-]+(?= = \{ opt-level)/gm);
    const tables = ["oddsmith", ...ours].map((name) => `[profile.release.package.${name}]\n${settings}\n`);
    this.cargoFlags = ["--config", this.write(".cargo/config.toml", tables.join(""))];
    // Cargo would keep what build.rs wrote in an earlier step, which names files that are gone.
    await this.run(["cargo", "clean", "--quiet", "--release", "--package", "oddsmith"]);
  }

  path(...parts) {
    return join(this.root, ...parts);
  }

  folder(name) {
    mkdirSync(this.path(name), { recursive: true });
    return this.path(name);
  }

  write(name, content) {
    this.folder(dirname(name));
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  /** Starts a program in a process group of its own. What it writes to standard error is passed through. */
  start([program, ...args], { cwd = this.clone, env = this.env, stdout = "pipe" } = {}) {
    if (this.#isClosed) throw new Error("The check was stopped.");
    console.log(`$ ${[program, ...args].join(" ").replaceAll(this.root, "…")}`);
    const child = spawn(program, args, { cwd, env, detached: true, stdio: ["ignore", stdout, "inherit"] });
    if (child.pid) this.#children.add(child.once("exit", () => this.#children.delete(child)));
    return child;
  }

  /** Runs a program that must succeed, and gives its standard output. */
  async run(command, options) {
    const child = this.start(command, options);
    const chunks = [];
    child.stdout?.on("data", (chunk) => chunks.push(chunk));
    const [code, signal] = await once(child, "close");
    const output = Buffer.concat(chunks).toString();
    if (code !== 0) throw new Error(`${command.join(" ")} ended with ${signal ?? code}.\n${output}`);
    return output;
  }

  async stop(child) {
    if (!this.#children.has(child)) return;
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
  }

  /** Deletes every copy of the sources, so that an installed program cannot lean on them. */
  removeSources() {
    for (const path of [this.clone, this.path("packages"), this.path("cargo"), this.path("npm")]) remove(path);
    for (const folder of ["git/db", "git/checkouts"].map((name) => join(this.cargoHome, name)).filter(existsSync)) {
      const copies = readdirSync(folder).filter((name) => name.startsWith(`${basename(this.clone)}-`));
      for (const name of copies) remove(join(folder, name));
    }
  }

  async close() {
    this.#isClosed = true;
    await Promise.all([...this.#children].map((child) => this.stop(child)));
    this.removeSources();
    remove(this.root);
  }
}
