import type { Point } from "../core/animation/bezier";
import type { Box } from "../core/Layout";
import type { Cell } from "../generated/slot";

/** The width of a cell in board units. The board's origin is the middle of the grid. */
export const CELL = 160;
/** The height of a plaque on the frame, at a scale of 1. */
export const METER_HEIGHT = 52;

/** Where the cells are. Short reels are centred beside tall ones. */
export class GridShape {
  /** The height of a row. It grows on tall screens. */
  pitch = CELL;
  /** How many rows of a tower, from the top, do not play. */
  locked = 0;
  readonly tallest: number;
  /** The rows that each reel shows now. Fewer than `rows` share the reel's whole height. */
  readonly shown: number[];

  constructor(readonly rows: readonly number[]) {
    this.shown = [...rows];
    this.tallest = Math.max(...rows);
  }

  get width(): number {
    return this.rows.length * CELL;
  }

  get height(): number {
    return this.tallest * this.pitch;
  }

  get cells(): Cell[] {
    return this.shown.flatMap((height, reel) => Array.from({ length: height }, (_, row): Cell => [reel, row]));
  }

  reelBox(reel: number): Box {
    const height = (this.rows[reel] ?? 0) * this.pitch;
    return { x: reel * CELL - this.width / 2, y: -height / 2, width: CELL, height };
  }

  /** As it is now, or with so many rows on show. */
  rowHeight(reel: number, shown = this.shown[reel] ?? 1): number {
    return ((this.rows[reel] ?? 1) / shown) * this.pitch;
  }

  cellBox([reel, row]: Cell): Box {
    const { x, y } = this.reelBox(reel);
    const height = this.rowHeight(reel);
    return { x, y: y + row * height, width: CELL, height };
  }

  centre(cell: Cell): Point {
    const { x, y, height } = this.cellBox(cell);
    return { x: x + CELL / 2, y: y + height / 2 };
  }
}

export const cellKey = ([reel, row]: Cell): string => `${reel},${row}`;

export function distinctCells(cells: readonly Cell[]): Cell[] {
  return [...new Map(cells.map((cell) => [cellKey(cell), cell])).values()];
}

/** For each row of a reel after a cascade, how many rows its symbol fell. */
export function fallDistances(rows: number, removedRows: readonly number[]): number[] {
  const survivors = Array.from({ length: rows }, (_, row) => row).filter((row) => !removedRows.includes(row));
  const holes = rows - survivors.length;
  return Array.from({ length: rows }, (_, row) => (row < holes ? holes : row - (survivors[row - holes] ?? row)));
}
