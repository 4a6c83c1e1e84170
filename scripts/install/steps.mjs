// The ways to install. Each is given a sandbox of its own.

import assert from "node:assert/strict";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkContents, checkLockFiles, packageCrates } from "./packages.mjs";
import { checkInstalled, checkMath, checkPage, checkSpin, whileServing } from "./product.mjs";

async function install(sandbox, args, options) {
  const flags = ["--locked", "--root", sandbox.path("installed"), ...sandbox.cargoFlags];
  await sandbox.run(["cargo", "install", ...args, ...flags], { cwd: sandbox.root, ...options });
  return sandbox.path("installed/bin/oddsmith");
}

async function contents(sandbox) {
  checkLockFiles(sandbox.clone);
  checkContents(sandbox.clone, await packageCrates(sandbox, ["--no-verify"]));
}

async function cargoRun(sandbox) {
  await whileServing(sandbox, ["cargo", "run", "--release"], {}, async (address) => {
    await checkPage(address, "/");
    await checkSpin(address);
  });
  assert.equal(await sandbox.run(["git", "status", "--porcelain"]), "", "the build changed the clone");
}

async function tests(sandbox) {
  await sandbox.run(["node", "scripts/test.mjs"], { stdout: "inherit" });
}

async function fromGit(sandbox) {
  await checkInstalled(sandbox, await install(sandbox, ["--git", pathToFileURL(sandbox.clone).href, "oddsmith"]));
}

async function fromCrates(sandbox) {
  // Cargo's own verification builds each crate alone, from its package.
  const crates = await packageCrates(sandbox, sandbox.isQuick ? ["--no-verify"] : []);
  const main = crates.find(({ name }) => name === "oddsmith");
  const paths = crates.filter((crate) => crate !== main).map(({ name, folder }) => `${name}.path = "${folder}"\n`);
  const patches = ["--config", sandbox.write("patches.toml", `[patch.crates-io]\n${paths.join("")}`)];
  // This points the lock file at the unpacked crates, in place of crates.io, and keeps every other version.
  await sandbox.run(["cargo", "update", "--workspace", "--quiet", ...patches], { cwd: main.folder });
  await checkInstalled(sandbox, await install(sandbox, ["--path", main.folder, ...patches]));
}

async function fromNpm(sandbox) {
  const project = sandbox.folder("project");
  cpSync(join(sandbox.clone, "examples/full-screen/web"), project, { recursive: true });
  const npm = (cwd, ...args) => sandbox.run(["npm", ...args, "--no-audit", "--no-fund"], { cwd });
  await npm(join(sandbox.clone, "web"), "ci");
  await npm(join(sandbox.clone, "web"), "pack", "--loglevel=warn", "--pack-destination", project);
  sandbox.removeSources();

  await npm(project, "install");
  await npm(project, "run", "build");
  for (const file of ["LICENSE", "README.md"]) {
    assert(existsSync(join(project, "node_modules/oddsmith", file)), `the npm package has no ${file}`);
  }
  assert(!existsSync(join(project, "node_modules/oddsmith/node_modules/pixi.js")), "the project has two Pixis");
  // The project's own check skips declarations, where a broken import would silently turn into `any`.
  const strict = await sandbox.run(["sh", "-c", "node_modules/.bin/tsc --skipLibCheck false; true"], { cwd: project });
  assert.deepEqual(strict.match(/^(node_modules\/oddsmith|src)\/.*/gm), null, "the package's types have errors");
  const built = readdirSync(join(project, "dist/assets"));
  const page = readFileSync(join(project, "dist/play.html"), "utf8");
  for (const ending of [".js", ".css"]) {
    const isLoaded = built.some((file) => file.endsWith(ending) && page.includes(file));
    assert(isLoaded, `the built page loads no ${ending} file`);
  }
}

async function withoutNode(sandbox) {
  // Node shares its folder with the C compiler on many machines, so it is hidden behind programs that fail.
  for (const name of ["node", "npm", "npx"])
    chmodSync(sandbox.write(`no-node/${name}`, "#!/bin/sh\nexit 127\n"), 0o755);
  const env = { ...sandbox.env, PATH: sandbox.path("no-node") + delimiter + sandbox.env.PATH };
  const program = await install(sandbox, ["--path", sandbox.clone, "--no-default-features"], { env });
  sandbox.removeSources();
  await checkMath((...args) => sandbox.run([program, ...args], { cwd: sandbox.folder("empty"), env }));
}

export const STEPS = {
  contents: { run: contents, checks: "the packages hold what they must; it builds nothing" },
  run: { run: cargoRun, checks: "`cargo run --release` serves the lobby and a spin" },
  test: { run: tests, checks: "`node scripts/test.mjs` passes", needsSpeed: true },
  git: { run: fromGit, checks: "`cargo install --git` gives a program that needs no sources and no Node" },
  crates: { run: fromCrates, checks: "so does an install from the output of `cargo package --workspace`" },
  npm: { run: fromNpm, checks: "the npm package installs, type-checks and builds in a new project" },
  "no-node": { run: withoutNode, checks: "`--no-default-features` builds without Node, and analyses" },
};
