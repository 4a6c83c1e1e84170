import { Container } from "pixi.js";
import { Timeline } from "../../core/animation/Timeline";
import type { Box, Size } from "../../core/Layout";
import type { PebblesEvent } from "../../generated/pebbles";
import { ArcadeView } from "../ArcadeView";
import { Backdrop } from "../Backdrop";
import type { Update, ViewContext } from "../contract";
import { Flourishes } from "./Flourishes";
import { Hand, landing } from "./Hand";
import { type Alarm, Marks } from "./Marks";
import { centreOf, loosePose, Playhead, type Pose, Tracks, unpack } from "./motion";
import { Panels } from "./Panels";
import { picture } from "./paint";
import { Steering } from "./Steering";
import { Stones } from "./Stones";
import { GLASS, paintBackdrop } from "./scenery";
import { TICKS_PER_SECOND, type Types, tierName, tierOf } from "./types";

/** The design box, and the room in it for the jar and the hand. pebbles.css lays the panels round that. */
const LAYOUTS = {
  wide: { size: { width: 1000, height: 660 }, room: { x: 250, y: 8, width: 500, height: 638 } },
  tall: { size: { width: 390, height: 724 }, room: { x: 4, y: 74, width: 382, height: 488 } },
} as const satisfies Record<string, { size: Size; room: Box }>;

/** Slower pebbles, in units a tick, count as part of the heap. */
const HEAP_SPEED = 5;
/** The share of the line's height at which a heap is near it. */
const NEAR = 0.86;
/** The top of a bounce is at rest for a moment too, and is no cause for alarm. */
const ALARM_AFTER_TICKS = 8;
/** An event that the playhead finds this far behind it was jumped over, and only counts. */
const STALE_TICKS = 40;
/** The top stone is celebrated for this long, and so even after a stutter. */
const CROWN_SECONDS = 3;

/** One run of Pebbles. */
export class JarView extends ArcadeView<Types> {
  private readonly backdrop = this.board.addChild(new Backdrop());
  /** Its origin is the jar's bottom left corner, and it has the jar's units. */
  private readonly jar = this.board.addChild(new Container());
  private readonly tracks = new Tracks();
  private readonly playhead = new Playhead();
  private readonly stones: Stones;
  private readonly marks: Marks;
  private readonly flourishes: Flourishes;
  private readonly panels: Panels;
  private readonly hand: Hand;
  private readonly steering: Steering;
  /** Events that the playhead has yet to reach. */
  private upcoming: PebblesEvent[] = [];
  private heap: Pose[] = [];
  private held = { x: 0, seconds: 1 };
  private shown = { score: 0, bestTier: 0, overdue: 0, beeps: 0, over: false };

  constructor(context: ViewContext<Types>) {
    super(context);
    const { sheet, run } = context;
    this.hand = new Hand(sheet, run, (letGo) => this.handChanged(letGo));
    this.steering = new Steering(this.hand, sheet.jar.width, () => this.describeAim(true));
    this.panels = new Panels(context, run.isReplay ? undefined : this.steering.controls);
    this.stones = new Stones(context);
    this.marks = new Marks(sheet);
    this.flourishes = new Flourishes(context, (content, style) => this.text(content, style));
    this.jar.addChild(this.marks.under, this.stones, this.marks.over, this.flourishes);
    this.overlay.append(this.panels.root);
    this.held.x = this.hand.x;

    for (const type of ["down", "move", "up"] as const) {
      this.onPointer(type, ({ x }, event) => this.steering.point(type, (x - this.jar.x) / this.jar.scale.x, event));
    }
    this.onKey((event) => this.steering.keyDown(event));
    this.onKey((event) => this.steering.keyUp(event), "up");
    this.everyFrame((seconds) => this.draw(seconds));
  }

  protected measure(area: Size): Size {
    return LAYOUTS[area.width < area.height * 0.95 ? "tall" : "wide"].size;
  }

