import { Container, Graphics } from "pixi.js";
import type { PebblesSheet } from "../../generated/pebbles";
import type { Pose } from "./motion";
import { tierOf } from "./types";

export type Alarm = "none" | "near" | "over";

const COLORS: Record<Alarm, number> = { none: 0xcfe6ff, near: 0xffc247, over: 0xff4d5e };

/** The lines drawn on the jar: the aim guide under the stones, and the line and its warning over them. */
export class Marks {
  readonly under = new Graphics();
  readonly over = new Container();
  private readonly line = this.over.addChild(new Graphics());
  private readonly rings = this.over.addChild(new Graphics());
  private readonly unit: number;
  private drawn = { guide: "", alarm: "" };

  constructor(private readonly sheet: PebblesSheet) {
    this.unit = sheet.jar.width / 540;
  }

  /** A dotted path to where the held pebble would land, in gold if that is on its twin. */
  guide(aim?: { x: number; y: number; tier: number; onTwin: boolean }): void {
    const key = aim ? [Math.round(aim.x * 2), Math.round(aim.y), aim.tier, aim.onTwin].join() : "";
    if (key === this.drawn.guide) return;
    this.drawn.guide = key;
    this.under.clear();
    if (!aim) return;
    const { radius } = tierOf(this.sheet, aim.tier);
    const color = aim.onTwin ? 0xffd86b : 0xffffff;
    for (let y = this.sheet.dropHeight - radius - 12 * this.unit; y > aim.y + radius; y -= 18 * this.unit) {
      this.under.circle(aim.x, -y, 2.6 * this.unit).fill({ color, alpha: 0.6 });
    }
    this.under
      .circle(aim.x, -aim.y, radius - this.unit)
      .fill({ color, alpha: aim.onTwin ? 0.22 : 0.07 })
      .stroke({ color, alpha: aim.onTwin ? 1 : 0.5, width: (aim.onTwin ? 4.5 : 2) * this.unit });
  }

  /** Shows the line, and rings each of `culprits` with the share of its time that is left. */
  warn(alarm: Alarm, pulse: number, culprits: readonly Pose[], left: number): void {
    const color = COLORS[alarm];
    if (alarm !== this.drawn.alarm) {
      this.drawn.alarm = alarm;
      this.drawLine(alarm);
    }
    this.line.alpha = alarm === "none" ? 0.55 : 0.7 + 0.3 * pulse;
    this.rings.visible = culprits.length > 0;
    if (this.rings.visible) this.rings.clear();
    for (const { x, y, tier } of culprits) {
      const { radius } = tierOf(this.sheet, tier);
      this.rings.circle(x, -y, radius).fill({ color, alpha: 0.15 + 0.25 * pulse });
      if (left <= 0) continue;
      const [ring, top] = [radius + 5 * this.unit, -Math.PI / 2];
      this.rings.moveTo(x, -y - ring).arc(x, -y, ring, top, top + 2 * Math.PI * left);
      this.rings.stroke({ color, width: 6 * this.unit, cap: "round" });
    }
  }

  private drawLine(alarm: Alarm): void {
    const { width, line } = this.sheet.jar;
    const [color, thickness, dash] = [COLORS[alarm], (alarm === "none" ? 2.5 : 4.5) * this.unit, width / 41];
    this.line.clear();
    if (alarm !== "none") {
      for (const reach of [6, 13, 22])
        this.line.rect(0, -line - reach * this.unit, width, 2 * reach * this.unit).fill({ color, alpha: 0.07 });
    }
    if (alarm === "over") this.line.rect(0, -line - thickness / 2, width, thickness);
    else for (let at = 0; at < 41; at += 2) this.line.rect(at * dash, -line - thickness / 2, dash, thickness);
    this.line.fill(color);
  }
}
