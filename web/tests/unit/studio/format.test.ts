import { expect, it } from "vitest";
import { percent } from "../../../src/studio/format";

it("a figure that rounds to nothing has no sign", () => {
  expect([-1e-9, -0, -0.0001, 0.96].map((share) => percent(share))).toEqual(["0.00 %", "0.00 %", "-0.01 %", "96.00 %"]);
});
