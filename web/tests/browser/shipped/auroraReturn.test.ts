import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY } from "../../support/server";
import { exactReturns } from "./auroraReturn";

const GAME = "aurora-peaks";

test.each([96, 94, 92])("Aurora Peaks returns %i per cent in every bet mode, whatever the player chooses", (rtp) => {
  const file = JSON.parse(readFileSync(join(REPOSITORY, "games", GAME, "game.json"), "utf8"));
  const returns = exactReturns({ ...file, ...file.profiles[rtp] });
  expect(Object.keys(returns)).toEqual(["base", "ante", "buy"]);
  for (const [first, ...others] of Object.values(returns)) {
    expect(Math.abs(first * 100 - rtp)).toBeLessThan(0.1);
    expect(others).toEqual([first, first]);
  }
});
