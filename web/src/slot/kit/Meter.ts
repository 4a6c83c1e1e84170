import { Graphics } from "pixi.js";
import { Timeline } from "../../core/animation/Timeline";
import { ZLayers } from "../../core/ZLayers";
import { Label } from "./Label";
import type { Stage } from "./Stage";
import { StageView } from "./StageView";

/** All that a meter shows. It is plain JSON, so it can be stored and set again. */
export interface MeterState {
  text: string;
  /** How full its bar is, from 0 to 1. Without it there is no bar. */
  share?: number;
}

export type MeterPlace = "top" | "bottom" | "corner";

const HEIGHT = 52;

/** A plaque on the edge of the frame: a counter, a multiplier or a trail. */
export class Meter extends StageView {
  private readonly plate = this.addChild(new Graphics());
  private readonly caption: Label;
  private state: MeterState | null = null;

  constructor(
    stage: Stage,
    private readonly place: MeterPlace,
    label = "meter",
  ) {
    super(stage, ZLayers.METERS);
    this.label = label;
    this.caption = new Label(stage, { size: 32, maxWidth: 640 }).attach(this);
    this.redraws(() => this.draw());
  }

  /** Shows a state, or hides the meter. */
  set(state: MeterState | null): void {
    const changed = state !== null && state.text !== this.state?.text;
    this.state = state;
    this.draw();
    if (!changed || this.stage.player.reducedMotion()) return;
    this.animate(Timeline().to(this.caption.scale, { from: { x: 1.15, y: 1.15 }, x: 1, y: 1, dur: 0.25 }));
  }

  toJSON(): MeterState | null {
    return this.state;
  }

  private draw(): void {
    this.visible = this.state !== null;
    if (!this.state) return;
    const { grid, uiScale, resources } = this.stage;
    const { surface, accent, win } = resources.theme.colors;
    this.caption.text = this.state.text;
    const width = this.caption.width / this.caption.scale.x + 56;
    const box = [-width / 2, -HEIGHT / 2, width, HEIGHT, HEIGHT / 2] as const;
    this.plate
      .clear()
      .roundRect(...box)
      .fill(surface);
    if (this.state.share) {
      const filled = (width - HEIGHT) * Math.min(this.state.share, 1);
      this.plate.rect((HEIGHT - width) / 2, HEIGHT / 2 - 8, filled, 6).fill(win);
    }
    this.plate.roundRect(...box).stroke({ color: accent, width: 4 });
    this.scale.set(uiScale);
    this.x = this.place === "corner" ? (width * uiScale - grid.width) / 2 + 24 : 0;
    this.y = (grid.height / 2 + 20) * (this.place === "bottom" ? 1 : -1);
  }
}
