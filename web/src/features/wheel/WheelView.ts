import { Container, Graphics } from "pixi.js";
import { Timeline } from "../../core/animation/Timeline";
import type { Size } from "../../core/Layout";
import type { Prize } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { prizeText } from "../../sheet/prize";
import { Label } from "../../slot/kit/Label";
import { Overlay } from "../../slot/kit/Overlay";
import { Prop } from "../../slot/kit/Prop";
import type { Stage } from "../../slot/kit/Stage";
import type { BonusView } from "../bonus/BonusController";
import { tierColor, wordsOf } from "../bonus/prizeLooks";
import { customData, type RoundCtx, type RoundEvent } from "../Feature";
import { readWheel } from "./WheelState";

interface Wheel {
  segments: readonly Prize[];
  disc: Container;
  face: Graphics;
  /** Over every segment but the one under the pointer. */
  shade: Graphics;
  rim: Graphics;
  bulbs: Graphics[];
  pointer: Prop;
}

const RADIUS = 280;
const RIM = 34;
const BULBS = 24;
const TURN = Math.PI * 2;
const UP = -TURN / 4;

const polar = (angle: number, radius: number) => [Math.cos(angle) * radius, Math.sin(angle) * radius] as const;

function wedge(ink: Graphics, from: number, to: number): Graphics {
  return ink.moveTo(0, 0).arc(0, 0, RADIUS, from, to).closePath();
}

export class WheelView extends Overlay implements BonusView {
  private wheel?: Wheel;

  constructor(stage: Stage) {
    super(stage, "wheel");
    this.everyFrame(() => {
      if (!this.wheel || stage.player.reducedMotion()) return;
      for (const [set, bulbs] of this.wheel.bulbs.entries()) {
        bulbs.alpha = 0.65 + 0.35 * Math.sin(stage.app.clock.time * 6 + set * Math.PI);
      }
    });
  }

  open(ctx: RoundCtx): Timeline {
    const { stage, content } = this;
    const custom = customData(ctx, "wheel");
    const segments: readonly Prize[] =
      custom === undefined
        ? (featureOf(stage.sheet, "wheel")?.segments ?? [])
        : readWheel(custom).segments.map((credits) => ({ credits }));
    const arc = TURN / segments.length;
    const disc = content.addChild(new Container({ label: "disc" }));
    const face = disc.addChild(new Graphics());
    for (const [at, prize] of segments.entries()) {
      const text = () => prizeText(prize, wordsOf(stage, ctx));
      const size = text().length > 9 ? Math.min(30, arc * 62) : Math.min(48, arc * 125);
      const caption = new Label(stage, { size, maxWidth: RADIUS * 0.57, wrap: true }).attach(disc);
      Object.assign(caption, { text, rotation: UP + at * arc, label: "segment" });
      caption.position.set(...polar(caption.rotation, RADIUS * 0.58));
    }
    const layer = () => content.addChild(new Graphics());
    const [shade, rim, ...bulbs] = [layer(), layer(), layer(), layer()];
    shade.alpha = 0;
    new Prop(stage, "wheel", 640).attach(content);
    new Prop(stage, "hub", 130).attach(content);
    const pointer = new Prop(stage, "pointer", 110).attach(content);
    pointer.pivot.y = -20;
    pointer.y = -RADIUS - RIM + 4;
    this.wheel = { segments, disc, face, shade, rim, bulbs, pointer };
    return this.appear(() => stage.player.t("feature.wheel.title"));
  }

  show(event: RoundEvent, ctx: RoundCtx): Timeline | undefined {
    const custom = customData(ctx, "wheel");
    if (custom !== undefined) return this.spin(readWheel(custom).index, ctx);
    return event.type === "wheelSpun" ? this.spin(event.segment, ctx) : undefined;
  }

  override close(): Promise<void> {
    this.wheel = undefined;
    return super.close();
  }

  protected arrange(): Size {
    // The pointer stands above the rim.
    const size = { width: 2 * (RADIUS + RIM), height: 2 * (RADIUS + RIM) + 80 };
    if (!this.wheel) return size;
    const { segments, face, shade, rim, bulbs } = this.wheel;
    const { lines, accent, surface, outline, background, win } = this.stage.resources.theme.colors;
    const arc = TURN / segments.length;
    for (const ink of [face, shade, rim, ...bulbs]) ink.clear();
    for (const [at, { jackpot }] of segments.entries()) {
      const tier = tierColor(this.stage, jackpot);
      const span = [UP + (at - 0.5) * arc, UP + (at + 0.5) * arc] as const;
      wedge(face, ...span).fill(surface);
      const color = tier ?? lines[(at + 1) % lines.length] ?? accent;
      wedge(face, ...span).fill({ color, alpha: tier ? 1 : at % 2 ? 0.2 : 0.7 });
      face.stroke({ color: accent, width: 3, join: "round" });
    }
    wedge(shade, UP + arc / 2, UP + TURN - arc / 2).fill({ color: background, alpha: 0.7 });
    wedge(shade, UP - arc / 2, UP + arc / 2).stroke({ color: "#ffffff", width: 8, join: "round" });
    // A theme's own rim takes the place of this one.
    if (this.stage.resources.theme.props?.wheel) return size;
    rim.circle(0, 0, RADIUS - 8).stroke({ color: 0, alpha: 0.25, width: 18 });
    for (const [color, width] of [
      [outline, RIM + 8],
      [accent, RIM],
      [surface, RIM - 12],
    ] as const) {
      rim.circle(0, 0, RADIUS + RIM / 2 - 4).stroke({ color, width });
    }
    for (const [set, ink] of bulbs.entries()) {
      for (let bulb = set; bulb < BULBS; bulb += 2)
        ink.circle(...polar((bulb / BULBS) * TURN, RADIUS + RIM / 2 - 4), 7);
      ink.fill("#ffffff").stroke({ color: win, alpha: 0.55, width: 8 });
    }
    return size;
  }

  /** Turns until the segment `index` is under the pointer. It stops in the middle of it, so there is no near miss. */
  private spin(index: number, ctx: RoundCtx): Timeline | undefined {
    const { stage, wheel } = this;
    const prize = wheel?.segments[index];
    if (!wheel || !prize) return undefined;
    const { disc, pointer, shade, segments } = wheel;
    const arc = TURN / segments.length;
    const calm = stage.player.reducedMotion();
    const end = (calm ? 0 : 4 * TURN) - index * arc;
    let passed = 0;
    const turn = (share: number) => {
      disc.rotation = end * share;
      const segment = Math.round(disc.rotation / arc);
      // The pointer is pushed aside as each edge passes it.
      pointer.rotation = calm ? 0 : -0.45 * Math.max(0, 1 - (disc.rotation / arc - segment + 0.5) * 4);
      if (segment !== passed) stage.cue("wheel_tick");
      passed = segment;
    };
    const stop = () => {
      const text = () => prizeText(prize, wordsOf(stage, ctx));
      this.setStatus(text);
      stage.say(text());
      if (!ctx.celebrate) return;
      stage.cue("prize");
      stage.sparks(this.onBoard({ x: 0, y: -RADIUS * 0.63 }), 26);
    };
    return this.animate(
      Timeline()
        .run(turn, { dur: calm ? 0 : 3.6, ease: [0.25, 0, 0.1, 1] })
        .call(stop)
        .to(shade, { alpha: 1 })
        .wait(0.9),
    );
  }
}
