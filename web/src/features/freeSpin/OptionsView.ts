import { Container, type NineSliceSprite } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import type { Box, Size } from "../../core/Layout";
import { featureOf } from "../../sheet/features";
import { Label } from "../../slot/kit/Label";
import { Overlay } from "../../slot/kit/Overlay";
import type { Stage } from "../../slot/kit/Stage";
import { tiling } from "../../slot/kit/tiling";
import type { Words } from "../../slot/kit/Words";
import { pickedIndex } from "../pick/PickState";

/** One kind of free games that the player may take. */
export interface Option {
  index: number;
  spins: number;
  multiplier: number;
  ownReels: boolean;
}

const CARD = { width: 330, height: 350 };
const GAP = 12;

/** The player's choice between kinds of free games, as cards. */
export class OptionsView extends Overlay {
  private cards: { option: Option; view: Container; panel: NineSliceSprite }[] = [];
  private boxes: Box[] = [];

  constructor(stage: Stage) {
    super(stage, "options");
  }

  open(options: readonly Option[]): Timeline {
    const { stage } = this;
    const { t, number } = stage.player;
    // Without this note, many spins at a low multiplier would look like a poor choice.
    const growth = featureOf(stage.sheet, "growingMultiplier") && "feature.growingMultiplier.title";
    this.cards = options.map((option) => {
      const view = this.content.addChild(new Container({ label: "option" }));
      const panel = this.addPanel(view);
      const write = (text: Words, size: number, y: number, tone: "gold" | "plain") =>
        Object.assign(new Label(stage, { size, tone, maxWidth: CARD.width - 110 }).attach(view), { text, y });
      write(() => number(option.spins), 116, -62, "gold");
      write(() => t("stage.freeGames"), 32, 14, "plain");
      const note = option.ownReels ? "stage.specialReels" : growth;
      write(() => t("stage.multiplier", { multiplier: option.multiplier }), 40, note ? 62 : 76, "gold");
      if (note) write(() => t(note), 26, 104, "plain");
      return { option, view, panel };
    });
    return this.appear(
      () => t("feature.freeGames.title"),
      () => t("stage.chooseOption"),
    );
  }

  choose(index: number): Timeline {
    const { stage } = this;
    const shown = Timeline();
    stage.cue("prize");
    for (const { option, view } of this.cards) {
      if (option.index !== index) shown.to(view, { alpha: 0.25 }, 0);
      else if (!stage.player.reducedMotion()) {
        stage.sparks(this.onBoard(view), 24);
        shown.add(Animations.build("bounce", { target: view }), 0);
      }
    }
    return this.animate(shown.wait(0.5));
  }

  protected arrange(aspect: number): Size {
    const { boxes, ...size } = tiling(this.cards.length, CARD, aspect);
    const [width, height] = [CARD.width - 2 * GAP, CARD.height - 2 * GAP];
    this.boxes = boxes.map(({ x, y }) => ({ x: x + GAP, y: y + GAP, width, height }));
    for (const [at, { view, panel }] of this.cards.entries()) {
      const { x = 0, y = 0 } = boxes[at] ?? {};
      view.position.set(x + CARD.width / 2, y + CARD.height / 2);
      this.fitPanel(panel, "banner", { x: -width / 2, y: -height / 2, width, height });
    }
    return size;
  }

  protected override targetOf(choice: unknown) {
    const { t } = this.stage.player;
    const at = this.cards.findIndex(({ option }) => option.index === pickedIndex(choice));
    const [box, card] = [this.boxes[at], this.cards[at]];
    if (!box || !card) return undefined;
    const { spins, multiplier } = card.option;
    return { label: `${t("stage.freeGamesWon", { spins })}. ${t("stage.multiplier", { multiplier })}`, box };
  }
}
