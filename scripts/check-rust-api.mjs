// Fails if a documented Rust name of any recorded release is gone. With --record FILE, it writes today's names there.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const CRATES = ["", "_core", "_arcade", "_gamefile", "_slots", "_lab", "_report"].map((end) => `oddsmith${end}`);
const MEMBER = /id="(?:method|tymethod|structfield|variant|associatedtype|associatedconstant)\.([\w.]+)/g;
/** Past these headings, a page lists what other traits bring. */
const FOREIGN = /<h2 id="(?:deref-methods|trait-implementations|synthetic-implementations|foreign-impls|implementors)/;

const { record } = parseArgs({ options: { record: { type: "string" } } }).values;
const root = fileURLToPath(new URL("..", import.meta.url));
const cargo = (words) => execFileSync("cargo", words.split(" "), { cwd: root, stdio: ["ignore", "pipe", 2] });

function namesIn(folder) {
  const list = readFileSync(join(folder, "all.html"), "utf8").split('id="main-content"')[1];
  return [...list.matchAll(/<li><a href="([^"]+)">([\w:]+)<\/a>/g)].flatMap(([, page, item]) => {
    const [own] = readFileSync(join(folder, page), "utf8").split(FOREIGN);
    return [item, ...[...own.matchAll(MEMBER)].map(([, member]) => `${item}::${member.replace(".field", "")}`)];
  });
}

cargo("doc --workspace --no-deps --lib --locked");
const docs = join(JSON.parse(cargo("metadata --no-deps --format-version 1")).target_directory, "doc");
const offered = new Set(CRATES.flatMap((crate) => namesIn(join(docs, crate)).map((name) => `${crate}::${name}`)));
if (record) writeFileSync(record, `${[...offered].sort().join("\n")}\n`);

const fixtures = join(root, "tests/fixtures");
const releases = readdirSync(fixtures).filter((name) => /^\d/.test(name));
const lists = releases.map((release) => join(fixtures, release, "rust-api.txt"));
const recorded = lists.filter(existsSync).flatMap((file) => readFileSync(file, "utf8").trim().split(/\r?\n/));
const gone = recorded.filter((name) => !offered.has(name));
console.log(`${offered.size} names are documented, and ${gone.length} of ${recorded.length} recorded ones are gone.`);
for (const name of gone) console.error(`Deprecate this, and keep it working: ${name}`);
process.exitCode = gone.length > 0 || recorded.length === 0 ? 1 : 0;
