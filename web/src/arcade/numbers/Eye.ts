import { Container, Graphics, type Text } from "pixi.js";
import type { Point } from "../../core/animation/bezier";
import type { Terms } from "../../generated/numbers";
import { EYE_RADIUS, inkOf, MONO } from "./look";
import type { TicketKit } from "./TicketSprite";
import { verdictOf } from "./terms";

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
