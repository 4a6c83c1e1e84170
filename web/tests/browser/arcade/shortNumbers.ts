import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { oddsmith } from "../../support";

/** The folder of a variant of Numbers that `oddsmith new` made, with runs of so many seconds. Its id is `short`. */
export function useShortNumbers(seconds: number): string {
  const parent = mkdtempSync(join(tmpdir(), "oddsmith-numbers-"));
  const folder = join(parent, "short");
  beforeAll(() => {
    oddsmith("new", folder, "--kind", "numbers");
    const file = JSON.parse(readFileSync(join(folder, "game.json"), "utf8"));
    file.clock.run = seconds * file.clock.ticksPerSecond;
    file.tickets.unmarkedLast = 0;
    writeFileSync(join(folder, "game.json"), JSON.stringify(file));
  });
  afterAll(() => rmSync(parent, { recursive: true, force: true }));
  return folder;
}
