import { Container, Graphics, Sprite, type Text, type TextStyleOptions, type Texture } from "pixi.js";
import type { Ticket } from "../../generated/numbers";
import { hexagon, type Ink, MONO, TICKET } from "./look";

const { width: WIDTH, height: HEIGHT } = TICKET;
/** Where the stub tears off. */
const TEAR = -WIDTH / 2 + 27;
const BADGE = { x: WIDTH / 2 - 5, y: -HEIGHT / 2 + 3, radius: 13 };
/** The share of a flip's period that its turn takes. */
const TURN = 0.12;

/** What all tickets are drawn with. */
export interface TicketKit {
  ink: Ink;
  plus: Texture;
  minus: Texture;
  text(content: string, style: TextStyleOptions): Text;
  signed(value: number): string;
}

/** A positive ticket is solid and a negative one hollow, so that colour is not needed to tell them apart. */
export function drawShell(fill: string, edge: string, perforation: string): Graphics {
  const [x, y, bite] = [WIDTH / 2, HEIGHT / 2, 6];
  const shell = new Graphics()
    .moveTo(-x, -y)
    .lineTo(TEAR - bite, -y)
    .arc(TEAR, -y, bite, Math.PI, 0, true)
    .lineTo(x, -y)
    .lineTo(x, y)
    .lineTo(TEAR + bite, y)
    .arc(TEAR, y, bite, 0, Math.PI, true)
    .lineTo(-x, y)
    .closePath()
    .fill(fill)
    .stroke({ color: edge, width: 3, join: "round" });
  for (let hole = -2; hole <= 2; hole++) shell.circle(TEAR, hole * 7.5, 1.4).fill(perforation);
  return shell;
}

/** Shows one falling ticket after another. */
export class TicketSprite extends Container {
  /** What it shows. */
  value = 0;
  /** The tick that it was last drawn at. */
  tick = 0;
  private readonly halo = this.addChild(new Graphics());
  private readonly frame = this.addChild(new Graphics());
  private readonly face = this.addChild(new Container());
  private readonly shell = this.face.addChild(new Sprite({ anchor: 0.5 }));
  private readonly figure: Text;
  private readonly stub: Text;
  private readonly badge = this.addChild(new Graphics({ x: BADGE.x, y: BADGE.y }));

  constructor(
    public ticket: Ticket,
    private readonly kit: TicketKit,
  ) {
    super();
    this.figure = this.face.addChild(kit.text("", { fontFamily: MONO }));
    this.figure.x = (TEAR + WIDTH / 2) / 2;
    this.stub = this.face.addChild(kit.text("", { fontFamily: MONO, fontSize: 17 }));
    this.stub.x = (TEAR - WIDTH / 2) / 2;
    this.frame
      .roundRect(-WIDTH / 2 - 6, -HEIGHT / 2 - 6, WIDTH + 12, HEIGHT + 12, 6)
      .stroke({ color: kit.ink.marked, width: 3 });
  }

  /** Takes on a ticket, with the key of its lane. */
  hold(ticket: Ticket, key: string): this {
    const { ink } = this.kit;
    this.ticket = ticket;
    this.figure.style.fontSize = Math.abs(ticket.value) > 9 ? 27 : 36;
    this.stub.text = key;
    this.face.scale.y = 1;
    this.showValue(ticket.value);
    this.badge.clear();
    this.frame.visible = ticket.kind === "marked";
    if (ticket.kind === "marked") {
      this.badge
        .poly(hexagon(0, 0, BADGE.radius + 3))
        .fill(ink.marked)
        .stroke({ color: ink.ground, width: 2 });
      this.badge.rect(-1.8, -8, 3.6, 10).circle(0, 6.5, 2.2).fill(ink.ground);
    }
    return this;
  }

  /** `flips` has the fraction of the next flip; `beat` runs from 0 to 1, and is undefined if nothing may pulse. */
  draw(value: number, flips: number, beat: number | undefined): void {
    if (value !== this.value) this.showValue(value);
    const share = flips % 1;
    if (this.ticket.kind === "flipping") {
      this.drawDial(1 - share);
      this.face.scale.y = beat === undefined || flips < 1 ? 1 : Math.min(1, 0.25 + share / TURN);
    }
    this.halo.visible = beat !== undefined;
    if (beat === undefined) return;
    // A positive ticket breathes out, and a negative one in.
    const reach = value > 0 ? beat : 1 - beat;
    this.halo.scale.set(1 + reach * 0.24, 1 + reach * 0.42);
    this.halo.alpha = 0.45 * (1 - reach);
  }

  private showValue(value: number): void {
    const { ink, plus, minus, signed } = this.kit;
    this.value = value;
    this.shell.texture = value > 0 ? plus : minus;
    this.figure.text = signed(value);
    this.figure.style.fill = this.stub.style.fill = value > 0 ? ink.ground : ink.minus;
    this.halo
      .clear()
      .roundRect(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT, 8)
      .fill(value > 0 ? ink.plus : ink.minus);
  }

  /** A disc that drains until the next flip. */
  private drawDial(left: number): void {
    const { ink } = this.kit;
    const top = -Math.PI / 2;
    this.badge.clear().circle(0, 0, BADGE.radius).fill(ink.ground).stroke({ color: ink.paper, width: 2 });
    this.badge
      .moveTo(0, 0)
      .arc(0, 0, BADGE.radius - 3.5, top, top + 2 * Math.PI * left)
      .closePath()
      .fill(ink.paper);
  }
}
