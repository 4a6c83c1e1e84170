import type { Point } from "../../core/animation/bezier";
import type { Box, Layout } from "../../core/Layout";
import { CELL } from "../Grid";

/** How the board sits in one window. */
export interface BoardPlan {
  /** CSS pixels to a board unit. */
  scale: number;
  /** The middle of the grid, in CSS pixels. */
  centre: Point;
  /** The height of a row, in board units. */
  pitch: number;
  uiScale: number;
  /** In board units. */
  logo: Box;
}

const LOGO = { width: 760, height: 150 };
const TALLEST_PITCH = CELL * 1.25;
/** What a banner needs, with its border. */
const BANNER_WIDTH = 760;

/** Fits the logo and the framed grid into the safe area. `outset` is how far the frame reaches beyond the grid. */
export function planBoard(layout: Layout, rows: readonly number[], outset: number): BoardPlan {
  const area = layout.safeArea;
  const tallest = Math.max(...rows);
  const gridWidth = rows.length * CELL;
  const width = gridWidth + 2 * outset;
  const bulk = Math.max(1, (tallest * CELL) / 600);
  const heightOf = (pitch: number, logo: number) => tallest * pitch + 2 * outset + logo + 8;

  // A phone on its side has little height to spare for a logo; held upright, it has plenty.
  const leanLogo = (area.height < 420 ? 70 : 108) * bulk;
  const scale = layout.fit({ width, height: heightOf(CELL, leanLogo) });
  const spare = Math.max(0, area.height / scale - heightOf(CELL, leanLogo));
  const logoWidth = Math.min(LOGO.width * bulk * 1.12, area.width / scale - 16);
  const logoHeight = Math.max(leanLogo, Math.min(leanLogo + spare * 0.4, (logoWidth * LOGO.height) / LOGO.width + 50));
  const pitch = Math.min(TALLEST_PITCH, CELL + (spare * 0.45) / tallest);

  const slack = Math.max(0, area.height / scale - heightOf(pitch, logoHeight));
  const aboveGrid = logoHeight + outset + (tallest * pitch) / 2;
  return {
    scale,
    centre: { x: layout.anchor(0.5, 0).x, y: area.y + (slack * 0.5 + aboveGrid) * scale },
    pitch,
    uiScale: Math.min(area.width / scale / BANNER_WIDTH, Math.max(bulk, Math.min(1.25, 0.55 / scale))),
    logo: { x: -logoWidth / 2, y: 4 - aboveGrid, width: logoWidth, height: logoHeight + 8 },
  };
}
