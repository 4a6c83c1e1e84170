// Tries the server's limits at and past their values, each on a server of its own that prlimit holds. It needs Linux.
// Usage: node scripts/check-limits.mjs [TRIAL...]   (ODDSMITH_BIN names a build other than target/release/oddsmith)

import { Server } from "./limits/Server.mjs";
import { TRIALS } from "./limits/trials.mjs";

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TRIALS);
if (!names.every((name) => Object.hasOwn(TRIALS, name))) {
  console.error(`The trials are: ${Object.keys(TRIALS).join(", ")}.`);
  process.exit(2);
}

for (const name of names) {
  const { run, limits } = TRIALS[name];
  const server = new Server(limits);
  try {
    await server.start();
    const finding = await run(server);
    console.log(`${name.padEnd(28)}${finding}; at most ${Math.round(server.kilobytes("VmHWM") / 1000)} MB`);
  } catch (error) {
    console.error(`${name.padEnd(28)}FAILED: ${error.stack}`);
    process.exitCode = 1;
  }
  await server.stop();
}
