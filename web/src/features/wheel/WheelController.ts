import { BonusController } from "../bonus/BonusController";
import { customData, type RoundCtx } from "../Feature";
import type { WheelView } from "./WheelView";

/** The prize wheel of a game file, or that of a studio's own rule, which is one custom event. */
export class WheelController extends BonusController {
  constructor(view: WheelView) {
    super("wheel", "WHEEL", view);
  }

  override canEnter(ctx: RoundCtx): boolean {
    return super.canEnter(ctx) || customData(ctx, this.id) !== undefined;
  }

  override isOver(ctx: RoundCtx): boolean {
    return super.isOver(ctx) || customData(ctx, this.id) !== undefined;
  }
}
