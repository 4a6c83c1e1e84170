import type { Point } from "../core/animation/bezier";
import type { Box } from "../core/Layout";
import type { Cell } from "../generated/slot";

/** The width of a cell in board units. The board's origin is the middle of the grid. */
export const CELL = 160;

/** Where the cells are. Short reels are centred beside tall ones. */
export class GridShape {
  /** The height of a row. It grows on tall screens. */
  pitch = CELL;
  readonly tallest: number;

  constructor(readonly rows: readonly number[]) {
    this.tallest = Math.max(...rows);
  }

  get width(): number {
    return this.rows.length * CELL;
  }

  get height(): number {
    return this.tallest * this.pitch;
  }

  get cells(): Cell[] {
    return this.rows.flatMap((height, reel) => Array.from({ length: height }, (_, row): Cell => [reel, row]));
  }

  reelBox(reel: number): Box {
    const height = (this.rows[reel] ?? 0) * this.pitch;
    return { x: reel * CELL - this.width / 2, y: -height / 2, width: CELL, height };
  }

  centre([reel, row]: Cell): Point {
    const { x, y } = this.reelBox(reel);
    return { x: x + CELL / 2, y: y + (row + 0.5) * this.pitch };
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
