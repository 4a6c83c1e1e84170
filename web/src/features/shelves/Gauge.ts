import { Container, Graphics } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import type { Point } from "../../core/animation/bezier";
import { Timeline } from "../../core/animation/Timeline";
import { ZLayers } from "../../core/ZLayers";
import type { Cell } from "../../generated/slot";
import { Label } from "../../slot/kit/Label";
import { Prop } from "../../slot/kit/Prop";
import type { Stage } from "../../slot/kit/Stage";
import { StageView } from "../../slot/kit/StageView";
import { SymbolView } from "../../slot/reels/SymbolView";
import { type GaugeState, pageOf } from "./GaugeState";

const THICKNESS = { upright: 210, flat: 96 };
const TUBE = { slim: 26, wide: 76 };
const BADGE = 44;
/** The band that names an upright gauge. */
const HEAD = 92;
const MARKS_A_PAGE = 5;

/** A tube that fills past its prizes: beside the reels where there is room, and else above them. */
export class Gauge extends StageView {
  private readonly plate = this.addChild(new Graphics());
  private readonly liquid = this.addChild(new Graphics());
  private readonly badge = this.addChild(new Container());
  private readonly face?: SymbolView;
  private readonly count: Label;
  private readonly title: Label;
  private readonly marks: { caption: Label; face: SymbolView }[];
  private state: GaugeState;
  private tube = TUBE.slim;
  /** Where the tube starts and ends. */
  private ends: [Point, Point] = [this.position, this.position];

  constructor(
    stage: Stage,
    label: string,
    private readonly shelf: number,
    symbol: string | null,
    state: GaugeState,
  ) {
    super(stage, ZLayers.METERS);
    this.label = label;
    this.state = state;
    if (symbol === null) new Prop(stage, "hub", 2 * BADGE).attach(this.badge);
    else this.face = this.badge.addChild(new SymbolView(stage.resources));
    this.face?.show(symbol ?? "");
    this.face?.scale.set(0.52);
    this.count = new Label(stage, { size: 32, tone: "plain" }).attach(this);
    this.count.label = "count";
    this.title = new Label(stage, { size: 30, maxWidth: 180, wrap: true }).attach(this);
    const type = state.marks.length === 1 ? { size: 38, maxWidth: 260 } : { size: 32, maxWidth: 180 };
    this.marks = state.marks.slice(0, MARKS_A_PAGE).map(() => ({
      caption: new Label(stage, { ...type, wrap: true }).attach(this),
      face: this.addChild(new SymbolView(stage.resources)),
    }));
    this.redraws(() => this.draw());
  }

  set(change: Partial<GaugeState>): void {
    this.state = { ...this.state, ...change };
    this.draw();
  }

  /** Sparks fly in from `cells`, and the tube fills by `gained`. If it runs over, it starts again at `value`. */
  collect(cells: readonly Cell[], from: number, gained: number, value: number): Timeline {
    const { stage } = this;
    const { size } = this.state;
    const lively = !stage.player.reducedMotion();
    const mouth = stage.board.toLocal(this.badge.position, this);
    const filling = Timeline();
    for (const [index, cell] of cells.slice(0, 12).entries()) {
      if (lively) filling.add(stage.comet(stage.grid.centre(cell), mouth), index * 0.05);
    }
    const top = Math.min(from + gained, size);
    filling.call(() => stage.cue("meter_fill", Math.floor((top / size) * 12)));
    filling.run((share) => this.fill(from + (top - from) * share), { dur: lively ? 0.35 : 0 });
    if (lively) filling.add(Animations.build("bounce", { target: this.badge }), "<");
    if (from + gained >= size) {
      filling.call(() => {
        this.set({ value: size });
        stage.sparks(stage.board.toLocal(this.ends[1], this), 24);
      });
      filling.wait(0.6);
    }
    return this.animate(filling.call(() => this.set({ value })).wait(lively ? 0 : 0.3));
  }

  private along(share: number): Point {
    const [from, to] = this.ends;
    return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  }

