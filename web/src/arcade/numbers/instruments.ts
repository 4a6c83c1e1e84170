// The still board, the gauge and the eye.
import { Container, Graphics, type Text } from "pixi.js";
import type { Point } from "../../core/animation/bezier";
import type { NumbersSheet, Terms } from "../../generated/numbers";
import { EYE_RADIUS, hexagon, type Ink, inkOf, laneX, MONO, type Plan } from "./look";
import type { TicketKit } from "./TicketSprite";
import { verdictOf } from "./terms";

/** The gauge has a notch for each bank up to this far from 0. */
const NOTCHES = 12;

/** Where a bank lies on the gauge. Beyond the notches, it creeps towards the end. */
export function gaugeX({ field }: Plan, bank: number): number {
  const size = Math.abs(bank);
  const share = size <= NOTCHES ? (0.8 * size) / NOTCHES : 1 - (0.2 * NOTCHES) / size;
  return field.x + field.width / 2 + Math.sign(bank) * share * (field.width / 2 - 10);
}

export function drawBoard(board: Graphics, plan: Plan, { tickets, settlement }: NumbersSheet, ink: Ink): void {
  const { x, y, width, height } = plan.field;
  const floor = y + height;
  board.clear().roundRect(x, y, width, height, 10).fill(ink.field).stroke({ color: ink.rule, width: 1 });
  for (let lane = 0; lane < tickets.lanes; lane++) {
    const middle = laneX(plan, lane, tickets.lanes);
    for (let dot = floor - 30; dot > y + 16; dot -= 44) board.poly(hexagon(middle, dot, 3));
  }
  board.fill(ink.rule);
  const cells = Math.round(width / 22);
  for (let cell = 0; cell < cells; cell++) board.poly(hexagon(x + ((cell + 0.5) * width) / cells, floor + 4, 11));
  board.fill(ink.ground).stroke({ color: ink.dim, width: 1.5 });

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

/** The auditor. It holds the bank, wears the clock as a ring, and watches the next ticket to land. */
export class Eye extends Container {
  private readonly ring = this.addChild(new Graphics());
  private readonly pupil = this.addChild(new Container());
  private readonly iris = this.pupil.addChild(new Graphics());
  private readonly figure: Text;
  private shown: number | undefined;

  constructor(
    private readonly kit: TicketKit,
    private readonly terms: Terms,
  ) {
    super();
    this.addChildAt(new Graphics(), 0)
      .circle(0, 0, EYE_RADIUS - 7)
      .fill(kit.ink.paper);
    this.figure = this.pupil.addChild(kit.text("", { fontFamily: MONO, fontSize: 34 }));
  }

  showBank(bank: number): void {
    if (bank === this.shown) return;
    const { ink, signed } = this.kit;
    const color = inkOf(verdictOf(bank, this.terms), ink);
    this.shown = bank;
    this.iris
      .clear()
      .circle(0, 0, EYE_RADIUS - 17)
      .fill(bank === 0 ? color : ink.ground)
      .stroke({ color, width: 4 });
    this.figure.text = signed(bank);
    this.figure.style.fill = bank === 0 ? ink.ground : color;
    this.figure.scale.set(Math.min(1.3, 2.75 / (String(Math.abs(bank)).length + 1)));
  }

  showTime(left: number, isShort: boolean): void {
    const { ink } = this.kit;
    const top = -Math.PI / 2;
    this.ring.clear().circle(0, 0, EYE_RADIUS).stroke({ color: ink.rule, width: 6 });
    if (left <= 0) return;
    this.ring.moveTo(0, -EYE_RADIUS).arc(0, 0, EYE_RADIUS, top, top + 2 * Math.PI * left);
    this.ring.stroke({ color: isShort ? ink.minus : ink.dim, width: 6 });
  }

  /** With no `target` it stares at the player. */
  look(target: Point | undefined, seconds: number): void {
    const angle = target ? Math.atan2(target.y - this.y, target.x - this.x) : 0;
    const [reach, ease] = [target ? 6 : 0, Math.min(1, seconds * 8)];
    this.pupil.x += (Math.cos(angle) * reach - this.pupil.x) * ease;
    this.pupil.y += (Math.sin(angle) * reach - this.pupil.y) * ease;
  }
}
