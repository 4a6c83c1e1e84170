import { Graphics } from "pixi.js";
import { Timeline } from "../../core/animation/Timeline";
import { ZLayers } from "../../core/ZLayers";
import { Label } from "../kit/Label";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";

const HEIGHT = 108;

/** What a screen won, in the middle of the reels. A dark plate keeps it legible over bright symbols. */
export class WinAmount extends StageView {
  private readonly plate = this.addChild(new Graphics());
  private readonly figure: Label;

  constructor(stage: Stage) {
    super(stage, ZLayers.AMOUNTS);
    this.label = "amount";
    this.visible = false;
    this.figure = new Label(stage, { size: 88, maxWidth: 620 }).attach(this);
  }

  /** Appears at `size`, and counts up for `countSeconds`. */
  entrance(amount: number, size: number, countSeconds: number, pops: boolean): Timeline {
    const { stage } = this;
    const scale = size * stage.uiScale;
    this.visible = true;
    this.alpha = 1;
    // Between two rows, where it hides the least of the symbols.
    this.y = stage.grid.tallest % 2 ? stage.grid.pitch / 2 : 0;
    // Also ends a count that was cut short.
    this.figure.countTo(amount, 0).finish();
    const width = this.figure.width + 56;
    const { background, accent } = stage.resources.theme.colors;
    this.plate
      .clear()
      .roundRect(-width / 2, -HEIGHT / 2, width, HEIGHT, HEIGHT / 2)
      .fill({ color: background, alpha: 0.8 })
      .stroke({ color: accent, alpha: 0.8, width: 3 });
    return Timeline()
      .to(this.scale, { from: { x: 0, y: 0 }, x: scale, y: scale, dur: pops ? 0.3 : 0, ease: "outBack" })
      .add(
        this.figure.countTo(amount, countSeconds, () => countSeconds > 0 && stage.cue("count_tick")),
        0,
      );
  }
}