  private draw(): void {
    const { shelves, resources, player } = this.stage;
    const { upright } = shelves;
    const box = shelves.gauges[this.shelf];
    if (!box) return;
    const { background, surface, accent, outline, action, lines } = resources.theme.colors;
    const scale = upright ? box.width / THICKNESS.upright : box.height / THICKNESS.flat;
    const [width, height] = [box.width / scale, box.height / scale];
    this.position.set(box.x, box.y);
    this.scale.set(scale);
    this.badge.position.set(BADGE + 8, upright ? height - BADGE - 8 : height / 2);
    const countWidth = upright ? 100 : 150;
    this.count.resize(upright ? 32 : 38, countWidth);
    this.count.position.set(2 * BADGE + 8 + countWidth / 2, this.badge.y);
    this.count.text = `\u2066${player.number(this.state.value)}/${player.number(this.state.size)}\u2069`;
    this.face?.refresh();
    const start = upright
      ? { x: 38, y: this.badge.y - BADGE - 22 }
      : { x: this.count.x + countWidth / 2 + 26, y: height - 25 };
    const hasHead = upright && height > 330;
    this.ends = [start, upright ? { x: start.x, y: hasHead ? HEAD + 56 : 48 } : { x: width - 76, y: start.y }];
    // With one prize, an upright gauge is a flask with that prize on top.
    const isFlask = hasHead && this.state.marks.length === 1;
    this.title.text = hasHead && !isFlask ? player.t(`feature.${this.label}.title`) : "";
    this.title.position.set(width / 2, HEAD / 2 + 2);
    this.title.scale.set(1);
    if (this.title.text) this.title.scale.set(Math.min(1, (HEAD - 10) / this.title.height));
    this.tube = isFlask ? TUBE.wide : TUBE.slim;
    if (isFlask)
      this.ends = [
        { x: width / 2, y: start.y - 24 },
        { x: width / 2, y: HEAD + 58 },
      ];

    const [from, to] = this.ends;
    this.plate.clear().roundRect(0, 0, width, height, 30).stroke({ color: outline, width: 9 });
    this.plate.roundRect(0, 0, width, height, 30).fill({ color: surface, alpha: 0.9 });
    this.plate.stroke({ color: accent, width: 4 });
    if (hasHead) this.plate.roundRect(7, 7, width - 14, HEAD - 10, 24).fill(action);
    for (const pass of [
      { color: accent, width: this.tube },
      { color: background, width: this.tube - 6 },
    ]) {
      this.plate.moveTo(from.x, from.y).lineTo(to.x, to.y);
      this.plate.stroke({ ...pass, cap: "round" });
    }
    const { marks } = pageOf(this.state, this.state.value, MARKS_A_PAGE);
    const room = Math.hypot(to.x - from.x, to.y - from.y) / marks.length;
    for (const [index, { caption, face }] of this.marks.entries()) {
      const mark = marks[index];
      const { x, y } = this.along((index + 1) / marks.length);
      const place = isFlask ? { x, y: HEAD / 2 + 2 } : upright ? { x: x + 96, y } : { x, y: y - 42 };
      const alpha = mark && mark.at <= this.state.value ? 0.45 : 1;
      if (this.marks.length > 1) caption.resize(upright ? 30 : 34, upright ? 120 : 200);
      Object.assign(caption, { text: mark?.text ?? "", position: place, alpha, scale: 1 });
      const [across, down] = isFlask ? [190, 76] : upright ? [116, Math.min(room - 16, 76)] : [room - 6, 54];
      if (caption.text) caption.scale.set(Math.min(1, across / caption.width, down / caption.height));
      if (upright && !isFlask && (mark?.text || mark?.symbol)) {
        const [color, half] = [lines[index % lines.length] ?? accent, Math.min(room / 2 - 3, 44)];
        this.plate.roundRect(place.x - 66, y - half, 132, 2 * half, 18).fill({ color: background, alpha: 0.8 });
        this.plate.stroke({ color, alpha, width: 3 });
      }
      // The last prize of a flat gauge may be wider than the room beyond its mark.
      if (!upright) caption.x = Math.min(x, width - 22 - caption.width / 2);
      Object.assign(face, { visible: mark?.symbol !== undefined, position: place, alpha });
      face.scale.set(Math.min(upright ? 0.52 : 0.38, room / 160));
      face.show(mark?.symbol ?? "");
      face.refresh();
    }
    this.fill(this.state.value);
  }

  private fill(value: number): void {
    const { win, surface, accent } = this.stage.resources.theme.colors;
    const { marks, shareOf } = pageOf(this.state, this.state.value, MARKS_A_PAGE);
    const [from, to] = [this.ends[0], this.along(shareOf(value))];
    this.liquid.clear();
    for (const pass of [
      { color: accent, width: this.tube - 10 },
      { color: win, width: this.tube * 0.35 },
    ]) {
      if (shareOf(value) > 0)
        this.liquid
          .moveTo(from.x, from.y)
          .lineTo(to.x, to.y)
          .stroke({ ...pass, cap: "round" });
    }
    for (const [index, { at }] of marks.entries()) {
      const { x, y } = this.along((index + 1) / marks.length);
      this.liquid.star(x, y, 5, 13 + this.tube / 4, 7 + this.tube / 8).fill(at <= value ? "#ffffff" : surface);
      this.liquid.stroke({ color: accent, width: 3, join: "round" });
    }
  }
}
