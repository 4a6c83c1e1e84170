import { Sprite } from "pixi.js";
import { Still } from "../../core/Still";
import { ZLayers } from "../../core/ZLayers";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";
import type { BoardPlan } from "./boardPlan";

/** The frame, the logo, and the glow around a reel that may complete a feature. */
export class Frame extends StageView {
  private anticipated = 0;

  constructor(stage: Stage, plan: () => BoardPlan) {
    super(stage, ZLayers.FRAME);
    const { grid, resources } = stage;
    const still = this.addChild(new Still(stage.app));
    const frame = this.addPanel(still.content);
    const logo = still.content.addChild(new Sprite({ anchor: 0.5 }));
    const glow = this.addPanel();
    Object.assign(glow, { visible: false, blendMode: "add", label: "anticipation" });

    this.redraws(() => {
      this.fitPanel(frame, "frame", {
        x: -grid.width / 2,
        y: -grid.height / 2,
        width: grid.width,
        height: grid.height,
      });
      this.fitPanel(glow, "anticipation", grid.reelBox(this.anticipated));
      const box = plan().logo;
      logo.texture = resources.getTexture(resources.theme.logo);
      logo.scale.set(Math.min(box.width / logo.texture.width, box.height / logo.texture.height));
      logo.y = box.y + box.height / 2;
      still.refresh(stage.board.position, stage.board.scale.x);
    });
    this.listen("ANTICIPATION", ({ payload }) => {
      this.anticipated = payload.reel;
      this.fitPanel(glow, "anticipation", grid.reelBox(payload.reel));
      glow.visible = true;
    });
    this.listen("REEL_STOP", () => {
      glow.visible = false;
    });
    this.everyFrame((seconds) => {
      if (!glow.visible) return;
      glow.alpha = stage.player.reducedMotion() ? 1 : 0.8 + 0.2 * Math.sin(stage.clock.time * 9);
      const { x, y, width, height } = grid.reelBox(this.anticipated);
      const spark = { ...stage.particle("spark"), speed: 620, spread: 0.1, life: 0.7, size: 40, additive: true };
      for (const side of [x, x + width])
        stage.particles.burst({ ...spark, x: side, y: y + height, count: seconds * 14 });
    });
  }
}
