import { featureOf } from "../../sheet/features";
import type { Feature, RoundCtx, RoundEvent } from "../Feature";
import type { OptionsView } from "./OptionsView";

/** The choice of free games that comes before they start. */
export class OptionsController implements Feature {
  readonly id = "freeGamesChoice";

  constructor(private readonly view: OptionsView) {}

  canEnter({ event }: RoundCtx): boolean {
    return event.type === "choiceOffered" && event.feature === "freeGames";
  }

  async enter({ event, sheet }: RoundCtx): Promise<void> {
    if (event.type !== "choiceOffered") return;
    const all = featureOf(sheet, "freeGames")?.options ?? [];
    const reelsDiffer = new Set(all.map(({ reelSet }) => reelSet)).size > 1;
    const options = event.options.flatMap((index) => {
      const option = all[index];
      if (!option) return [];
      const { spinsTimes, multiplier, reelSet } = option;
      const ownReels = reelsDiffer && reelSet !== featureOf(sheet, "freeGames")?.reelSet;
      return { index, spins: (event.spins ?? 0) * spinsTimes, multiplier, ownReels };
    });
    await this.view.open(options);
  }

  onRoundEvent(event: RoundEvent, ctx: RoundCtx): void {
    if (event.type === "chosen") ctx.waitUntil(this.view.choose(event.index));
  }

  isOver({ event }: RoundCtx): boolean {
    return event.type === "chosen";
  }

  exit(): Promise<void> {
    return this.view.close();
  }
}
