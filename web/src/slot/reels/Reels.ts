import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import type { ReelStop, StageCommands } from "../../core/stageCommands";
import { ZLayers } from "../../core/ZLayers";
import type { Cell } from "../../generated/slot";
import { stripsOf } from "../../sheet/reels";
import { cellKey, fallDistances } from "../Grid";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";
import { changeSymbols } from "./changes";
import { REEL_SPEED, Reel } from "./Reel";
import type { SymbolView } from "./SymbolView";
import { reelSightings } from "./sightings";

const START_GAP = 0.1;
const STOP_GAP = 0.14;
/** From the start until the first reel may begin to land. */
const SHORTEST_SPIN = 0.62;
const ANTICIPATION_SECONDS = 0.9;
const ANTICIPATION_SLOWDOWN = 3;
const DIMMED = 0.42;

/** All the reels: starting, stopping, expanding wilds and cascades. */
export class Reels extends StageView {
  private readonly reels: Reel[];
  private spinning = false;
  private startedAt = 0;
  private slammed = false;
  private cascades = 0;
  private stopping?: Timeline;
  private endSuspense?: () => void;

  constructor(stage: Stage, screen: readonly (readonly string[])[]) {
    super(stage, ZLayers.REELS);
    this.label = "reels";
    this.reels = stage.grid.rows.map((rows, index) => new Reel(stage, index, rows).attach(this));
    this.useReelSet("base");
    this.setScreen(screen);
    this.redraws(() => {
      this.clip(stage.grid.rows.map((_, reel) => stage.grid.reelBox(reel)));
      stage.app.expectSprites(reelSightings(stage));
    });
    this.own(() => this.endSuspense?.());

    this.handle("STAGE/START_REELS", ({ reelSet }) => this.start(reelSet));
    this.handle("STAGE/STOP_REELS", (command) => this.stop(command));
    this.handle("STAGE/SET_SCREEN", (command) => this.setScreen(command.screen));
    this.handle("STAGE/EXPAND_WILD", (command) => this.expandWild(command));
    this.handle("STAGE/CHANGE_SYMBOLS", ({ feature, symbols }) => {
      const changes = symbols.flatMap((placed) => {
        const target = this.symbolAt(placed.cell);
        return target ? { ...placed, target } : [];
      });
      return this.animate(changeSymbols(stage, feature, changes));
    });
    this.handle("STAGE/CASCADE", (command) => this.cascade(command));
    this.handle("STAGE/COVER", ({ covered }) => {
      this.visible = !covered;
    });
    this.listen("UI/SKIP", () => {
      if (!this.spinning || this.slammed) return;
      this.slammed = true;
      this.stopping?.stop();
    });
  }

  symbolAt([reel, row]: Cell): SymbolView | undefined {
    return this.reels[reel]?.symbols[row];
  }

  /** Dims all but these cells, and hides those: the win view draws them above the lines. None restores all. */
  spotlight(cells: readonly Cell[]): void {
    const lit = new Set(cells.map(cellKey));
    for (const cell of this.stage.grid.cells) {
      const view = this.symbolAt(cell);
      if (view) view.alpha = lit.size === 0 ? 1 : lit.has(cellKey(cell)) ? 0 : DIMMED;
    }
  }

  private useReelSet(id: string): void {
    const strips = stripsOf(this.stage.sheet, id);
    for (const [index, reel] of this.reels.entries()) reel.useStrip(strips[index] ?? []);
  }

  private setScreen(screen: readonly (readonly string[])[]): void {
    this.spinning = false;
    for (const [index, reel] of this.reels.entries()) reel.set(screen[index] ?? []);
  }

  private start(reelSet: string): void {
    this.useReelSet(reelSet);
    if (this.spinning) return;
    this.spinning = true;
    this.slammed = false;
    this.cascades = 0;
    this.startedAt = this.stage.clock.time;
    this.stage.cue("spin_start");
    const gap = this.stage.player.turbo() ? 0 : Math.min(START_GAP, 0.4 / (this.reels.length - 1));
    for (const [index, reel] of this.reels.entries()) reel.start(index * gap);
  }

