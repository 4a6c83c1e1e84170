import type { SlotSheet } from "../../generated/slot";
import { h, svg } from "../dom";
import type { Wording } from "./wording";

const CELL = 10;

/** The grid, with the cells that `isLit` picks. Short reels are centred, as on the canvas. */
function grid(rows: readonly number[], label: string, isLit: (reel: number, row: number) => boolean): SVGElement {
  const tallest = Math.max(...rows);
  const cells = rows.flatMap((height, reel) =>
    Array.from({ length: height }, (_, row) => {
      const [x, y] = [reel * CELL + 0.6, (row + (tallest - height) / 2) * CELL + 0.6];
      return svg("rect", { x, y, width: CELL - 1.2, height: CELL - 1.2, rx: 2, class: isLit(reel, row) && "lit" });
    }),
  );
  const viewBox = `0 0 ${rows.length * CELL} ${tallest * CELL}`;
  return svg("svg", { class: "diagram", viewBox, role: "img", "aria-label": label }, cells);
}

/** Every payline, or one example of how the mechanic wins. */
export function mechanicDiagrams({ mechanic, rows }: SlotSheet, { t, number }: Wording): HTMLElement {
  if (mechanic.type === "lines") {
    const figure = (line: number[], index: number) => {
      const label = t("rules.lines.line", { number: index + 1, rows: line.map((row) => number(row + 1)).join(", ") });
      const picture = grid(rows, label, (reel, row) => line[reel] === row);
      return h("li", {}, h("span", { "aria-hidden": "true" }, number(index + 1)), picture);
    };
    return h("ol", { class: "paylines" }, mechanic.lines.map(figure));
  }
  const examples = {
    ways: (reel: number, row: number) => reel < 3 && (row === reel % (rows[reel] ?? 1) || (reel === 1 && row === 0)),
    clusters: (reel: number, row: number) => Math.abs(reel - 1) + Math.abs(row - 1) <= 1 || (reel === 2 && row === 2),
    count: (reel: number, row: number) => (reel * 2 + row * 3) % 7 < 2,
  };
  return h("div", { class: "example" }, grid(rows, t("rules.example"), examples[mechanic.type]));
}
