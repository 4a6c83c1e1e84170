import { Meter } from "../kit/Meter";
import type { Stage } from "../kit/Stage";

/** How many ways are in play, where that changes. It multiplies up as the reels land. */
export class WaysCounter extends Meter {
  constructor(stage: Stage) {
    super(stage, "top", "ways");
    const count = (reels = stage.grid.rows.length) => {
      const { shown, locked } = stage.grid;
      const ways = shown.slice(0, reels).reduce((product, rows) => product * (rows - locked), 1);
      this.set({ text: stage.player.t("stage.ways", { ways }) });
    };
    this.redraws(count);
    this.listen("REEL_STOP", ({ payload }) => count(payload.index + 1));
    for (const type of ["STAGE/LANDED", "STAGE/SET_SCREEN", "STAGE/LOCK_ROWS"] as const) {
      this.listen(type, () => count());
    }
  }
}
