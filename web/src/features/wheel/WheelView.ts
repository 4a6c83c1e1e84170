import { Container, Graphics } from "pixi.js";
import { Timeline } from "../../core/animation/Timeline";
import { ZLayers } from "../../core/ZLayers";
import { Label } from "../../slot/kit/Label";
import type { Stage } from "../../slot/kit/Stage";
import { StageView } from "../../slot/kit/StageView";

const RADIUS = 270;
const TURN = Math.PI * 2;
const UP = -TURN / 4;

export class WheelView extends StageView {
  constructor(stage: Stage) {
    super(stage, ZLayers.SHADE);
    this.label = "wheel";
    this.redraws(() => this.scale.set(stage.uiScale));
  }

  /** Turns until the segment `index` is under the pointer. It stops in the middle of it, so there is no near miss. */
  async spin(amounts: readonly number[], index: number): Promise<void> {
    const { stage } = this;
    const { lines, accent, surface, outline } = stage.resources.theme.colors;
    const arc = TURN / amounts.length;
    this.addChild(new Graphics().circle(0, 0, 8000).fill({ color: 0x000000, alpha: 0.62 }));
    const disc = this.addChild(new Container());
    const paint = disc.addChild(new Graphics());
    for (const [at, amount] of amounts.entries()) {
      const middle = UP + at * arc;
      paint
        .moveTo(0, 0)
        .arc(0, 0, RADIUS, middle - arc / 2, middle + arc / 2)
        .closePath();
      paint
        .fill(at % 2 ? surface : (lines[(at / 2) % lines.length] ?? accent))
        .stroke({ color: accent, width: 3, join: "round" });
      const prize = new Label(stage, { size: Math.min(44, arc * 130), maxWidth: RADIUS * 0.6 }).attach(disc);
      prize.text = stage.player.money(amount);
      prize.position.set(Math.cos(middle) * RADIUS * 0.62, Math.sin(middle) * RADIUS * 0.62);
      prize.rotation = middle;
    }
    paint.circle(0, 0, RADIUS).stroke({ color: accent, width: 14 }).circle(0, 0, 36).fill(accent);
    const tip = [-24, -RADIUS - 24, 24, -RADIUS - 24, 0, -RADIUS + 30];
    this.addChild(new Graphics().poly(tip).fill("#ffffff").stroke({ color: outline, width: 5, join: "round" }));

    const calm = stage.player.reducedMotion();
    const end = (calm ? 0 : 4 * TURN) - index * arc;
    let passed = 0;
    const turn = (share: number) => {
      disc.rotation = end * share;
      const segment = Math.round(disc.rotation / arc);
      if (segment !== passed) stage.cue("count_tick");
      passed = segment;
    };
    await this.animate(
      Timeline()
        .to(this, { from: { alpha: 0 }, alpha: 1 })
        .run(turn, { dur: calm ? 0 : 3.2, ease: [0.25, 0, 0.1, 1] })
        .call(() => stage.cue("feature_trigger"))
        .wait(1.2),
    );
  }

  async close(): Promise<void> {
    await this.animate(Timeline().to(this, { alpha: 0 }));
    for (const child of this.removeChildren()) child.destroy({ children: true, context: true });
  }
}
