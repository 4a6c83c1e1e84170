// Checks each way to install Oddsmith, from a fresh clone of the last commit.

import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Sandbox } from "./install/Sandbox.mjs";
import { STEPS } from "./install/steps.mjs";

const USAGE = `Usage: node scripts/check-install.mjs [STEP...] [--target DIR] [--quick]

${Object.entries(STEPS)
  .map(([name, { checks }]) => `  ${name.padEnd(14)}${checks}`)
  .join("\n")}

With no step, it takes them all. Each starts with empty caches, and so builds everything.

  --target DIR  build in DIR, such as your own target folder, on the dependencies that it has, and use your own
                download caches. DIR/release/oddsmith is then this check's, until your next build
  --quick       the same, and leave our own crates unoptimised where a step allows it`;

function readArguments() {
  try {
    const options = { target: { type: "string" }, quick: { type: "boolean" }, help: { type: "boolean", short: "h" } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const unknown = positionals.find((name) => !Object.hasOwn(STEPS, name));
    if (unknown) throw new Error(`There is no step "${unknown}".`);
    return { ...values, names: positionals.length > 0 ? positionals : Object.keys(STEPS) };
  } catch (error) {
    console.error(`${error.message}\n\n${USAGE}`);
    process.exit(2);
  }
}

const { names, quick, help, target = quick ? join(tmpdir(), "oddsmith-install-target") : undefined } = readArguments();
if (help) {
  console.log(USAGE);
  process.exit();
}

let sandbox;
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.once(signal, async () => {
    await sandbox?.close();
    process.exit(1);
  });
}

const results = [];
for (const name of names) {
  const { checks, run, needsSpeed } = STEPS[name];
  console.log(`\n== ${name}: ${checks}`);
  const started = Date.now();
  sandbox = new Sandbox(target && resolve(target));
  let verdict = "passed";
  try {
    await sandbox.open({ isQuick: quick && !needsSpeed });
    await run(sandbox);
  } catch (error) {
    console.error(`\n${name} FAILED: ${error.stack}`);
    verdict = "FAILED";
    process.exitCode = 1;
  }
  await sandbox.close();
  results.push(`${name.padEnd(14)}${verdict} in ${Math.round((Date.now() - started) / 1000)} s`);
}
console.log(`\n${results.join("\n")}`);
