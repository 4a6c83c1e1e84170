import { announce, customData, type Feature, type RoundCtx } from "../Feature";
import { readWheel } from "./WheelState";
import type { WheelView } from "./WheelView";

/** A wheel of fortune, for a studio's rule that sends the custom event `wheel`. */
export class WheelController implements Feature {
  readonly id = "wheel";

  constructor(private readonly view: WheelView) {}

  canEnter(ctx: RoundCtx): boolean {
    return customData(ctx, this.id) !== undefined;
  }

  async enter(ctx: RoundCtx): Promise<void> {
    const { segments, index } = readWheel(customData(ctx, this.id));
    announce(ctx, "WHEEL");
    await this.view.spin(segments.map(ctx.money), index);
  }

  exit(): Promise<void> {
    return this.view.close();
  }
}
