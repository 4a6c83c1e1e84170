import { expect, test } from "vitest";
import { planPockets } from "../../../src/features/bonusBalls/pocketPlan";
import { comboSymbols } from "../../../src/slot/views/comboSymbols";

test("a combination is named by the symbols that it asked for, or by all if the cap hides which it was", () => {
  const combos = [
    { reels: [["BAR"], null, null], pay: 2, anyOrder: false },
    { reels: [["CHERRY"], ["CHERRY"], null], pay: 2, anyOrder: true },
  ];
  const named = (symbols, credits) => comboSymbols({ symbols, credits, multiplier: 3 }, combos).join(" ");
  expect(named(["CHERRY", "BAR", "CHERRY"], 6)).toBe("CHERRY,2");
  expect(named(["BAR", "BAR", "CHERRY"], 6)).toBe("BAR,1");
  expect(named(["CHERRY", "BAR", "CHERRY"], 5)).toBe("CHERRY,2 BAR,1");
});

test("a pocket's prize is written upwards only where not even a tag would hold it", () => {
  const writing = (pockets, prize, room) => planPockets(Array(pockets).fill(prize), room).writing;
  expect(writing(11, "50.00", 1400)).toBe("across");
  expect(writing(11, "50.00", 300)).toBe("tags");
  expect(writing(11, "€5,000.00", 300)).toBe("tags");
  expect(writing(25, "50.00", 300)).toBe("upwards");
});
