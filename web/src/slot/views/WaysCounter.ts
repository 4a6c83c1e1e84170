import { Meter } from "../kit/Meter";
import type { Stage } from "../kit/Stage";

/** How many ways are in play, where that changes. It multiplies up as the reels land. */
export class WaysCounter extends Meter {
  /** What it will say as each reel lands. That is a busy frame, so these are made ahead. */
  private coming: string[] = [];

  constructor(stage: Stage) {
    super(stage, "top", "ways");
    const { grid, player } = stage;
    const textOf = (heights: readonly number[], locked = grid.locked) =>
      player.t("stage.ways", { ways: heights.reduce((product, rows) => product * (rows - locked), 1) });
    const count = (reels = grid.rows.length) => this.set({ text: textOf(grid.shown.slice(0, reels)) });
    this.redraws(() => {
      this.coming = [];
      this.makeRoomFor(textOf(grid.rows, 0));
      count();
    });
    this.listen("STAGE/STOP_REELS", ({ payload }) => {
      const heights = stage.clock.instant ? [] : payload.reels.map(({ symbols }) => symbols.length);
      this.coming = heights.map((_, reel) => textOf(heights.slice(0, reel + 1)));
      for (const text of this.coming) this.caption.willShow(text);
    });
    this.listen("REEL_STOP", ({ payload: { index } }) => {
      const text = this.coming[index];
      if (text) this.set({ text });
      else count(index + 1);
    });
    for (const type of ["STAGE/LANDED", "STAGE/SET_SCREEN", "STAGE/LOCK_ROWS"] as const) {
      this.listen(type, () => count());
    }
  }
}
