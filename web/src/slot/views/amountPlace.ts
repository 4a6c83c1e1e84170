import type { Point } from "../../core/animation/bezier";
import type { Box, Size } from "../../core/Layout";
import type { Cell } from "../../generated/slot";
import { CELL, type GridShape } from "../Grid";

/** The middle of a win's plate, and the share of its size that it has there. */
export interface AmountPlace extends Point {
  scale: number;
}

/** The share of a cell's side, at each edge, that may be covered: art seldom reaches that far. */
const RIM = 0.08;
/** Shrinking by this share is as bad as standing a grid away from the winners. */
const SHRINKING = 0.5;

const steps = (half: number, step: number) => {
  const count = Math.max(0, Math.floor(half / step));
  return Array.from({ length: 2 * count + 1 }, (_, at) => (at - count) * step);
};

/**
 * Where a plate of `size` hides no winner: among the symbols if there is room near them, and else on the frame, in a
 * band `edge` high and clear of the `plaques` there if it can be.
 */
export function placeAmount(
  grid: GridShape,
  cells: readonly Cell[],
  size: Size,
  edge: number,
  plaques: readonly Box[],
): AmountPlace {
  if (cells.length === 0) return { x: 0, y: 0, scale: 1 };
  const winners = cells.map((cell) => grid.cellBox(cell));
  const mean = (axis: "x" | "y") => cells.reduce((sum, cell) => sum + grid.centre(cell)[axis], 0) / cells.length;
  const middle = { x: mean("x"), y: mean("y") };
  const covers = ({ x, y, scale }: AmountPlace, box: Box, rim: number) =>
    Math.abs(box.x + box.width / 2 - x) < (size.width * scale) / 2 + box.width * (0.5 - rim) &&
    Math.abs(box.y + box.height / 2 - y) < (size.height * scale) / 2 + box.height * (0.5 - rim);

  const least = Math.min(1, edge / size.height);
  const places = (scale: number, heights: number[]) =>
    steps((grid.width - size.width * scale) / 2 + CELL / 4, CELL / 4).flatMap((x) =>
      heights.map((y) => ({ x, y, scale })),
    );
  const inside = [1, (1 + least) / 2, least]
    .flatMap((scale) => places(scale, steps((grid.height - size.height * scale) / 2, grid.pitch / 2)))
    .filter((place) => !winners.some((box) => covers(place, box, RIM)));
  const beyond = (grid.height + size.height * least) / 2 - grid.pitch * RIM * 0.5;
  const cost = (place: AmountPlace) =>
    Math.abs(place.x - middle.x) / grid.width +
    Math.abs(place.y - middle.y) / grid.height +
    (1 - place.scale) / SHRINKING +
    (plaques.some((box) => covers(place, box, 0)) ? 10 : 0);
  return [...inside, ...places(least, [beyond, -beyond])]
    .map((place) => ({ place, cost: cost(place) }))
    .reduce((best, next) => (next.cost < best.cost ? next : best)).place;
}
