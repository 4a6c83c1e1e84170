// Runs every test suite. A suite that this machine cannot run is named at the end, and fails under CI=true.

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const web = join(root, "web");
const skipped = new Set();
const failed = [];

/** Runs a command with its output passed through, and notes the suites that it skips. */
function run(name, command, folder, env = {}) {
  console.log(`\n== ${name}: ${command}`);
  const child = spawn(command, {
    cwd: folder,
    env: { ...process.env, ...env },
    shell: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  for (const [from, to] of [
    [child.stdout, process.stdout],
    [child.stderr, process.stderr],
  ]) {
    from.on("data", (chunk) => {
      output += chunk;
      to.write(chunk);
    });
  }
  return new Promise((done) => {
    child.on("close", (code) => {
      for (const [, suite] of output.matchAll(/SKIPPED (.+)/g)) skipped.add(suite.trim());
      if (code !== 0) failed.push(name);
      done(code === 0);
    });
  });
}

async function installPackages() {
  const stamp = join(web, "node_modules", ".installed-lock");
  const lock = createHash("sha256")
    .update(readFileSync(join(web, "package-lock.json")))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return true;
  const installed = await run("npm packages", "npm ci --include=dev --no-audit --no-fund", web);
  if (installed) writeFileSync(stamp, lock);
  return installed;
}

// First, as the packer's tests draw with fonts from these packages.
const hasPackages = await installPackages();
// Cargo builds the programs along with their tests, so the browser suites use those very builds.
const cargoTest = "cargo test --release --workspace --locked";
const isBuilt = await run("build", `${cargoTest} --no-run`, root);
if (isBuilt) await run("Rust", `${cargoTest} --no-fail-fast`, root);
if (hasPackages) await run("web units", "npm run test:unit", web);
if (hasPackages && isBuilt) {
  const programs = resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "release");
  const ODDSMITH_BIN = join(programs, process.platform === "win32" ? "oddsmith.exe" : "oddsmith");
  await run("browser", "npm run test:browser", web, { ODDSMITH_BIN });
}

console.log();
for (const suite of skipped) console.log(`Skipped ${suite}`);
if (skipped.size > 0 && process.env.CI === "true") failed.push("skipped suites, which CI does not allow");
console.log(failed.length > 0 ? `Failed: ${failed.join(", ")}` : "Every suite that ran has passed.");
process.exitCode = failed.length > 0 ? 1 : 0;
