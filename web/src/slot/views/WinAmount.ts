import { Graphics } from "pixi.js";
import type { Point } from "../../core/animation/bezier";
import { Timeline } from "../../core/animation/Timeline";
import type { Size } from "../../core/Layout";
import { ZLayers } from "../../core/ZLayers";
import type { Cell } from "../../generated/slot";
import { CELL } from "../Grid";
import { Label } from "../kit/Label";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";

const HEIGHT = 108;
/** Hiding a whole winner is as bad as standing this many grids away from them all. */
const HIDING_COST = 3;

/** What a screen won. A dark plate keeps it legible over bright symbols. */
export class WinAmount extends StageView {
  private readonly plate = this.addChild(new Graphics());
  private readonly figure: Label;

  constructor(stage: Stage) {
    super(stage, ZLayers.AMOUNTS);
    this.label = "amount";
    this.visible = false;
    this.figure = new Label(stage, { size: 88, maxWidth: 620 }).attach(this);
  }

  /** Appears by the winning `cells` at `size`, and counts up for `countSeconds`. */
  entrance(amount: number, cells: readonly Cell[], size: number, countSeconds: number, pops: boolean): Timeline {
    const { stage } = this;
    const scale = size * stage.uiScale;
    this.visible = true;
    this.alpha = 1;
    // Also ends a count that was cut short.
    this.figure.countTo(amount, 0).finish();
    const width = this.figure.width + 56;
    this.position = this.placeFor(cells, { width: width * scale, height: HEIGHT * scale });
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

  /** The place near the winners where it hides the least of them. */
  private placeFor(cells: readonly Cell[], { width, height }: Size): Point {
    const { grid } = this.stage;
    const winners = cells.map((cell) => grid.centre(cell));
    const mean = (axis: "x" | "y") => winners.reduce((sum, point) => sum + point[axis], 0) / (winners.length || 1);
    const room = Math.max(0, (grid.width - width) / 2);
    const middle = { x: Math.max(-room, Math.min(mean("x"), room)), y: mean("y") };
    const overlap = (distance: number, reach: number) => Math.max(0, 1 - Math.abs(distance) / reach);
    const hidden = ({ x, y }: Point, winner: Point) =>
      overlap(winner.x - x, (width + CELL) / 2) * overlap(winner.y - y, (height + grid.pitch) / 2);
    const cost = (place: Point) =>
      Math.abs(place.x - middle.x) / (grid.width / 2) +
      Math.abs(place.y - middle.y) / grid.height +
      winners.reduce((sum, winner) => sum + HIDING_COST * hidden(place, winner), 0);
    const halfRows = Array.from(
      { length: 2 * grid.tallest - 1 },
      (_, step) => ((step + 1) * grid.pitch - grid.height) / 2,
    );
    return [middle.x, -room, -room / 2, room / 2, room]
      .flatMap((x) => halfRows.map((y) => ({ x, y })))
      .map((place) => ({ place, cost: cost(place) }))
      .reduce((best, next) => (next.cost < best.cost ? next : best)).place;
  }
}
