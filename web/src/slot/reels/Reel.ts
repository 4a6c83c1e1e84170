import { Sprite } from "pixi.js";
import { Timeline } from "../../core/animation/Timeline";
import { featureOf } from "../../sheet/features";
import { CELL } from "../Grid";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";
import { SymbolView } from "./SymbolView";

/** Rows a second at full speed. */
export const REEL_SPEED = 21;
const BLUR_ABOVE = REEL_SPEED * 0.45;
const WIND_UP_ROWS = 0.2;
const OVERSHOOT_ROWS = 1 / 3;
/** Absorbs the rounding of many small steps, so that the last one does turn the row. */
const EPSILON = 1e-6;

const wrap = (index: number, length: number) => ((index % length) + length) % length;

/** One reel: its rows, and one spare symbol above and below, which travel downwards. */
export class Reel extends StageView {
  /** In rows a second. */
  speed = 0;
  private readonly views: SymbolView[];
  /** Views that a short screen does not need. */
  private readonly unused: SymbolView[] = [];
  /** Where symbols stand on tiles, the one long tile that those blur into. */
  private readonly streak?: Sprite;
  private strip: readonly string[] = [];
  /** The strip index of the spare symbol at the top. */
  private stripIndex = 0;
  /** What comes in next, ahead of the strip. */
  private incoming: string[] = [];
  private offset = 0;
  private cruising = false;
  private motion?: Timeline;

  constructor(
    stage: Stage,
    private readonly index: number,
    rows: number,
  ) {
    super(stage);
    this.label = "reel";
    if (featureOf(stage.sheet, "expandingReels"))
      this.streak = this.addChild(new Sprite({ alpha: 0, label: "streak" }));
    this.views = Array.from({ length: rows + 2 }, () => this.addChild(new SymbolView(stage.resources)));
    this.redraws(() => {
      if (this.streak) Object.assign(this.streak, { texture: stage.prop("tile"), ...stage.grid.reelBox(index) });
      for (const view of [...this.views, ...this.unused]) view.refresh();
      this.resize(this.views.length - 2);
      this.place();
    });
    // Tall rows pass less often, so that every reel moves at the same pace.
    this.everyFrame((seconds) => this.cruising && this.travel((this.speed * seconds * (this.views.length - 2)) / rows));
  }

  /** The symbols in the window, from the top. */
  get symbols(): SymbolView[] {
    return this.views.slice(1, -1);
  }

  useStrip(strip: readonly string[]): void {
    this.strip = strip;
  }

  /** Stops dead on these symbols. */
  set(symbols: readonly string[]): void {
    this.halt();
    this.offset = 0;
    this.speed = 0;
    this.alpha = 1;
    this.incoming = [];
    this.resize(symbols.length);
    for (const [slot, view] of this.views.entries()) {
      view.rest();
      view.show(symbols[slot - 1] ?? (view.symbol || this.onStrip(slot)));
    }
    this.blur(false);
    this.place();
  }

  /** Winds up, then gathers speed. */
  start(delay: number): void {
    this.halt();
    for (const view of this.views) view.rest();
    if (this.stage.player.reducedMotion()) {
      this.motion = this.animate(Timeline().to(this, { alpha: 0.15, dur: 0.2 }));
      return;
    }
    const windUp = (share: number) => this.shiftTo(-WIND_UP_ROWS * share);
    const release = () => {
      this.cruising = true;
    };
    this.motion = this.animate(
      Timeline()
        .run(windUp, { dur: 0.07, delay })
        .call(release)
        .to(this as Reel, { from: { speed: 0 }, speed: REEL_SPEED, dur: 0.3, ease: "linear" }),
    );
  }

  slowTo(speed: number): void {
    if (!this.cruising) return;
    this.motion?.stop();
    this.motion = this.animate(Timeline().to(this as Reel, { speed, dur: 0.3 }));
  }

  /** A timeline that brings the outcome into the window in exactly `dur`, from wherever the reel then is. */
  landing(stop: number, symbols: readonly string[], dur: number): Timeline {
    if (this.stage.player.reducedMotion()) {
      return Timeline()
        .call(() => this.set(symbols))
        .to(this, { from: { alpha: 0.15 }, alpha: 1, dur });
    }
    let distance = 0;
    let covered = 0;
    const begin = () => {
      this.halt();
      this.alpha = 1;
      this.resize(symbols.length);
      this.incoming = [this.onStrip(stop - 1), ...symbols, this.onStrip(stop + symbols.length)];
      this.stripIndex = stop - 1;
      distance = this.incoming.length - this.offset;
      this.speed = (distance * this.stage.grid.rowHeight(this.index)) / this.stage.grid.pitch / dur;
    };
    const advance = (share: number) => {
      if (share === 1) this.speed = 0;
      this.travel(distance * share - covered);
      covered = distance * share;
    };
    return Timeline().call(begin).run(advance, { dur, ease: "linear" });
  }

  /** Runs on past the stop, and springs back. */
  bounce(): Timeline {
    const { grid } = this.stage;
    const reach = this.stage.player.reducedMotion() ? 0 : (OVERSHOOT_ROWS * grid.pitch) / grid.rowHeight(this.index);
    this.motion = Timeline()
      .run((share) => this.shiftTo(reach * share), { dur: 0.06, ease: "outSine" })
      .run((share) => this.shiftTo(reach * (1 - share)), { dur: 0.24, ease: [0.35, 0, 0.3, 1.3] });
    return this.animate(this.motion);
  }

  /** Shares the reel's height among so many rows. */
  private resize(rows: number): void {
    const { views, unused, stage, index } = this;
    unused.push(...views.splice(rows + 2));
    for (const view of unused.splice(0, rows + 2 - views.length)) {
      view.rest();
      view.show(this.onStrip(this.stripIndex + views.length));
      views.push(view);
    }
    stage.grid.shown[index] = views.length - 2;
    for (const view of [...views, ...unused]) {
      view.visible = views.includes(view);
      view.fit(stage.grid.rowHeight(index), this.streak?.texture);
    }
  }

  private halt(): void {
    this.motion?.stop();
    this.cruising = false;
  }

  private onStrip(index: number): string {
    return this.strip[wrap(index, this.strip.length)] ?? "";
  }

  private shiftTo(offset: number): void {
    this.offset = offset;
    this.place();
  }

  private travel(rows: number): void {
    const isFast = this.speed > BLUR_ABOVE;
    for (this.offset += rows; this.offset >= 1 - EPSILON; this.offset--) {
      const recycled = this.views.pop();
      if (!recycled) break;
      recycled.show(this.incoming.pop() ?? this.onStrip(--this.stripIndex), isFast ? "blur" : "still");
      this.views.unshift(recycled);
    }
    this.blur(isFast);
    this.place();
  }

  private blur(isFast: boolean): void {
    for (const view of this.views) view.show(view.symbol, isFast ? "blur" : "still");
    if (this.streak) this.streak.alpha = isFast ? 1 : 0;
  }

  private place(): void {
    const { grid } = this.stage;
    const { x, y } = grid.reelBox(this.index);
    const rowHeight = grid.rowHeight(this.index);
    let slot = 0;
    for (const view of this.views) view.position.set(x + CELL / 2, y + (slot++ - 0.5 + this.offset) * rowHeight);
  }
}
