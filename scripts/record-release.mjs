// Records what this version stores and offers, in tests/fixtures/MAJOR.MINOR. It needs PostgreSQL and sqlite3.
// Usage: node scripts/record-release.mjs [--again]   (--again replaces the recording of a version not yet released)

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const { again } = parseArgs({ options: { again: { type: "boolean" } } }).values;
const root = fileURLToPath(new URL("..", import.meta.url));
const [, version] = /^version = "(\d+\.\d+)/m.exec(readFileSync(join(root, "Cargo.toml"), "utf8"));
const [home, aside] = [version, `.${version}`].map((name) => join(root, "tests/fixtures", name));

if (existsSync(home) && !again) {
  console.error(`Release ${version} is recorded already. If it is not out yet, add --again.`);
  process.exit(1);
}
const build = "test --release --workspace --test serve --no-run --message-format json-render-diagnostics";
const messages = execFileSync("cargo", build.split(" "), {
  cwd: root,
  stdio: ["ignore", "pipe", 2],
  maxBuffer: 1 << 28,
});
const { executable } = String(messages)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .find(({ target }) => target?.name === "serve");
const test = (...filter) => spawnSync(executable, filter, { cwd: root, stdio: "inherit" }).status === 0;

// A signal ends the tests alone, so that the earlier recording is put back.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
if (existsSync(home)) renameSync(home, aside);
const rustApi = [join(root, "scripts/check-rust-api.mjs"), "--record", join(home, "rust-api.txt")];
const recordRustApi = () => spawnSync(process.execPath, rustApi, { stdio: "inherit" }).status === 0;
const isRecorded = test("--ignored", "record_this_release") && test("release::") && recordRustApi();
rmSync(isRecorded ? aside : home, { recursive: true, force: true });
if (existsSync(aside)) renameSync(aside, home);
console.log(isRecorded ? `Recorded tests/fixtures/${version}. Commit it.` : "Nothing was recorded.");
process.exitCode = isRecorded ? 0 : 1;
