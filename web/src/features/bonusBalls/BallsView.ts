import { Container, Graphics, type NineSliceSprite } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import type { Point } from "../../core/animation/bezier";
import { Timeline } from "../../core/animation/Timeline";
import type { Size } from "../../core/Layout";
import type { Prize } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { prizeText } from "../../sheet/prize";
import { Label } from "../../slot/kit/Label";
import { Overlay } from "../../slot/kit/Overlay";
import { Prop } from "../../slot/kit/Prop";
import type { Stage } from "../../slot/kit/Stage";
import type { BonusView } from "../bonus/BonusController";
import { tierColor, wordsOf } from "../bonus/prizeLooks";
import type { RoundCtx, RoundEvent } from "../Feature";
import { PRIZE_SIZE, planPockets } from "./pocketPlan";

interface Pocket {
  prize: Prize;
  view: Container;
  cup: Graphics;
  caption: Label;
}

/** The middle of a prize, and its size along and across the writing. */
type CaptionRoom = Size & { y: number };

const BORDER = 66;
/** Of the pegs and the pockets under them. An upright window has room for a longer fall. */
const HEIGHT = { flat: 440, least: 580, most: 1040 };
/** In a room flatter than this, such as a phone on its side, a shorter fall leaves the prizes larger. */
const FLAT_ASPECT = 2.8;
/** The coloured mouth of a pocket. */
const LIP = 22;
const STEM = 8;

/** Bonus balls: each falls through a board of pegs, along the path that the server drew, into a pocket. */
export class BallsView extends Overlay implements BonusView {
  private board?: { panel: NineSliceSprite; pegs: Graphics; ball: Prop };
  private pockets: Pocket[] = [];
  private plan = planPockets([], 0);
  private boardHeight = HEIGHT.least;
  /** The latest ball, in the air or at rest. */
  private dropping?: { fall: Timeline; pocket: Pocket };
  private left = 0;

  constructor(stage: Stage) {
    super(stage, "bonusBalls");
  }

  open(ctx: RoundCtx): Timeline {
    const { stage, content } = this;
    const rules = featureOf(stage.sheet, "bonusBalls");
    if (!rules) throw new Error("The round has bonus balls, and today's game file has none.");
    const [panel, pegs] = [this.addPanel(content), content.addChild(new Graphics())];
    this.pockets = rules.pockets.map((prize) => {
      const view = content.addChild(new Container({ label: "pocket" }));
      const cup = view.addChild(new Graphics());
      const caption = new Label(stage, { size: PRIZE_SIZE, wrap: true }).attach(view);
      caption.text = () => prizeText(prize, wordsOf(stage, ctx));
      return { prize, view, cup, caption };
    });
    const ball = new Prop(stage, "ball", 0).attach(content);
    ball.label = "falling";
    this.board = { panel, pegs, ball };
    this.dropping = undefined;
    this.left = rules.balls;
    return this.appear(
      () => stage.player.t("feature.bonusBalls.title"),
      () => this.status,
    );
  }

  show(event: RoundEvent, ctx: RoundCtx): Timeline | undefined {
    if (event.type === "ballDropped") return this.drop(event.path, event.pocket, ctx);
    return event.type === "bonusEnded" ? this.animate(Timeline().wait(0.5)) : undefined;
  }

  protected arrange(aspect: number): Size {
    const prizes = this.pockets.map(({ caption }) => caption.text);
    const least = aspect > FLAT_ASPECT ? HEIGHT.flat : HEIGHT.least;
    const plan = planPockets(prizes, aspect * (least + 2 * BORDER) - 2 * BORDER);
    // The outer tags reach beyond their pockets.
    const width = plan.width + 2 * BORDER + (plan.writing === "tags" ? plan.width / prizes.length / 2 : 0);
    const room = width / aspect - 2 * BORDER;
    const height = Math.min(Math.max(least, room), HEIGHT.most);
    const isResized = plan.width !== this.plan.width || plan.depth !== this.plan.depth || height !== this.boardHeight;
    // Its path was laid through the old pegs.
    if (isResized) this.dropping?.fall.finish();
    const hasMoved = !this.dropping || isResized;
    this.plan = plan;
    this.boardHeight = height;
    const size = { width, height: height + 2 * BORDER };
    if (!this.board) return size;
    const { panel, pegs, ball } = this.board;
    const { accent, outline } = this.stage.resources.theme.colors;
    this.fitPanel(panel, "banner", { ...size, x: -size.width / 2, y: -size.height / 2 });
    pegs.clear();
    for (let row = 0; row < this.pockets.length - 1; row++) {
      for (let rights = -1; rights <= row + 1; rights++) {
        const { x, y } = this.above(row, rights);
        if (Math.abs(x) < plan.width / 2 - 1) pegs.circle(x, y + this.ballSize * 0.62, this.ballSize * 0.2);
      }
    }
    pegs.fill(accent).stroke({ color: outline, width: 3 });
    this.drawPockets();
    ball.resize(this.ballSize);
    if (hasMoved) ball.position = this.dropping ? this.restIn(this.dropping.pocket) : this.above(-1, 0);
    return size;
  }

