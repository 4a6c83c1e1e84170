// The line under the field that shows how far the bank is from 0.
import type { Graphics } from "pixi.js";
import type { Terms } from "../../generated/numbers";
import { hexagon, type Ink, inkOf, type Plan } from "./look";
import { verdictOf } from "./terms";

/** The gauge has a notch for each bank up to this far from 0. */
const NOTCHES = 12;

/** Where a bank lies on the gauge. Beyond the notches, it creeps towards the end. */
export function gaugeX({ field }: Plan, bank: number): number {
  const size = Math.abs(bank);
  const share = size <= NOTCHES ? (0.8 * size) / NOTCHES : 1 - (0.2 * NOTCHES) / size;
  return field.x + field.width / 2 + Math.sign(bank) * share * (field.width / 2 - 10);
}

export function drawGauge(board: Graphics, plan: Plan, settlement: Terms, ink: Ink): void {
  const { x, width } = plan.field;
  board
    .moveTo(x + 8, plan.gaugeY)
    .lineTo(x + width - 8, plan.gaugeY)
    .stroke({ color: ink.rule, width: 2 });
  for (let bank = -NOTCHES; bank <= NOTCHES; bank++) {
    const verdict = verdictOf(bank, settlement);
    if (bank !== 0)
      board.circle(gaugeX(plan, bank), plan.gaugeY, verdict === "near" ? 4.5 : 2.5).fill(inkOf(verdict, ink));
  }
  board.poly(hexagon(gaugeX(plan, 0), plan.gaugeY, 9)).fill(ink.plus);
}
