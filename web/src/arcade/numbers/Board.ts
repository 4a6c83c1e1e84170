import { Container, Graphics, type Texture } from "pixi.js";
import type { Point } from "../../core/animation/bezier";
import { Timeline } from "../../core/animation/Timeline";
import type { Size } from "../../core/Layout";
import type { NumbersEvent, Ticket } from "../../generated/numbers";
import { ArcadeView } from "../ArcadeView";
import type { Update, ViewContext } from "../contract";
import { Eye } from "./Eye";
import { drawField, obstacle } from "./field";
import { drawGauge, gaugeX } from "./gauge";
import { designFor, dropOf, hexagon, INK, laneX, type Plan, planFor, STARK_INK, TICKET, ticketScale } from "./look";
import { Readouts } from "./Readouts";
import { drawShell, type TicketKit, TicketSprite } from "./TicketSprite";
import { flipsBy, LANE_KEYS, signed, type Types, valueAt } from "./terms";

/** How far beside a ticket a press still takes it. */
const REACH = 16;
const PULSES_A_SECOND = 1.25;
const COUNTDOWN_SECONDS = 5;

/** A run of Numbers. Tickets are placed by the run's clock, and a click counts on screen before the server confirms it. */
export class Board extends ArcadeView<Types> {
  private readonly still = this.board.addChild(new Graphics());
  private readonly marks = this.board.addChild(new Graphics());
  private readonly falling = this.board.addChild(new Container());
  private readonly kit: TicketKit;
  private readonly chips: Record<"plus" | "minus" | "marked" | "missed", Texture>;
  private readonly eye: Eye;
  private readonly readouts: Readouts;
  private readonly sprites = new Map<number, TicketSprite>();
  /** Sprites whose tickets have gone, for the next ones. */
  private readonly spare: TicketSprite[] = [];
  /** The value of each click that the server has not answered, by ticket. */
  private readonly unconfirmed = new Map<number, number>();
  private readonly hasKeys = matchMedia("(any-pointer: fine)").matches;
  private plan: Plan = planFor({ width: 390, height: 700 });
  private bank = 0;
  private orb = 0;
  private nextId = 0;
  private lastSecond = Infinity;

  constructor(context: ViewContext<Types>) {
    super(context);
    const ink = context.highContrast ? STARK_INK : INK;
    this.kit = {
      ink,
      plus: this.bake(drawShell(ink.plus, ink.plus, ink.ground), 3),
      minus: this.bake(drawShell(ink.ground, ink.minus, ink.minus), 3),
      text: (content, style) => this.text(content, style),
      signed: (value) => signed(context.i18n, value),
    };
    const chip = (color: string) => this.bake(new Graphics().poly(hexagon(0, 0, 8)).fill(color));
    this.chips = { plus: chip(ink.plus), minus: chip(ink.minus), marked: chip(ink.marked), missed: chip(ink.dim) };
    this.eye = this.board.addChild(new Eye(this.kit, context.sheet.settlement));
    this.readouts = new Readouts(context);
    this.overlay.append(this.readouts.element);

    this.onPointer("down", (point) => this.take(this.spriteAt(point)));
    this.onKey(({ code, repeat }) => {
      const lane = [...LANE_KEYS].findIndex((key) => code === `Key${key}`);
      if (!repeat) this.take(this.takeable.find(({ ticket }) => ticket.lane === lane));
      return lane >= 0;
    });
    this.everyFrame((seconds) => this.draw(seconds));
  }

  protected measure(area: Size): Size {
    return designFor(area);
  }

  protected arrange(): void {
    this.plan = planFor(this.design);
    const { tickets, settlement } = this.context.sheet;
    drawField(this.still.clear(), this.plan, tickets.lanes, this.kit.ink);
    drawGauge(this.still, this.plan, settlement, this.kit.ink);
    this.eye.position = this.plan.eye;
    this.readouts.arrange(this.plan);
  }

  show({ view, events, fresh, over }: Update<Types>): Promise<void> | undefined {
    if (fresh) {
      for (const sprite of this.sprites.values()) this.retire(this.drop(sprite));
      this.unconfirmed.clear();
      this.nextId = 0;
      this.orb = view.bank;
      if (events.length === 0) this.readouts.enter("carried", undefined, view.bank);
    }
    for (const ticket of view.tickets) if (ticket.id >= this.nextId) this.add(ticket);
    for (const event of events) this.tell(event);
    this.bank = view.bank;
    this.draw(0);
    // A moment for the last frantic clicks to die down before there are buttons under them.
    return over ? Promise.resolve(this.animate(Timeline().wait(0.7))) : undefined;
  }

