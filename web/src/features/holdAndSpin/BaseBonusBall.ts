import { Graphics } from "pixi.js";
import type { Cell } from "../../generated/slot";
import { jackpotName } from "../../sheet/prize";
import { CELL } from "../../slot/Grid";
import { Label } from "../../slot/kit/Label";
import type { Stage } from "../../slot/kit/Stage";
import { StageView } from "../../slot/kit/StageView";
import { SymbolView } from "../../slot/reels/SymbolView";
import { tierColor } from "../bonus/prizeLooks";

/** A symbol on a cell, with a prize written on it: an amount, or the name of a jackpot in its colour. */
export class BaseBonusBall extends StageView {
  constructor(stage: Stage, symbol: string, cell: Cell, amount: number, jackpot?: string) {
    super(stage);
    this.label = "ball";
    const face = this.addChild(new SymbolView(stage.resources));
    const plate = this.addChild(new Graphics());
    const prize = new Label(stage, { size: 40, tone: jackpot ? "gold" : "plain", maxWidth: CELL - 30 }).attach(this);
    prize.y = 44;
    face.show(symbol);
    this.redraws(() => {
      face.light("glowing");
      prize.text = jackpot ? jackpotName(stage.player, jackpot) : stage.player.money(amount);
      const width = prize.width + 18;
      plate
        .clear()
        .roundRect(-width / 2, prize.y - 25, width, 50, 25)
        .fill(stage.resources.theme.colors.background);
      if (jackpot) plate.stroke({ color: tierColor(stage, jackpot), width: 5 });
      face.fit(stage.grid.rowHeight(cell[0]));
      this.position = stage.grid.centre(cell);
    });
  }
}
