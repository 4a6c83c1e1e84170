import type { Stage } from "../slot/kit/Stage";
import { maxWin, symbolNews, unclaimedCustom } from "./announcements";
import { BigWinController } from "./bigwin/BigWinController";
import { BigWinView } from "./bigwin/BigWinView";
import { BonusController } from "./bonus/BonusController";
import { prizes } from "./bonus/prizes";
import { BallsView } from "./bonusBalls/BallsView";
import { cascades } from "./cascades";
import type { Feature } from "./Feature";
import { FeatureRegistry, type FeatureSource } from "./FeatureRegistry";
import { FreeSpinController } from "./freeSpin/FreeSpinController";
import { FreeSpinView } from "./freeSpin/FreeSpinView";
import { OptionsController } from "./freeSpin/OptionsController";
import { OptionsView } from "./freeSpin/OptionsView";
import { HoldController } from "./holdAndSpin/HoldController";
import { HoldView } from "./holdAndSpin/HoldView";
import { PickView } from "./pick/PickView";
import { respins } from "./respins";
import { Shelves } from "./shelves/Shelves";
import { WheelController } from "./wheel/WheelController";
import { WheelView } from "./wheel/WheelView";

const BUILT_IN: Record<string, FeatureSource> = {
  shelves: (stage) => new Shelves(stage).attach(stage.board),
  freeGamesChoice: (stage) => new OptionsController(new OptionsView(stage).attach(stage.board)),
  freeGames: (stage) => new FreeSpinController(new FreeSpinView(stage).attach(stage.board)),
  holdAndSpin: (stage) => new HoldController(new HoldView(stage).attach(stage.board)),
  cascades,
  symbolNews,
  respins,
  wheel: (stage) => new WheelController(new WheelView(stage).attach(stage.board)),
  pick: (stage) => new BonusController("pick", "PICK", new PickView(stage).attach(stage.board)),
  bonusBalls: (stage) => new BonusController("bonusBalls", "BONUS_BALLS", new BallsView(stage).attach(stage.board)),
  prizes,
  maxWin,
  bigWinCelebration: (stage) => new BigWinController(new BigWinView(stage).attach(stage.board)),
};

/** The views that serve several of a game file's features. */
const SHARED = ["shelves", "freeGamesChoice", "symbolNews", "respins", "prizes", "maxWin"];

/** The features for one stage: those that the game's rules need, and those that `enabled` lists. */
export function createFeatures(stage: Stage, enabled: readonly string[]): Feature[] {
  const needed = stage.sheet.features.map((feature) => (feature.type === "custom" ? feature.id : feature.type));
  const wanted = new Set([...SHARED, ...needed, ...enabled]);
  const features = FeatureRegistry.create(stage, BUILT_IN, (id) => wanted.has("*") || wanted.has(id));
  return [...features, unclaimedCustom(stage, features)];
}