  private get takeable(): TicketSprite[] {
    return [...this.sprites.values()].filter(({ visible }) => visible);
  }

  private get shownBank(): number {
    return [...this.unconfirmed.values()].reduce((sum, value) => sum + value, this.bank);
  }

  private spriteAt({ x, y }: Point): TicketSprite | undefined {
    const beyond = (sprite: TicketSprite) =>
      Math.max(Math.abs(sprite.x - x) - TICKET.width / 2, Math.abs(sprite.y - y) - TICKET.height / 2);
    return this.takeable.filter((sprite) => beyond(sprite) <= REACH).sort((a, b) => beyond(a) - beyond(b))[0];
  }

  private async take(sprite: TicketSprite | undefined): Promise<void> {
    if (!sprite) return;
    const { run, play, vibrate } = this.context;
    const { id, born } = sprite.ticket;
    this.unconfirmed.set(id, sprite.value);
    sprite.visible = false;
    this.collect(sprite, sprite.value, this.shownBank);
    vibrate(10);
    const isAccepted = await run.act({ ticket: id, tick: Math.max(born, Math.floor(sprite.tick)) });
    if (this.unconfirmed.delete(id) && !isAccepted) play("void");
  }

  private tell(event: NumbersEvent): void {
    const { t, play, announce } = this.context;
    const { signed } = this.kit;
    if (event.type === "opened") {
      this.readouts.enter("opening", undefined, event.bank);
      announce(t("numbers.say.bank", { bank: signed(event.bank) }));
      play("open");
    } else if (event.type === "spawned") {
      const { lane, value, kind } = event.ticket;
      announce(t("numbers.say.ticket", { key: LANE_KEYS.charAt(lane), value: signed(value), kind }));
    } else if (event.type === "settled") {
      const { verdict, entropy } = event.receipt;
      play(verdict);
      if (entropy > 0)
        this.particles.burst({
          frames: [this.chips.plus],
          ...this.plan.eye,
          count: 20 * entropy,
          speed: 520,
          size: 20,
          life: 1.1,
          spin: 5,
        });
    } else {
      const sprite = this.sprites.get(event.ticket);
      const wasShown = this.unconfirmed.delete(event.ticket);
      if (sprite && !wasShown) this.collect(sprite, event.value, event.bank, event.type === "charged");
      if (sprite) this.retire(this.drop(sprite));
      this.readouts.enter(event.type, event.value, event.bank);
      announce(t("numbers.say.bank", { bank: signed(event.bank) }));
    }
  }

  /** A ticket's value flies into the eye. */
  private collect({ x, y }: Point, value: number, bank: number, isCharge = false): void {
    const { play, reducedMotion } = this.context;
    const polarity = value > 0 ? "plus" : "minus";
    // The pitch rises as the bank nears 0.
    play(isCharge ? "charge" : polarity, { index: Math.max(0, 12 - Math.abs(bank)) });
    if (bank === 0) play("zero");
    if (reducedMotion) return;
    this.particles.burst({
      frames: [this.chips[isCharge ? "marked" : polarity]],
      x,
      y,
      area: [70, 30],
      count: 10,
      speed: 220,
      size: 13,
      life: 0.45,
      gravity: 500,
      spin: 6,
    });
    const orb = this.board.addChild(new Graphics({ x, y })).circle(0, 0, 9).fill(this.kit.ink[polarity]);
    this.animate(
      Timeline()
        .to(orb, { ...this.plan.eye, dur: 0.2, ease: "inQuad" })
        .call(() => orb.destroy())
        .to(this.eye.scale, { from: { x: 1.14, y: 1.14 }, x: 1, y: 1, dur: 0.25 }),
    );
  }

  private add(ticket: Ticket): void {
    const key = this.hasKeys ? LANE_KEYS.charAt(ticket.lane) : "";
    const sprite = this.spare.pop() ?? this.falling.addChild(new TicketSprite(ticket, this.kit));
    this.sprites.set(ticket.id, sprite.hold(ticket, key));
    this.nextId = ticket.id + 1;
  }

