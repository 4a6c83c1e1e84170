import type { Stage } from "../slot/kit/Stage";
import { cascades, maxWin, unclaimedCustom } from "./announcements";
import { BigWinController } from "./bigwin/BigWinController";
import { BigWinView } from "./bigwin/BigWinView";
import type { Feature } from "./Feature";
import { FeatureRegistry, type FeatureSource } from "./FeatureRegistry";
import { FreeSpinController } from "./freeSpin/FreeSpinController";
import { FreeSpinView } from "./freeSpin/FreeSpinView";
import { HoldController } from "./holdAndSpin/HoldController";
import { HoldView } from "./holdAndSpin/HoldView";
import { WheelController } from "./wheel/WheelController";
import { WheelView } from "./wheel/WheelView";

const BUILT_IN: Record<string, FeatureSource> = {
  freeGames: (stage) => new FreeSpinController(new FreeSpinView(stage).attach(stage.board)),
  holdAndSpin: (stage) => new HoldController(new HoldView(stage).attach(stage.board)),
  cascades,
  wheel: (stage) => new WheelController(new WheelView(stage).attach(stage.board)),
  maxWin,
  bigWinCelebration: (stage) => new BigWinController(new BigWinView(stage).attach(stage.board)),
};

/** The features for one stage: those that the game's rules need, and those that `enabled` lists. */
export function createFeatures(stage: Stage, enabled: readonly string[]): Feature[] {
  const needed = stage.sheet.features.map((feature) => (feature.type === "custom" ? feature.id : feature.type));
  const wanted = new Set(["maxWin", ...needed, ...enabled]);
  const features = FeatureRegistry.create(stage, BUILT_IN, (id) => wanted.has("*") || wanted.has(id));
  return [...features, unclaimedCustom(stage, features)];
}
