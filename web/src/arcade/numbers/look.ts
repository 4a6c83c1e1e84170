import type { Box, Size } from "../../core/Layout";
import type { Tickets, Verdict } from "../../generated/numbers";

export const INK = {
  ground: "#0a0c0f",
  field: "#10141a",
  rule: "#27303b",
  dim: "#93a1b1",
  paper: "#f1ecdf",
  plus: "#46e6be",
  minus: "#ff5d73",
  marked: "#ffc23d",
};
export type Ink = typeof INK;
export const STARK_INK: Ink = {
  ground: "#000000",
  field: "#000000",
  rule: "#8a8a8a",
  dim: "#ffffff",
  paper: "#ffffff",
  plus: "#5cffff",
  minus: "#ff9db0",
  marked: "#ffff00",
};

export const MONO = ["ui-monospace", "SF Mono", "Menlo", "Consolas", "DejaVu Sans Mono", "monospace"];
export const TICKET = { width: 96, height: 56 };
export const EYE_RADIUS = 56;

export const inkOf = (verdict: Verdict, ink: Ink): string =>
  ({ perfect: ink.plus, near: ink.plus, withdrawn: ink.paper, confiscated: ink.marked, debt: ink.minus })[verdict];

/** The closed outline of a hexagon that stands on a point. */
export function hexagon(x: number, y: number, radius: number): number[] {
  const angles = [0, 1, 2, 3, 4, 5, 6].map((corner) => (corner * Math.PI) / 3);
  return angles.flatMap((angle) => [x + radius * Math.sin(angle), y - radius * Math.cos(angle)]);
}

/** Where the parts of the board are, in design units. */
export interface Plan {
  /** Tickets land on its lower edge. */
  field: Box;
  gaugeY: number;
  eye: { x: number; y: number };
  /** `low` has the eye beside the field; `wide` has room for the terms and the ledger. */
  shape: "tall" | "low" | "wide";
}

export function designFor({ width, height }: Size): Size {
  if (width < height * 0.75) return { width: 390, height: Math.min((390 * height) / width, 860) };
  if (height < 480 && width > height * 1.6) return { width: 860, height: 370 };
  return { width: Math.min((660 * width) / height, 1200), height: 660 };
}

export function planFor({ width, height }: Size): Plan {
  if (height < 400) {
    const field = { x: 300, y: 6, width: 550, height: height - 84 };
    return { field, gaugeY: height - 26, eye: { x: 150, y: height / 2 - 14 }, shape: "low" };
  }
  const across = Math.min(width - 18, 600);
  const field = { x: (width - across) / 2, y: 6, width: across, height: height - 226 };
  return { field, gaugeY: height - 174, eye: { x: width / 2, y: height - 96 }, shape: width >= 1060 ? "wide" : "tall" };
}

export function laneX({ field }: Plan, lane: number, lanes: number): number {
  const margin = TICKET.width / 2 + 10;
  return field.x + margin + (field.width - 2 * margin) * (lanes > 1 ? lane / (lanes - 1) : 0.5);
}

/** How far a ticket falls. */
export const dropOf = ({ field }: Plan): number => field.height - TICKET.height - 14;

/** The largest size, up to their own, at which tickets keep clear of each other. */
export function ticketScale(plan: Plan, { lanes, every, fall }: Tickets): number {
  const across = (laneX(plan, 1, lanes) - laneX(plan, 0, lanes)) / (TICKET.width + 14);
  const down = (dropOf(plan) * every) / fall / (TICKET.height + 14);
  return Math.min(1, Math.max(across, down));
}
