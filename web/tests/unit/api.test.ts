import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("the manual lists just what the package exports", () => {
  const index = read("../../src/index.ts");
  const exported = [...index.matchAll(/export (?:type )?\{([^}]*)\}/g)].flatMap(([, names]) =>
    names.match(/\w+(?=\s*(,|$))/g),
  );
  const rows = read("../../../docs/package.md").split("\n");
  const listed = rows.flatMap((row) => row.split("|")[1]?.match(/(?<=`)\w+(?=`)/g) ?? []);
  expect(index).not.toContain("export *");
  expect(listed.sort()).toEqual(exported.sort());
});