  private drawPockets(): void {
    const { lines } = this.stage.resources.theme.colors;
    const { width, depth, writing } = this.plan;
    const richestFirst = [...new Set(this.pockets.map(({ prize }) => prize.credits))].sort((a, b) => b - a);
    for (const [index, { prize, view, cup, caption }] of this.pockets.entries()) {
      const color = tierColor(this.stage, prize.jackpot) ?? lines[richestFirst.indexOf(prize.credits) % lines.length];
      view.position.set((index + 0.5) * this.gap - width / 2, this.boardHeight / 2 - depth / 2);
      cup.clear();
      const room = writing === "tags" ? this.drawTag(cup, color, index % 2) : this.drawCup(cup, color);
      caption.resize(PRIZE_SIZE, room.width);
      Object.assign(caption, { y: room.y, rotation: 0, scale: 1 });
      caption.scale.set(Math.min(1, room.height / caption.height));
      if (writing === "upwards") caption.rotation = -Math.PI / 2;
    }
  }

  private drawCup(cup: Graphics, color?: string): CaptionRoom {
    const { background } = this.stage.resources.theme.colors;
    const { depth, writing } = this.plan;
    const [width, radius] = [this.gap - 8, Math.min(14, this.gap / 4)];
    cup.roundRect(-width / 2, -depth / 2, width, depth, radius).fill(color);
    cup.roundRect(3 - width / 2, LIP - depth / 2, width - 6, depth - LIP - 3, radius * 0.8).fill(background);
    const y = LIP / 2 - 1;
    return writing === "upwards"
      ? { y, width: depth - LIP - 18, height: width - 4 }
      : { y, width: width - 12, height: depth - LIP - 6 };
  }

  /** A mouth with a tag nearly twice as wide. The stems of the lower row pass between the tags of the upper. */
  private drawTag(cup: Graphics, color: string | undefined, row: number): CaptionRoom {
    const { background } = this.stage.resources.theme.colors;
    const { gap } = this;
    const mouth = -this.plan.depth / 2;
    const pitch = (this.plan.depth - LIP) / 2;
    const [top, width, height] = [mouth + LIP + row * pitch + STEM, 2 * (gap - STEM), pitch - STEM];
    cup.roundRect(4 - gap / 2, mouth, gap - 8, LIP, 8).fill(color);
    cup.rect(-STEM / 2, mouth + LIP, STEM, top - mouth - LIP).fill(color);
    cup.roundRect(-width / 2, top, width, height, 14).fill(color);
    cup.roundRect(3 - width / 2, top + 3, width - 6, height - 6, 11).fill(background);
    return { y: top + height / 2, width: width - 12, height: height - 6 };
  }

  private get gap(): number {
    return this.plan.width / this.pockets.length;
  }

  /** The height of the pegs. */
  private get fall(): number {
    return this.boardHeight - this.plan.depth;
  }

  private get ballSize(): number {
    return Math.min(60, this.gap * 0.68, (this.fall / this.pockets.length) * 1.1);
  }

  private restIn({ view }: Pocket): Point {
    return { x: view.x, y: this.fall - this.boardHeight / 2 - this.ballSize * 0.3 };
  }

  private get status(): string {
    return this.stage.player.t("stage.ballsLeft", { count: this.left });
  }

  /** Where a ball rests on a row of pegs after so many bounces to the right. Row -1 is where it starts. */
  private above(row: number, rights: number): Point {
    const pitch = (this.fall - this.ballSize) / (this.pockets.length - 0.4);
    return {
      x: (rights - Math.max(row, 0) / 2) * this.gap,
      y: (this.ballSize - this.boardHeight) / 2 + Math.max(0, row + 0.6) * pitch,
    };
  }

  private drop(path: readonly boolean[], index: number, ctx: RoundCtx): Timeline | undefined {
    const { stage } = this;
    const [ball, pocket] = [this.board?.ball, this.pockets[index]];
    if (!ball || !pocket) return undefined;
    const lively = !stage.player.reducedMotion();
    const rest = this.restIn(pocket);
    const fall = Timeline().call(() => {
      this.left--;
      this.setStatus(() => this.status);
      for (const { view } of this.pockets) view.alpha = 1;
    });
    if (lively) {
      let from = this.above(0, 0);
      let rights = 0;
      fall.path(ball, [this.above(-1, 0), from], { dur: 0.25, ease: "inQuad" });
      for (const [row, isRight] of path.entries()) {
        rights += Number(isRight);
        const to = row === path.length - 1 ? rest : this.above(row + 1, rights);
        const crest = { x: (from.x + to.x) / 2, y: from.y - (to.y - from.y) * 0.7 };
        fall.call(() => stage.cue("wheel_tick"));
        fall.path(ball, [from, crest, to], { dur: Math.min(0.3, 1.6 / path.length), ease: "linear" });
        from = to;
      }
    } else fall.path(ball, [rest], { dur: 0 }).to(ball, { from: { alpha: 0 }, alpha: 1, dur: 0.5 });
    fall.call(() => {
      for (const { view } of this.pockets) view.alpha = view === pocket.view ? 1 : 0.45;
      stage.say(pocket.caption.text);
      if (!ctx.celebrate) return;
      stage.cue("prize");
      stage.sparks(this.onBoard(rest), 16);
    });
    if (lively) fall.add(Animations.build("bounce", { target: pocket.view }));
    this.dropping = { fall, pocket };
    return this.animate(fall.wait(lively ? 0 : 0.4));
  }
}
