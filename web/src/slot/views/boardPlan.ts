import type { Point } from "../../core/animation/bezier";
import type { Box, Layout } from "../../core/Layout";
import type { SlotSheet } from "../../generated/slot";
import { featureOf, gaugesOf } from "../../sheet/features";
import { CELL, METER_HEIGHT } from "../Grid";
import type { ShelfPlan } from "../kit/Stage";

/** How the board sits in one window. */
export interface BoardPlan {
  /** CSS pixels to a board unit. */
  scale: number;
  /** The middle of the grid, in CSS pixels. */
  centre: Point;
  /** The height of a row, in board units. */
  pitch: number;
  uiScale: number;
  meterScale: number;
  /** In board units. */
  logo: Box;
  shelves: ShelfPlan;
}

const LOGO = { width: 760, height: 150 };
/** What a banner needs, with its border. */
const BANNER_WIDTH = 760;
/** The width of a shelf beside the reels, the height of one above them, and the space around each. */
const SHELF = { width: 210, height: 88, gap: 12 };
/** What the toolbar takes of each upper corner of a low window, in CSS pixels. */
const TOOLBAR = { width: 146, height: 50 };
/** Reels of drawn heights take the room of this many square rows, however many they may show. */
const DRAWN_ROWS = 4.2;

/** Fits the logo, the shelves and the framed grid into the safe area. `outset` is the frame's reach beyond the grid. */
export function planBoard(layout: Layout, sheet: SlotSheet, outset: number): BoardPlan {
  const plans = [true, false].map((upright) => planWith(layout, sheet, outset, upright));
  return plans.reduce((best, plan) => (plan.scale > best.scale ? plan : best));
}

function planWith(layout: Layout, sheet: SlotSheet, outset: number, upright: boolean): BoardPlan {
  const area = layout.safeArea;
  const tallest = Math.max(...sheet.rows);
  const isDrawn = featureOf(sheet, "expandingReels") !== undefined;
  const leanPitch = isDrawn ? CELL * Math.min(1, DRAWN_ROWS / tallest) : CELL;
  const framed = sheet.rows.length * CELL + 2 * outset;
  const bulk = Math.max(1, (tallest * leanPitch) / 600);

  const meterScale = Math.max(Math.sqrt(bulk), layout.orientation === "portrait" ? Math.min(1.2, framed / 760) : 1);
  // Above and below the grid, the frame or the plaques on it.
  const rim = Math.max(outset, (METER_HEIGHT + 2) * meterScale - 4);

  const [ladders, gauges] = [Number(Boolean(sheet.jackpots?.length)), gaugesOf(sheet).length];
  const unit = upright ? bulk : Math.max(0.85, framed / 880);
  const [side, gap] = [SHELF.width * unit, SHELF.gap * unit];
  const bandStep = SHELF.height * unit + gap;
  const band = upright || ladders + gauges === 0 ? 0 : (ladders + gauges) * bandStep + gap;
  const width = framed + (upright && ladders + gauges > 0 ? 2 * (side + 2 * gap) : 0);
  const heightOf = (pitch: number, logo: number) => tallest * pitch + 2 * rim + band + logo + 8;

  // A phone on its side has little height to spare for a logo; held upright, it has plenty.
  const leanLogo = (area.height < 420 ? 70 : 108) * bulk;
  const scale = layout.fit({ width, height: heightOf(leanPitch, leanLogo) });
  const spare = Math.max(0, area.height / scale - heightOf(leanPitch, leanLogo));
  const logoWidth = Math.min(LOGO.width * bulk * 1.12, area.width / scale - 16);
  const logoHeight = Math.max(leanLogo, Math.min(leanLogo + spare * 0.4, (logoWidth * LOGO.height) / LOGO.width + 50));
  const pitch = Math.min(leanPitch * (isDrawn ? 1.55 : 1.25), leanPitch + (spare * (isDrawn ? 0.6 : 0.45)) / tallest);

  const slack = Math.max(0, area.height / scale - heightOf(pitch, logoHeight));
  const gridHeight = tallest * pitch;
  const aboveGrid = logoHeight + band + rim + gridHeight / 2;
  const above = (place: number): Box => {
    const y = logoHeight - aboveGrid + gap + place * bandStep;
    return { x: gap - framed / 2, y, width: framed - 2 * gap, height: bandStep - gap };
  };
  // The first gauge stands on the right, and the second on the left unless the jackpots do.
  const onLeft = ladders === 0 && gauges > 1 ? 1 : 0;
  const centre = { x: layout.anchor(0.5, 0).x, y: area.y + (slack * 0.5 + aboveGrid) * scale };
  const isUnderToolbar = (area.width - width * scale) / 2 < TOOLBAR.width;
  const drop = isUnderToolbar ? Math.max(0, (TOOLBAR.height - centre.y) / scale + gridHeight / 2) : 0;
  const beside = (isLeft: boolean, place: number, of: number): Box => {
    // The spin button rises into the margin under them.
    const step = (gridHeight - drop - 36 * unit + gap) / of;
    const x = isLeft ? -framed / 2 - gap - side : framed / 2 + gap;
    return { x, y: drop + place * step - gridHeight / 2, width: side, height: step - gap };
  };
  const gaugeBox = (_: unknown, place: number) => {
    if (!upright) return above(ladders + place);
    return place < gauges - onLeft ? beside(false, place, gauges - onLeft) : beside(true, 0, 1);
  };
  return {
    scale,
    centre,
    pitch,
    uiScale: Math.min(area.width / scale / BANNER_WIDTH, Math.max(bulk, Math.min(1.25, 0.55 / scale))),
    meterScale,
    logo: { x: -logoWidth / 2, y: 4 - aboveGrid, width: logoWidth, height: logoHeight + 8 },
    shelves: {
      upright,
      jackpots: upright ? beside(true, 0, 1) : above(0),
      gauges: Array.from({ length: gauges }, gaugeBox),
    },
  };
}