  private drop(sprite: TicketSprite): TicketSprite {
    this.sprites.delete(sprite.ticket.id);
    return sprite;
  }

  private retire(sprite: TicketSprite): void {
    sprite.visible = false;
    this.spare.push(sprite);
  }

  private draw(seconds: number): void {
    const { run, sheet, play, reducedMotion } = this.context;
    const { plan, shownBank } = this;
    const { ink } = this.kit;
    const secondsLeft = Math.max(0, sheet.clock.run - run.tick) / sheet.clock.ticksPerSecond;
    for (const sprite of this.sprites.values()) this.place(sprite);

    const floor = plan.field.y + plan.field.height;
    const marked = this.takeable.filter(({ ticket }) => ticket.kind === "marked");
    this.marks.clear();
    for (const { x, y } of marked) {
      for (let dot = floor - 14; dot > y + TICKET.height / 2 + 8; dot -= 11) this.marks.circle(x, dot, 2);
      // Filled apart, or the hexagon's dark outline would swallow the dots.
      this.marks.fill(ink.marked).poly(obstacle(plan, x)).fill(ink.marked).stroke({ color: ink.ground, width: 3 });
    }
    this.orb = reducedMotion ? shownBank : this.orb + (shownBank - this.orb) * Math.min(1, seconds * 14);
    this.marks.circle(gaugeX(plan, this.orb), plan.gaugeY, 12).stroke({ color: ink.paper, width: 3 });

    const second = Math.ceil(secondsLeft);
    if (second < this.lastSecond && second <= COUNTDOWN_SECONDS && seconds > 0) play(second > 0 ? "second" : "bell");
    if (seconds > 0) this.lastSecond = second;
    this.eye.showBank(shownBank);
    this.eye.showTime(1 - run.tick / sheet.clock.run, second <= COUNTDOWN_SECONDS);
    this.eye.look(reducedMotion ? undefined : this.takeable[0], seconds);
    this.readouts.show(
      shownBank,
      marked.reduce((sum, { value }) => sum + value, 0),
      secondsLeft,
    );
  }

  private place(sprite: TicketSprite): void {
    const { run, sheet, reducedMotion } = this.context;
    const { ticket } = sprite;
    const { field } = this.plan;
    const age = Math.max(0, run.tick - ticket.born);
    const share = age / sheet.tickets.fall;
    const isClosed = run.tick >= sheet.clock.run;
    if (isClosed || (share >= 1 && ticket.kind !== "marked")) {
      if (!isClosed && sprite.visible) this.splinter(sprite);
      this.shred(this.drop(sprite));
      return;
    }
    sprite.scale.set(ticketScale(this.plan, sheet.tickets));
    sprite.position.set(
      laneX(this.plan, ticket.lane, sheet.tickets.lanes),
      field.y + TICKET.height / 2 + 8 + dropOf(this.plan) * Math.min(1, share),
    );
    sprite.visible = !this.unconfirmed.has(ticket.id);
    sprite.alpha = Math.min(1, 0.2 + share * 16);
    sprite.tick = run.tick;
    const beat = reducedMotion ? undefined : ((age / sheet.clock.ticksPerSecond) * PULSES_A_SECOND) % 1;
    sprite.draw(valueAt(ticket, run.tick, sheet), flipsBy(ticket, run.tick, sheet), beat);
  }

  /** Chips fly off the obstacle that a ticket has hit. */
  private splinter({ x, y }: Point): void {
    const spray = { count: 5, speed: 170, spread: 2, size: 9, life: 0.4, gravity: 700 };
    this.particles.burst({ ...spray, frames: [this.chips.missed], x, y: y + TICKET.height / 2 });
  }

  /** A ticket that was let go sinks into the floor. */
  private shred(sprite: TicketSprite): void {
    const fade = Timeline().to(sprite, { alpha: 0, dur: 0.18 });
    if (!this.context.reducedMotion)
      fade.to(sprite, { y: sprite.y + TICKET.height / 2, dur: 0.18 }, "<").to(sprite.scale, { y: 0.1, dur: 0.18 }, "<");
    this.animate(fade.call(() => this.retire(sprite)));
  }
}
