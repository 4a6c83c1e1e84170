import { Container } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import { between } from "../../core/animation/bezier";
import { Timeline } from "../../core/animation/Timeline";
import { ZLayers } from "../../core/ZLayers";
import type { Placed } from "../../generated/slot";
import { CELL, cellKey } from "../Grid";
import { Prop } from "../kit/Prop";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";
import { SymbolView } from "../reels/SymbolView";

interface Hold extends Placed {
  view: Container;
  face: SymbolView;
  frame: Prop;
  /** How far it has walked, from 0 to 1. */
  share: number;
}

const HOP = 46;

/** Symbols that stay, or walk, over the turning reels. Their frames remain until the reels move again. */
export class HeldSymbols extends StageView {
  private holds: Hold[] = [];
  /** Whether the holds are for the coming spin, and not left from the last. */
  private armed = false;

  constructor(stage: Stage) {
    super(stage, ZLayers.FEATURE_BOARD);
    this.label = "held";
    this.redraws(() => {
      for (const hold of this.holds) {
        hold.face.refresh();
        this.place(hold);
      }
    });
    this.handle("STAGE/HOLD_SYMBOLS", ({ symbols }) => this.hold(symbols));
    this.listen("STAGE/START_REELS", () => (this.armed ? this.walk() : this.clear()));
    this.listen("STAGE/LANDED", () => this.settle());
    for (const type of ["STAGE/SET_SCREEN", "STAGE/CASCADE", "STAGE/COVER"] as const) {
      this.listen(type, () => this.clear());
    }
  }

  private async hold(symbols: readonly Placed[]): Promise<void> {
    const { stage } = this;
    const framed = new Set(this.holds.map(({ cell }) => cellKey(cell)));
    // Several features may hold symbols for one spin.
    if (!this.armed) this.clear();
    this.armed = true;
    const clasps = Timeline();
    for (const placed of symbols) {
      const view = this.addChild(new Container({ label: "holding" }));
      const face = view.addChild(new SymbolView(stage.resources));
      const hold = { ...placed, view, face, frame: new Prop(stage, "held", CELL).attach(view), share: 0 };
      face.show(placed.symbol);
      this.holds.push(hold);
      this.place(hold);
      if (framed.has(cellKey(placed.from ?? placed.cell))) continue;
      stage.sparks(view.position, 6);
      clasps.to(hold.frame, { from: { alpha: 0 }, alpha: 1, dur: 0.45 }, 0);
      if (!stage.player.reducedMotion()) clasps.add(Animations.build("bounce", { target: view }), 0);
    }
    if (clasps.duration > 0) stage.cue("wild_stick");
    await this.animate(clasps);
  }

  private walk(): void {
    const walkers = this.holds.filter(({ from }) => from);
    if (walkers.length === 0) return;
    const step = (share: number) => {
      for (const hold of walkers.filter(({ view }) => !view.destroyed)) {
        hold.share = Math.max(hold.share, share);
        this.place(hold);
      }
    };
    const dur = this.stage.player.reducedMotion() ? 0 : 0.45;
    const walk = Timeline().call(() => this.stage.cue("wild_walk"), 0.2);
    this.animate(walk.run(step, { dur, ease: "inOutQuad" }));
  }

  /** The reels now show the same symbols themselves. */
  private settle(): void {
    this.armed = false;
    for (const hold of this.holds) {
      hold.share = 1;
      hold.face.visible = false;
      this.place(hold);
    }
  }

  private place({ cell, from = cell, share, view, face, frame }: Hold): void {
    const { grid } = this.stage;
    const { x, y } = between(grid.centre(from), grid.centre(cell), share);
    view.position.set(x, y - HOP * 4 * share * (1 - share) * Number(from !== cell));
    face.fit(grid.rowHeight(cell[0]), this.stage.prop("tile"));
    frame.resize(CELL, grid.rowHeight(cell[0]));
  }

  private clear(): void {
    this.armed = false;
    for (const { view } of this.holds.splice(0)) view.destroy({ children: true });
  }
}
