import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPOSITORY, SHIPPED_SLOTS } from "../../support/server";

test.each(SHIPPED_SLOTS)("no symbol of %s shows a multiplier that it does not have", (id) => {
  const read = (...path) => readFileSync(join(REPOSITORY, "games", id, ...path), "utf8");
  const { wilds = [] } = JSON.parse(read("game.json"));
  const drawings = readdirSync(join(REPOSITORY, "games", id, "theme/symbols")).filter((file) => file.endsWith(".svg"));
  expect(drawings).not.toEqual([]);
  const untrue = drawings.filter((file) => {
    const multiplier = wilds.find(({ symbol }) => `${symbol}.svg` === file)?.multiplier ?? 1;
    return [...read("theme/symbols", file).matchAll(/>[×x](\d+)</g)].some(([, shown]) => Number(shown) !== multiplier);
  });
  expect(untrue).toEqual([]);
});
