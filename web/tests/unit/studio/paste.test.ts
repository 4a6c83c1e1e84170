import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findSymbol, formatCells, parseCells, parseNumber } from "../../../src/studio/clipboard";
import { pasteStrips } from "../../../src/studio/stripEdits";

describe("cells from a spreadsheet", () => {
  it.each(["A\tB\nK\tQ", "\ufeffA\tB\r\nK\tQ\r\n", "A;B\nK;Q\n\n", "A, B\nK, Q", '"A"\t B \rK\t"Q"'])(
    "reads %j",
    (text) => {
      expect(parseCells(text).join("/")).toBe("A,B/K,Q");
    },
  );

  it("keeps decimal commas whole", () => {
    expect(parseCells("0,5\n1,5")).toEqual([["0,5"], ["1,5"]]);
  });

  it("reads back the symbols that it copies, and lets none be a formula", () => {
    const symbol = fc.stringMatching(/^[=+@A"-][A,;"\t]{0,3}A$/);
    const property = fc.property(fc.array(fc.tuple(symbol, symbol), { minLength: 1 }), (rows) => {
      const cells = parseCells(formatCells(rows));
      expect(cells.flat().filter((cell) => /^[=+@-]/.test(cell))).toEqual([]);
      expect(cells.map((row) => row.map((cell) => findSymbol(cell, rows.flat())))).toEqual(rows);
    });
    fc.assert(property, { seed: 1 });
  });

  it.each([
    ["1200", 1200],
    ["1 200", 1200],
    ["1\u00a0200", 1200],
    ["1'200", 1200],
    ["1,200,000", 1_200_000],
    ["1.200,5", 1200.5],
    ["1,200.50", 1200.5],
    ["0,125", 0.125],
    ["2,5", 2.5],
    ["−3", -3],
    ["1E+3", 1000],
  ])("reads %s as a number", (text, value) => {
    expect(parseNumber(text)).toBe(value);
  });

  it.each(["1,200", "1.200", "", "five", "1,2,3", "0x10", "1e400", "9007199254740993"])(
    "does not guess at %j",
    (text) => {
      expect(parseNumber(text)).toContain(`"${text}"`);
    },
  );
});

describe("pasting strips", () => {
  const strips = [
    ["A", "A", "A"],
    ["K", "K", "K"],
  ];
  const paste = (text: string, row = 0, column = 0) => {
    const pasted = pasteStrips(strips, { row, column }, parseCells(text), ["A", "K", "7"]);
    return typeof pasted === "string" ? pasted : pasted.strips.map((strip) => strip.join("")).join(" ");
  };

  it("overwrites from the chosen cell, and lengthens the reel", () => {
    expect(paste("7\n7", 2, 1)).toBe("AAA KK77");
    expect(paste("k\ta", 1)).toBe("AKA KAK");
  });

  it("replaces whole reels when the cells have headings", () => {
    expect(paste("Base game\n\nStop\tReel 1\tReel 2\n1\tK\t7\n2\t7\t", 2, 1)).toBe("K7 7");
  });

  it("refuses what it would have to guess at", () => {
    expect(paste("A\tK\n\tK\nA\tK")).toContain("Row 2 of the pasted cells is blank for reel 1");
    expect(paste("A\tK\tA")).toContain("3 columns wide");
    expect(paste("AA\nK")).toContain('"AA" is neither a symbol');
    expect(paste("x\ny")).toContain("None of the pasted cells");
  });
});
