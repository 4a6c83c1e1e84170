// What the packages must hold, as far as that shows without a build.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

/** The limit of crates.io. */
const MOST_BYTES = 10 * 1024 * 1024;
const PUBLIC_INDEX = "registry+https://github.com/rust-lang/crates.io-index";

const read = (...path) => readFileSync(join(...path), "utf8");

/** Runs `cargo package --workspace`, and unpacks the crates that are published. */
export async function packageCrates(sandbox, flags) {
  const { packages } = JSON.parse(await sandbox.run(["cargo", "metadata", "--no-deps", "--format-version", "1"]));
  await sandbox.run(["cargo", "package", "--workspace", "--locked", "--quiet", ...flags]);
  const crates = packages
    .filter(({ publish }) => publish === null)
    .map(({ name, version }) => ({
      name,
      version,
      archive: join(sandbox.target, "package", `${name}-${version}.crate`),
      folder: sandbox.path("packages", `${name}-${version}`),
    }));
  for (const { archive } of crates) execFileSync("tar", ["-xzf", archive], { cwd: sandbox.folder("packages") });
  return crates;
}

function checkCrate({ name, archive, folder }, licence) {
  assert(statSync(archive).size < MOST_BYTES, `${name} is too large for crates.io`);
  assert(existsSync(join(folder, "LICENSE")) && read(folder, "LICENSE") === licence, `${name} lacks the licence`);
  for (const field of ["description", "license", "readme", "rust-version"]) {
    assert(new RegExp(`^${field} = "`, "m").test(read(folder, "Cargo.toml")), `${name} has no ${field}`);
  }
  const files = readdirSync(folder, { recursive: true });
  const stray = files.find((file) => /node_modules|\.(pem|sqlite|tgz)$/.test(file));
  assert(!stray, `${name} holds ${stray}`);
  for (const file of files.filter((file) => file.endsWith(".rs"))) {
    const [code] = read(folder, file).split("#[cfg(test)]\nmod tests {");
    for (const [, relative] of code.matchAll(/include_(?:str|bytes)!\("([^"]+)"\)/g)) {
      const path = join(folder, dirname(file), relative);
      assert(path.startsWith(`${folder}/`) && existsSync(path), `${name} lacks ${relative}, which ${file} includes`);
    }
  }
}

export function checkContents(clone, crates) {
  const main = crates.find(({ name }) => name === "oddsmith");
  const manifest = read(main.folder, "Cargo.toml");
  for (const crate of crates) {
    checkCrate(crate, read(clone, "LICENSE"));
    assert.equal(crate.version, main.version, `${crate.name} has a version of its own`);
    const hasProfile = crate === main || manifest.includes(`[profile.release.package.${crate.name}]`);
    assert(hasProfile, `name ${crate.name} under [profile.release.package], or an install builds it as a stranger's`);
  }
  const inputs = /PAGE_INPUTS:.*?= &?\[(.*?)\];/s.exec(read(clone, "build.rs"))[1];
  for (const [, input] of inputs.matchAll(/"(.+?)"/g)) {
    assert(existsSync(join(main.folder, "web", input)), `add /web/${input} to the include list of Cargo.toml`);
  }
  // A copy, because npm packs no links.
  assert(read(clone, "web/LICENSE") === read(clone, "LICENSE"), "web/LICENSE differs from LICENSE");
  assert.equal(JSON.parse(read(clone, "web/package.json")).version, main.version, "the npm package's version differs");
}

/** A lock file that names a mirror works only where that mirror does. */
export function checkLockFiles(clone) {
  for (const [, source] of read(clone, "Cargo.lock").matchAll(/^source = "(.*)"/gm)) {
    assert.equal(source, PUBLIC_INDEX, "Cargo.lock names a source other than crates.io");
  }
  assert(!read(clone, "web/package-lock.json").includes('"resolved":'), "web/package-lock.json names a registry");
}
