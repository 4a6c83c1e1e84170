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
import { tierColor, wordsOf } from "../bonus/prizes";
import type { RoundCtx, RoundEvent } from "../Feature";

interface Pocket {
  prize: Prize;
  view: Container;
  cup: Graphics;
  caption: Label;
  tag: Size;
}

const WIDTH = 720;
const FALL = 430;
const POCKET_HEIGHT = 150;
const BORDER = 66;
const CUP_HEIGHT = 36;
const TAG_HEIGHT = 50;
const TOP = -(FALL + POCKET_HEIGHT) / 2;
/** Under narrower pockets the prizes hang in two rows, and under half of this they are written upwards. */
const WIDE_POCKET = 116;

/** Bonus balls: each falls through a board of pegs, along the path that the server drew, into a pocket. */
export class BallsView extends Overlay implements BonusView {
  private board?: { panel: NineSliceSprite; pegs: Graphics; ball: Prop };
  private pockets: Pocket[] = [];
  private left = 0;

  constructor(stage: Stage) {
    super(stage, "bonusBalls");
  }

  open(ctx: RoundCtx): Timeline {
    const { stage, content } = this;
    const rules = featureOf(stage.sheet, "bonusBalls");
    if (!rules) throw new Error("The round has bonus balls, and today's game file has none.");
    const [panel, pegs] = [this.addPanel(content), content.addChild(new Graphics())];
    const gap = WIDTH / rules.pockets.length;
    const upright = gap < WIDE_POCKET / 2;
    const rows = upright || gap >= WIDE_POCKET ? 1 : 2;
    this.pockets = rules.pockets.map((prize, index) => {
      const view = content.addChild(new Container({ label: "pocket" }));
      const cup = view.addChild(new Graphics());
      const text = prizeText(prize, wordsOf(stage, ctx));
      const below = POCKET_HEIGHT - CUP_HEIGHT - 6;
      const tag = { width: rows * gap - 8, height: rows > 1 ? TAG_HEIGHT : below };
      const [along, across] = upright ? [tag.height, tag.width] : [tag.width, tag.height];
      const size = Math.min(text.length > 9 ? 26 : 38, across * (text.length > 9 ? 0.38 : 0.7));
      const caption = new Label(stage, { size, wrap: true, maxWidth: along - 16 });
      const y = POCKET_HEIGHT / 2 - below + tag.height / 2 + (index % rows) * (TAG_HEIGHT + 6);
      Object.assign(caption.attach(view), { text, y, rotation: upright ? -Math.PI / 2 : 0 });
      view.position.set((index + 0.5) * gap - WIDTH / 2, TOP + FALL + POCKET_HEIGHT / 2);
      return { prize, view, cup, caption, tag };
    });
    const ball = new Prop(stage, "ball", this.ballSize).attach(content);
    Object.assign(ball, { label: "falling", position: this.above(-1, 0) });
    this.board = { panel, pegs, ball };
    this.left = rules.balls;
    return this.appear(stage.player.t("feature.bonusBalls.title"), this.status);
  }

  show(event: RoundEvent, ctx: RoundCtx): Timeline | undefined {
    if (event.type === "ballDropped") return this.drop(event.path, event.pocket, ctx);
    return event.type === "bonusEnded" ? this.animate(Timeline().wait(0.5)) : undefined;
  }

  protected arrange(): Size {
    const size = { width: WIDTH + 2 * BORDER, height: FALL + POCKET_HEIGHT + 2 * BORDER };
    if (!this.board) return size;
    const { panel, pegs } = this.board;
    const { accent, background, outline, lines } = this.stage.resources.theme.colors;
    this.fitPanel(panel, "banner", { ...size, x: -size.width / 2, y: -size.height / 2 });
    pegs.clear();
    for (let row = 0; row < this.pockets.length - 1; row++) {
      for (let rights = -1; rights <= row + 1; rights++) {
        const { x, y } = this.above(row, rights);
        if (Math.abs(x) < WIDTH / 2 - 1) pegs.circle(x, y + this.ballSize * 0.62, this.ballSize * 0.2);
      }
    }
    pegs.fill(accent).stroke({ color: outline, width: 3 });
    const width = this.gap - 6;
    const richestFirst = [...new Set(this.pockets.map(({ prize }) => prize.credits))].sort((a, b) => b - a);
    for (const { prize, cup, caption, tag } of this.pockets) {
      const color = tierColor(this.stage, prize.jackpot) ?? lines[richestFirst.indexOf(prize.credits) % lines.length];
      const top = -POCKET_HEIGHT / 2;
      cup
        .clear()
        .rect(-2, top, 4, caption.y - top)
        .fill(color);
      cup.roundRect(-width / 2, top, width, CUP_HEIGHT, Math.min(14, width / 3)).fill(color);
      cup.stroke({ color: outline, width: 3 });
      cup.roundRect(-tag.width / 2, caption.y - tag.height / 2, tag.width, tag.height, Math.min(16, width / 3));
      cup.fill(background).stroke({ color, width: 3 });
    }
    return size;
  }

  private get gap(): number {
    return WIDTH / this.pockets.length;
  }

  private get ballSize(): number {
    return Math.min(60, this.gap * 0.68, (FALL / this.pockets.length) * 1.1);
  }

  private get status(): string {
    return this.stage.player.t("stage.ballsLeft", { count: this.left });
  }

  /** Where a ball rests on a row of pegs after so many bounces to the right. Row -1 is where it starts. */
  private above(row: number, rights: number): Point {
    const pitch = (FALL - this.ballSize) / (this.pockets.length - 0.4);
    return {
      x: (rights - Math.max(row, 0) / 2) * this.gap,
      y: TOP + this.ballSize / 2 + Math.max(0, row + 0.6) * pitch,
    };
  }

  private drop(path: readonly boolean[], index: number, ctx: RoundCtx): Timeline | undefined {
    const { stage } = this;
    const [ball, pocket] = [this.board?.ball, this.pockets[index]];
    if (!ball || !pocket) return undefined;
    const lively = !stage.player.reducedMotion();
    const rest = { x: pocket.view.x, y: TOP + FALL - this.ballSize * 0.3 };
    const fall = Timeline().call(() => {
      this.left--;
      this.setStatus(this.status);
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
    return this.animate(fall.wait(lively ? 0 : 0.4));
  }
}
