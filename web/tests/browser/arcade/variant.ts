import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { REPOSITORY } from "../../support";

/** The folder of a shipped game with other values at some paths, such as `clock.run`. Its id is `variant`. */
export function useVariant(game: string, changes: Record<string, unknown>): string {
  const file = JSON.parse(readFileSync(join(REPOSITORY, "games", game, "game.json"), "utf8"));
  for (const [path, value] of Object.entries({ id: "variant", ...changes })) {
    const steps = path.split(".");
    const last = steps.pop() ?? "";
    steps.reduce((node, step) => node[step], file)[last] = value;
  }
  const folder = mkdtempSync(join(tmpdir(), "oddsmith-variant-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "game.json"), JSON.stringify(file));
  return folder;
}
