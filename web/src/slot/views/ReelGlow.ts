import { Timeline } from "../../core/animation/Timeline";
import type { Box } from "../../core/Layout";
import type { ReelStop } from "../../core/stageCommands";
import { ZLayers } from "../../core/ZLayers";
import { specialReelSets } from "../../sheet/reels";
import { Meter } from "../kit/Meter";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";

/** Marks what is special about the reels themselves: a set that is switched in, stacks, and wilds that expand. */
export class ReelGlow extends StageView {
  private stops: readonly ReelStop[] = [];

  constructor(stage: Stage) {
    super(stage, ZLayers.FRAME);
    this.label = "glow";
    const special = specialReelSets(stage.sheet);
    const plaque = new Meter(stage, "top", "reelSet").attach(stage.board);
    this.listen("STAGE/START_REELS", () => plaque.set(null));
    this.listen("STAGE/SET_SCREEN", () => plaque.set(null));
    this.listen("STAGE/STOP_REELS", ({ payload }) => {
      this.stops = payload.reels;
      if (!special.includes(payload.reelSet)) return;
      const text = () => stage.player.t("stage.specialReels");
      plaque.set({ text });
      stage.say(text());
      stage.cue("symbol_change");
      for (const reel of stage.grid.rows.keys()) this.flash(stage.grid.reelBox(reel), reel * 0.07);
    });
    this.listen("REEL_STOP", ({ payload: { index } }) => {
      for (const [first, rows] of this.stops[index]?.stacks ?? []) {
        const box = stage.grid.cellBox([index, first]);
        this.flash({ ...box, height: box.height * rows }, 0.15);
        stage.cue("wild_land", index);
      }
    });
    this.listen("STAGE/EXPAND_WILD", ({ payload }) => this.flash(stage.grid.reelBox(payload.cell[0]), 0));
    // A flash is brief, and not worth carrying into another theme or window.
    this.redraws(() => {
      for (const child of this.removeChildren()) child.destroy();
    });
  }

  private flash(box: Box, delay: number): void {
    const panel = Object.assign(this.addPanel(), { alpha: 0, blendMode: "add", label: "flash" });
    this.fitPanel(panel, "anticipation", box);
    const glow = Timeline().to(panel, { alpha: 0.5, dur: 0.15, delay }).to(panel, { alpha: 0, dur: 0.5, delay: 0.3 });
    this.animate(glow.call(() => panel.destroyed || panel.destroy()));
  }
}