  protected arrange(): void {
    const { sheet, app, highContrast } = this.context;
    const name = this.design.width < this.design.height ? "tall" : "wide";
    const { room } = LAYOUTS[name];
    const glass = sheet.jar.width * GLASS;
    const height = 2 * sheet.dropHeight - sheet.jar.line + 2 * glass;
    const scale = Math.min(room.width / (sheet.jar.width + 3 * glass), room.height / height);
    this.jar.scale.set(scale);
    this.jar.position.set(
      room.x + (room.width - sheet.jar.width * scale) / 2,
      room.y + room.height - 2 * glass * scale,
    );
    this.panels.root.dataset.layout = name;
    this.panels.root.style.setProperty("--line-top", `${this.jar.y - sheet.jar.line * scale}px`);

    const pixels = this.board.scale.x * app.renderer.resolution;
    const { x, y, width, height: tall } = this.bleed;
    const area = {
      x: (x - this.jar.x) / scale,
      y: (y - this.jar.y) / scale,
      width: width / scale,
      height: tall / scale,
    };
    this.stones.sharpen(pixels * scale);
    this.backdrop.hang(
      picture(width * pixels, tall * pixels, (pen) => {
        pen.scale(pixels * scale, pixels * scale);
        pen.translate(-area.x, -area.y);
        paintBackdrop(pen, area, sheet.jar, highContrast);
      }),
      this.bleed,
    );
  }

  show(update: Update<Types>): Promise<void> | undefined {
    const { tick, view, frame, over } = update;
    if (update.fresh) this.restart(update);
    for (const event of update.fresh ? [] : update.events) {
      this.tracks.event(event);
      if (event.type === "dropped") {
        this.reach(event.pebble.tier);
        if (this.hand.confirm(event)) continue;
        this.hand.aim(centreOf(event.pebble).x);
      }
      this.upcoming.push(event);
    }
    if (frame) {
      this.tracks.frame(tick, unpack(frame.pile));
      this.playhead.arrived(tick, this.context.run.tick);
      this.shown.overdue = frame.overdue;
    }
    if (!over) return undefined;
    this.tracks.frame(tick, view.pebbles);
    this.playhead.tick = Math.max(this.playhead.tick, tick - STALE_TICKS);
    Object.assign(this.shown, { over, overdue: view.overdue });
    return new Promise((resolve) =>
      this.animate(
        Timeline()
          .wait(1.6)
          .call(() => resolve()),
      ),
    );
  }

  private restart({ tick, view }: Update<Types>): void {
    const { score, bestTier, drops } = view.record;
    this.upcoming = [];
    this.tracks.reset(tick, view.pebbles);
    this.playhead.reset(tick);
    this.hand.reset(view);
    this.shown = { score, bestTier, overdue: view.overdue, beeps: 0, over: false };
    this.panels.showScore(score, false);
    this.panels.showBest(bestTier);
    this.panels.showHint(drops === 0 && !this.context.run.isReplay);
  }

  private handChanged(letGo: boolean): void {
    if (this.destroyed) return;
    this.panels.showNext(this.hand.next);
    this.describeAim(letGo && !this.context.run.isReplay);
    if (!letGo) return;
    this.held.seconds = 0;
    this.panels.showHint(false);
    this.context.play("drop");
  }

  /** Says what is held and what lies under it, for a screen reader. */
  private describeAim(aloud: boolean): void {
    const { context, hand } = this;
    const { on } = landing(context.sheet, this.heap, hand.x, hand.held);
    const values = { held: tierName(context, hand.held), place: hand.x / context.sheet.jar.width };
    const text = on
      ? context.t("pebbles.above", { ...values, below: tierName(context, on.tier) })
      : context.t("pebbles.aboveFloor", values);
    this.panels.slider.value = String(hand.x);
    this.panels.slider.setAttribute("aria-valuetext", text);
    if (aloud && document.activeElement !== this.panels.slider) context.announce(text);
  }

