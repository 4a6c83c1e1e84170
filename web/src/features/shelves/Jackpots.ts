import { Container, Graphics } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import { ZLayers } from "../../core/ZLayers";
import { jackpotName } from "../../sheet/prize";
import { Label } from "../../slot/kit/Label";
import type { Stage } from "../../slot/kit/Stage";
import { StageView } from "../../slot/kit/StageView";
import { tierColor } from "../bonus/prizeLooks";

const PLAQUE = { width: 210, height: 92 };
const GAP = 10;

/** The ladder of fixed jackpots, richest first, at the stake in play. */
export class Jackpots extends StageView {
  private readonly tiers;

  constructor(stage: Stage) {
    super(stage, ZLayers.METERS);
    this.label = "jackpots";
    const richestFirst = [...(stage.sheet.jackpots ?? [])].sort((a, b) => b.credits - a.credits);
    this.tiers = richestFirst.map((tier) => {
      const slot = this.addChild(new Container());
      const view = slot.addChild(new Container({ label: "tier" }));
      const plate = view.addChild(new Graphics());
      const maxWidth = PLAQUE.width - 30;
      const title = new Label(stage, { size: 27, tone: "plain", maxWidth }).attach(view);
      const amount = new Label(stage, { size: 40, maxWidth }).attach(view);
      title.y = -26;
      amount.y = 17;
      return { ...tier, slot, view, plate, title, amount };
    });
    this.redraws(() => this.draw());
    this.listen("JACKPOT_WON", ({ payload }) => {
      const target = this.tiers.find(({ name }) => name === payload.name)?.view;
      if (target && !stage.player.reducedMotion()) this.animate(Animations.build("winPulse", { target, amount: 5 }));
    });
  }

  price(text: (credits: number) => string): void {
    for (const { amount, credits } of this.tiers) amount.text = text(credits);
  }

  private draw(): void {
    const { shelves, resources } = this.stage;
    const { upright, jackpots: box } = shelves;
    const { background, accent, outline } = resources.theme.colors;
    const { height } = PLAQUE;
    const count = this.tiers.length;
    // In a row, the plaques widen to fill it.
    const share = ((box.width * height) / box.height + GAP) / count - GAP;
    const width = upright ? PLAQUE.width : Math.min(Math.max(PLAQUE.width, share), 1.6 * PLAQUE.width);
    const step = (upright ? height : width) + GAP;
    const scale = Math.min(
      box.width / (upright ? width : count * step - GAP),
      box.height / (upright ? count * step - GAP : height),
    );
    this.scale.set(scale);
    this.position.set(box.x + box.width / 2, box.y + box.height / 2);
    for (const [rank, { name, slot, plate, title }] of this.tiers.entries()) {
      // Arabic has no capitals to fill the band.
      title.resize(this.stage.player.rightToLeft() ? 33 : 27);
      title.text = jackpotName(this.stage.player, name);
      const offset = (rank - (count - 1) / 2) * step;
      const color = tierColor(this.stage, name) ?? accent;
      const shape = [-width / 2, -height / 2, width, height, 20] as const;
      slot.position.set(upright ? 0 : offset, upright ? offset : 0);
      plate.clear();
      plate.roundRect(...shape).fill(background);
      plate.stroke({ color: outline, width: 9 });
      plate.roundRect(...shape).fill({ color, alpha: 0.2 });
      plate.stroke({ color, width: 4 });
      plate.roundRect(6 - width / 2, 6 - height / 2, width - 12, 30, 14).fill({ color, alpha: 0.7 });
    }
  }
}
