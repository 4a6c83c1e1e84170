import { Graphics } from "pixi.js";
import { Timeline } from "../../core/animation/Timeline";
import type { Box } from "../../core/Layout";
import { ZLayers } from "../../core/ZLayers";
import { METER_HEIGHT as HEIGHT } from "../Grid";
import { Label } from "./Label";
import type { Stage } from "./Stage";
import { StageView } from "./StageView";
import { type Words, worded } from "./Words";

/** All that a meter shows. It is plain JSON, so it can be stored and set again. */
export interface MeterState {
  text: string;
  /** How full its bar is, from 0 to 1. Without it there is no bar. */
  share?: number;
}

export type MeterPlace = "top" | "bottom" | "corner";

const GAP = 10;

const metersOf = new WeakMap<Stage, Set<Meter>>();

/** The meters that are on show, in board units. */
export function plaquesOf(stage: Stage): Box[] {
  return [...(metersOf.get(stage) ?? [])]
    .filter(({ visible }) => visible)
    .map(({ x, y, width, height }) => ({ x: x - width / 2, y: y - height / 2, width, height }));
}

/** A plaque on the edge of the frame: a counter, a multiplier or a trail. Those in one place stand side by side. */
export class Meter extends StageView {
  private readonly plate = this.addChild(new Graphics());
  /** @internal */
  protected readonly caption: Label;
  private words: Words = "";
  private state: MeterState | null = null;
  private span = 0;
  private leastSpan = 0;
  /** What the plate was last drawn from. */
  private plated = "";

  constructor(
    stage: Stage,
    private readonly place: MeterPlace,
    label = "meter",
  ) {
    super(stage, ZLayers.METERS);
    this.label = label;
    this.caption = new Label(stage, { size: 32, maxWidth: 640 }).attach(this);
    metersOf.set(stage, (metersOf.get(stage) ?? new Set()).add(this));
    this.own(() => metersOf.get(stage)?.delete(this));
    this.listen("STAGE/REWORD", () => {
      this.state &&= { ...this.state, text: worded(this.words) };
    });
    this.redraws(() => this.draw());
  }

  /** Shows a state, or hides the meter. */
  set(shown: { text: Words; share?: number } | null): void {
    this.words = shown?.text ?? "";
    const state = shown && { ...shown, text: worded(shown.text) };
    const changed = state !== null && state.text !== this.state?.text;
    this.state = state;
    this.draw();
    if (!changed || this.stage.player.reducedMotion()) return;
    this.animate(Timeline().to(this.caption.scale, { from: { x: 1.15, y: 1.15 }, x: 1, y: 1, dur: 0.25 }));
  }

  toJSON(): MeterState | null {
    return this.state;
  }

  /** Keeps the plate at least as wide as `text` needs, so that it stays as it is while shorter texts come and go. @internal */
  protected makeRoomFor(text: string): void {
    this.leastSpan = this.spanOf(text);
    // Measuring left that text in the caption.
    this.draw();
  }

  private spanOf(text: string): number {
    this.caption.text = text;
    return this.caption.width / this.caption.scale.x + 56;
  }

  private draw(): void {
    this.visible = this.state !== null;
    if (this.state) this.paint(this.state);
    const { grid, meterScale } = this.stage;
    const row = [...(metersOf.get(this.stage) ?? [])].filter(({ place, state }) => state && place === this.place);
    const width = row.reduce((sum, { span }) => sum + span + GAP, -GAP);
    const scale = Math.min(meterScale, (grid.width + 60) / width);
    let left = this.place === "corner" ? 24 - grid.width / 2 : (-width * scale) / 2;
    // Clear of the symbols.
    const edge = grid.height / 2 + (HEIGHT / 2 + 2) * scale;
    for (const meter of row) {
      meter.scale.set(scale);
      meter.position.set(left + (meter.span * scale) / 2, this.place === "bottom" ? edge : -edge);
      left += (meter.span + GAP) * scale;
    }
  }

  private paint({ text, share }: MeterState): void {
    const { resources } = this.stage;
    const { surface, accent, action } = resources.theme.colors;
    const width = Math.max(this.leastSpan, this.spanOf(text));
    const plated = `${width} ${share} ${surface} ${accent} ${action}`;
    if (plated === this.plated) return;
    this.plated = plated;
    const box = [-width / 2, -HEIGHT / 2, width, HEIGHT, HEIGHT / 2] as const;
    this.plate
      .clear()
      .roundRect(...box)
      .fill(surface);
    if (share) {
      const filled = HEIGHT + (width - HEIGHT) * Math.min(share, 1);
      this.plate.roundRect(-width / 2, -HEIGHT / 2, filled, HEIGHT, HEIGHT / 2).fill({ color: action, alpha: 0.75 });
    }
    this.plate.roundRect(...box).stroke({ color: accent, width: 4 });
    this.span = width;
  }
}