  private async stop({ reelSet, reels: stops }: StageCommands["STAGE/STOP_REELS"]): Promise<void> {
    this.useReelSet(reelSet);
    const bounces: Timeline[] = [];
    let triggers = 0;
    const hit = (reel: Reel, { triggerRows }: ReelStop) => {
      const index = bounces.length;
      this.endSuspense?.();
      bounces.push(reel.bounce());
      this.stage.cue("reel_stop", index);
      if (!this.stage.clock.instant) this.stage.bus.emit({ type: "REEL_STOP", payload: { index } });
      if (triggerRows.length > 0) this.stage.cue("scatter_land", triggers++);
      for (const row of triggerRows) this.greet([index, row]);
    };
    // A slam stop cuts the schedule short, and a second one lands what is left.
    for (let pass = 0; pass < 2 && bounces.length < stops.length; pass++) {
      this.endSuspense?.();
      this.stopping = this.schedule(stops, bounces.length, hit);
      await this.animate(this.stopping);
    }
    this.spinning = false;
    await Promise.all(bounces);
    this.stage.bus.emit({ type: "STAGE/LANDED" });
  }

  /** Lands the reels from `first` on, left to right. After a slam they land together, whatever they hold. */
  private schedule(stops: readonly ReelStop[], first: number, hit: (reel: Reel, stop: ReelStop) => void): Timeline {
    const { grid, clock, player } = this.stage;
    const landing = (grid.tallest + 1.5) / REEL_SPEED;
    const gap = this.slammed ? 0 : player.turbo() ? STOP_GAP / 3 : STOP_GAP;
    const schedule = Timeline();
    let at = this.slammed ? 0 : Math.max(0, this.startedAt + SHORTEST_SPIN - clock.time);
    for (const [index, reel] of this.reels.entries()) {
      const stop = stops[index];
      if (!stop || index < first) continue;
      const anticipated = stop.anticipated && !this.slammed;
      if (anticipated) {
        at = schedule.duration;
        schedule.call(() => this.anticipate(reel, index), at);
        at += ANTICIPATION_SECONDS;
      }
      const dur = anticipated ? landing * ANTICIPATION_SLOWDOWN : landing;
      schedule.add(reel.landing(stop.stop, stop.symbols, dur), at).call(() => hit(reel, stop), at + dur);
      at += dur - landing + gap;
    }
    return schedule;
  }

  private anticipate(reel: Reel, index: number): void {
    if (this.stage.clock.instant) return;
    reel.slowTo(REEL_SPEED / ANTICIPATION_SLOWDOWN);
    this.stage.bus.emit({ type: "ANTICIPATION", payload: { reel: index } });
    const stopSound = this.stage.loop("anticipation");
    this.endSuspense = () => {
      stopSound();
      this.endSuspense = undefined;
    };
  }

  private greet(cell: Cell): void {
    const target = this.symbolAt(cell);
    if (!target || this.stage.player.reducedMotion()) return;
    this.animate(Animations.build("bounce", { target }));
    this.stage.sparks(this.stage.grid.centre(cell));
  }

  private async expandWild({ cell: [reel, landedRow], symbol }: StageCommands["STAGE/EXPAND_WILD"]): Promise<void> {
    this.stage.cue("wild_expand");
    const growth = Timeline();
    for (const [row, view] of this.reels[reel]?.symbols.entries() ?? []) {
      if (row < this.stage.grid.locked) continue;
      const turn = () => {
        view.show(symbol);
        this.greet([reel, row]);
      };
      growth.call(turn, 0.1 + Math.abs(row - landedRow) * 0.13);
    }
    await this.animate(growth.wait(0.4));
  }

  private async cascade({ removed, screen }: StageCommands["STAGE/CASCADE"]): Promise<void> {
    const { grid, player } = this.stage;
    const calm = player.reducedMotion();
    this.spotlight([]);
    this.stage.cue("cascade", this.cascades++);
    const leaving = removed.flatMap((cell) => {
      const target = this.symbolAt(cell);
      this.stage.sparks(grid.centre(cell), 5);
      if (!target) return [];
      return calm ? Timeline().to(target, { alpha: 0 }) : Animations.build("explode", { target });
    });
    await this.animate(Timeline.parallel(...leaving));

    this.setScreen(screen);
    const falling = Timeline();
    for (const [index, reel] of this.reels.entries()) {
      const holes = removed.filter((cell) => cell[0] === index).map((cell) => cell[1]);
      const distances = fallDistances(reel.symbols.length, holes);
      for (const [row, target] of reel.symbols.entries()) {
        const height = (distances[row] ?? 0) * grid.rowHeight(index);
        if (height === 0) continue;
        if (!calm) target.pivot.y = height;
        const fall = calm
          ? Timeline().to(target, { from: { alpha: 0 } })
          : Animations.build("drop", { target, height });
        falling.add(fall, calm ? 0 : index * 0.035);
      }
    }
    await this.animate(falling.wait(0.1));
  }
}