  private draw(seconds: number): void {
    const { run, sheet } = this.context;
    const { playhead, hand, held } = this;
    if (this.shown.over) playhead.tick += seconds * TICKS_PER_SECOND;
    else playhead.follow(run.tick, seconds * TICKS_PER_SECOND);
    const due = this.upcoming.filter(({ tick }) => tick <= playhead.tick).length;
    for (const event of this.upcoming.splice(0, due)) this.play(event);

    this.steering.advance(seconds, run.isActive);
    const poses = hand.advance(seconds, this.tracks.at(playhead.tick));
    this.heap = poses.filter((pose) => pose.speed < HEAP_SPEED && pose.y < sheet.dropHeight - 12);
    this.drawWarning();

    held.x += (hand.x - held.x) * Math.min(1, seconds * 40);
    held.seconds += seconds;
    // The next pebble swells into the hand once the last has fallen clear of it.
    const size = this.shown.over ? 0 : Math.max(0, Math.min(1, (held.seconds - 0.22) / 0.16));
    this.stones.draw(size > 0 ? [...poses, loosePose(hand.held, held.x, sheet.dropHeight, size)] : poses);
    const { y, on } = landing(sheet, this.heap, held.x, hand.held);
    this.marks.guide(size > 0 ? { x: held.x, y, tier: hand.held, onTwin: on?.tier === hand.held } : undefined);
  }

  private drawWarning(): void {
    const { sheet, t, reducedMotion, clock } = this.context;
    const { overdue, over } = this.shown;
    const reaching = (height: number) => this.heap.filter(({ y, tier }) => y + tierOf(sheet, tier).radius > height);
    const isOver = over || overdue >= Math.min(ALARM_AFTER_TICKS, sheet.overflowTicks);
    const alarm: Alarm = isOver ? "over" : reaching(sheet.jar.line * NEAR).length > 0 ? "near" : "none";
    const pulse = reducedMotion ? 1 : 0.5 + 0.5 * Math.sin(clock.time * (isOver ? 12 : 4));
    this.marks.warn(alarm, pulse, isOver ? reaching(sheet.jar.line) : [], 1 - overdue / sheet.overflowTicks);
    this.panels.showWarning(over ? t("pebbles.full") : isOver ? t("pebbles.warning") : undefined);

    const beeps = isOver && !over ? Math.ceil((4 * overdue) / sheet.overflowTicks) : 0;
    if (beeps > this.shown.beeps) this.context.play("warning", { index: beeps - 1 });
    if (beeps > 0 && this.shown.beeps === 0) this.context.announce(t("pebbles.warning"));
    this.shown.beeps = beeps;
  }

  private play(event: PebblesEvent): void {
    const { context, panels, shown } = this;
    const isFirst = event.type === "merged" && event.made.tier > shown.bestTier;
    const isCrown = event.type === "merged" && event.made.tier === context.sheet.tiers.length - 1;
    const isStale = this.playhead.tick - event.tick > (isCrown ? CROWN_SECONDS * TICKS_PER_SECOND : STALE_TICKS);
    if (event.type === "dropped") this.hand.mimic(event, isStale);
    if (event.type === "merged") {
      shown.score += event.points;
      panels.showScore(shown.score, !isStale);
      this.reach(event.made.tier);
    }
    if (isStale) return;
    if (event.type === "merged") this.playMerge(event, isFirst);
    if (event.type === "knocked") {
      context.play("knock", { index: 10 - event.tier, volume: Math.min(1, 0.15 + event.speed / 1400) });
    }
    if (event.type === "overflowed") {
      context.vibrate(120);
      context.play("full", { duck: true });
    }
  }

  private reach(tier: number): void {
    this.shown.bestTier = Math.max(this.shown.bestTier, tier);
    this.panels.showBest(this.shown.bestTier);
  }

  private playMerge({ made, points }: Extract<PebblesEvent, { type: "merged" }>, isFirst: boolean): void {
    const { context, panels, shown } = this;
    const [{ x, y }, { tier }, stone] = [centreOf(made), made, tierName(context, made.tier)];
    panels.showMade(tier);
    this.flourishes.merge(x, y, tier, points);
    context.play(`merge${tier}`);
    context.vibrate(6 + tier * 3);
    context.announce(context.t("pebbles.made", { stone, score: shown.score }));
    if (tier === context.sheet.tiers.length - 1) {
      this.flourishes.celebrate(x, y);
      panels.showBanner(context.t("pebbles.crown", { stone }));
      context.play("crown", { duck: true });
      this.animate(
        Timeline()
          .wait(CROWN_SECONDS)
          .call(() => panels.showBanner(undefined)),
      );
    } else if (isFirst && tier >= context.sheet.weights.length) {
      context.play("discovery", { delay: 0.12 });
    }
  }
}
