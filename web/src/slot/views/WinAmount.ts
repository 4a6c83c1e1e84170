import { Graphics } from "pixi.js";
import { Timeline } from "../../core/animation/Timeline";
import { ZLayers } from "../../core/ZLayers";
import type { Cell } from "../../generated/slot";
import { METER_HEIGHT } from "../Grid";
import { Label } from "../kit/Label";
import { plaquesOf } from "../kit/Meter";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";
import { placeAmount } from "./amountPlace";

const HEIGHT = 108;
/** The height that it may have on the frame: a little more than a plaque. */
const ON_THE_FRAME = METER_HEIGHT + 10;

/** What a screen won. A dark plate keeps it legible over bright symbols. */
export class WinAmount extends StageView {
  private readonly plate = this.addChild(new Graphics());
  private readonly figure: Label;

  constructor(stage: Stage) {
    super(stage, ZLayers.AMOUNTS);
    this.label = "amount";
    this.visible = false;
    this.figure = new Label(stage, { size: 88, maxWidth: 620 }).willCount().attach(this);
    // Through a banner's shade it would read as a second amount.
    this.everyFrame(() => {
      this.renderable = !stage.banner.visible;
    });
  }

  /** Appears by the winning `cells` at `size` or less, and counts up for `countSeconds`. */
  entrance(amount: number, cells: readonly Cell[], size: number, countSeconds: number, pops: boolean): Timeline {
    const { stage } = this;
    const wanted = size * stage.uiScale;
    this.visible = true;
    this.alpha = 1;
    // Also ends a count that was cut short.
    this.figure.countTo(amount, 0).finish();
    const width = this.figure.width + 56;
    const plate = { width: width * wanted, height: HEIGHT * wanted };
    const place = placeAmount(stage.grid, cells, plate, ON_THE_FRAME * stage.meterScale, plaquesOf(stage));
    const scale = wanted * place.scale;
    this.position.set(place.x, place.y);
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
