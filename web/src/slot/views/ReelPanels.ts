import { Graphics } from "pixi.js";
import { Still } from "../../core/Still";
import { ZLayers } from "../../core/ZLayers";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";

/** What lies behind the symbols. */
export class ReelPanels extends StageView {
  constructor(stage: Stage) {
    super(stage, ZLayers.CABINET);
    const still = this.addChild(new Still(stage.app));
    const shade = still.content.addChild(new Graphics());
    const panels = stage.grid.rows.map(() => this.addPanel(still.content));
    this.redraws(() => {
      const { width, height, rows, tallest } = stage.grid;
      // Short reels leave corners of the frame empty.
      shade.visible = rows.some((count) => count < tallest);
      shade
        .clear()
        .rect(-width / 2, -height / 2, width, height)
        .fill({ color: 0x000000, alpha: 0.55 });
      for (const [reel, panel] of panels.entries()) {
        this.fitPanel(panel, "reel", stage.grid.reelBox(reel));
        panel.alpha = stage.player.highContrast() ? 0.3 : 1;
      }
      still.refresh(stage.board.position, stage.board.scale.x);
    });
  }
}
