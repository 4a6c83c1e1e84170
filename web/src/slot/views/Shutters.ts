import { Container, Graphics } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import { ZLayers } from "../../core/ZLayers";
import { Prop } from "../kit/Prop";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";

interface Shutter {
  view: Container;
  bars: Graphics;
  /** The theme's own picture, on each cell. */
  covers: Prop[];
  lock: Prop;
}

/** The barred rows at the top of a tower. Their symbols show through, but do not play. */
export class Shutters extends StageView {
  private readonly shutters: Shutter[];
  private motion?: Timeline;

  constructor(
    stage: Stage,
    private readonly lockedAtFirst: number,
  ) {
    super(stage, ZLayers.FEATURE_BOARD);
    this.label = "tower";
    this.shutters = Array.from({ length: lockedAtFirst }, () => {
      const view = this.addChild(new Container({ label: "shutter" }));
      const bars = view.addChild(new Graphics());
      const covers = stage.grid.rows.map(() => new Prop(stage, "barrier", 0).attach(view));
      return { view, bars, covers, lock: new Prop(stage, "lock", 104).attach(view) };
    });
    this.set(lockedAtFirst);
    this.redraws(() => this.draw());
    this.handle("STAGE/LOCK_ROWS", ({ locked }) => this.change(locked));
    this.listen("STAGE/SET_SCREEN", () => this.set(this.lockedAtFirst));
    this.handle("STAGE/COVER", ({ covered }) => {
      this.visible = !covered;
    });
  }

  private set(locked: number): void {
    this.motion?.stop();
    this.stage.grid.locked = locked;
    for (const [row, { view, lock }] of this.shutters.entries()) {
      Object.assign(view, { visible: row < locked, alpha: 1 });
      Object.assign(lock, { alpha: 1, scale: 1, pivot: 0 });
      view.scale.set(1);
    }
  }

  private async change(locked: number): Promise<void> {
    const { stage } = this;
    const before = stage.grid.locked;
    if (locked === before) return;
    this.set(Math.max(before, locked));
    stage.grid.locked = locked;
    const motion = Timeline();
    for (const { view } of this.shutters.slice(before, locked)) motion.to(view, { from: { alpha: 0 }, alpha: 1 }, 0);
    for (const [turn, shutter] of this.shutters.slice(locked, before).reverse().entries()) {
      motion.add(this.opening(shutter), turn * 0.3);
    }
    if (locked < before) stage.say(stage.player.t("stage.rowsOpen", { count: stage.grid.tallest - locked }));
    this.motion = motion;
    await this.animate(motion.call(() => this.set(locked)));
  }

  private opening({ view, lock }: Shutter): Timeline {
    const { stage } = this;
    const burst = () => {
      stage.cue("rows_unlock");
      for (const reel of stage.grid.rows.keys()) stage.sparks({ x: stage.grid.centre([reel, 0]).x, y: view.y }, 6);
    };
    if (stage.player.reducedMotion()) return Timeline().call(burst).to(view, { alpha: 0, dur: 0.6 });
    return Timeline()
      .add(Animations.build("shake", { target: lock, strength: 14 }))
      .call(burst)
      .add(Animations.build("explode", { target: lock }))
      .to(view.scale, { y: 0, dur: 0.3, ease: "inBack" }, "<")
      .wait(0.15);
  }

  private draw(): void {
    const { grid, resources } = this.stage;
    const { background, accent } = resources.theme.colors;
    for (const [row, { view, bars, covers }] of this.shutters.entries()) {
      view.y = (row + 0.5) * grid.pitch - grid.height / 2;
      const boxes = grid.rows.map((_, reel) => grid.cellBox([reel, row]));
      bars.clear();
      for (const [reel, { x, y, width, height }] of boxes.entries()) {
        covers[reel]?.resize(width, height);
        covers[reel]?.position.set(x + width / 2, y - view.y + height / 2);
      }
      if (resources.theme.props?.barrier) continue;
      for (const { x, y, width, height } of boxes) bars.rect(x, y - view.y, width, height);
      bars.fill({ color: background, alpha: 0.72 });
      for (const { x, y, width, height } of boxes) {
        const [top, bottom] = [y - view.y, y - view.y + height];
        bars.moveTo(x, top).lineTo(x + width, bottom);
        bars.moveTo(x + width, top).lineTo(x, bottom);
      }
      bars.stroke({ color: accent, alpha: 0.3, width: 5 });
      for (const { x, y, width, height } of boxes) bars.rect(x, y - view.y + height - 7, width, 7);
      bars.fill(accent);
    }
  }
}
