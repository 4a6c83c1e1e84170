import { Container, Graphics } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import { Particles } from "../../core/Particles";
import { ZLayers } from "../../core/ZLayers";
import { SymbolView } from "../reels/SymbolView";
import { Label } from "./Label";
import type { Stage } from "./Stage";
import { StageView } from "./StageView";

export interface BannerText {
  title: string;
  /** The large line, such as an amount. */
  value?: string;
  /** The small line. */
  note?: string;
  /** A symbol to crown the card with. */
  symbol?: string;
}

const WIDTH = 720;
const BORDER = 60;
const TEXT_WIDTH = WIDTH - 2 * BORDER - 20;
const RAYS = 20;
/** A wide, faint star under a narrow, bright one. Widths are shares of the angle between two rays. */
const RAY_LAYERS = [
  { reach: 980, width: 0.36, alpha: 0.16 },
  { reach: 820, width: 0.13, alpha: 0.4 },
];
const CHEAP_RAYS = [{ reach: 760, width: 0.17, alpha: 0.6 }];
/** Beyond the edge of any window. */
const FAR = 8000;

/** A card over the shaded game, for a feature's entrance or a big win. */
export class Banner extends StageView {
  readonly title: Label;
  readonly value: Label;
  readonly note: Label;
  readonly card = new Container();
  private readonly rays = new Graphics({ blendMode: "add" });
  private readonly veil = new Graphics();
  private readonly crest = new Container({ scale: 1.3 });
  private readonly emblem: SymbolView;
  private readonly shower: Particles;
  private readonly panel = this.addPanel();

  constructor(stage: Stage) {
    super(stage, ZLayers.CELEBRATION);
    this.label = "banner";
    this.visible = false;
    this.addChild(this.veil, this.rays);
    this.shower = new Particles(stage, 0, stage.density).attach(this);
    this.addChild(this.card).addChild(this.panel, this.crest);
    this.emblem = this.crest.addChild(new SymbolView(stage.resources));
    this.title = new Label(stage, { size: 66, font: "display", maxWidth: TEXT_WIDTH }).attach(this.card);
    this.value = new Label(stage, { size: 104, maxWidth: TEXT_WIDTH }).attach(this.card);
    this.note = new Label(stage, { size: 32, tone: "plain", maxWidth: TEXT_WIDTH, wrap: true }).attach(this.card);
    this.redraws(() => this.draw());
    this.everyFrame((seconds) => {
      if (!this.visible) return;
      this.rays.rotation += seconds * 0.3;
      this.emblem.update(seconds);
    });
  }

  /** Opens, stays for `seconds`, and closes. */
  async show(text: BannerText, seconds = 1.4): Promise<void> {
    await this.open(text);
    await this.animate(Timeline().wait(seconds));
    await this.close();
  }

  open({ title, value = "", note = "", symbol = "" }: BannerText): Timeline {
    this.crest.visible = symbol !== "";
    this.emblem.show(symbol);
    this.emblem.light(this.stage.player.reducedMotion() ? "glowing" : "moving");
    this.title.text = title;
    this.value.text = value;
    this.note.text = note;
    this.visible = true;
    this.rays.rotation = 0;
    this.card.scale.set(1);
    this.draw();
    if (!this.stage.player.reducedMotion()) this.animate(Animations.build("pop", { target: this.card }));
    this.shower.burst({
      ...this.stage.particle("spark"),
      x: 0,
      y: 0,
      count: 36,
      speed: 1100,
      size: 80,
      additive: true,
    });
    return this.animate(Timeline().to(this, { from: { alpha: 0 }, alpha: 1, dur: 0.22 }));
  }

  async close(): Promise<void> {
    await this.animate(Timeline().to(this, { alpha: 0, dur: 0.22 }));
    this.visible = false;
    this.shower.clear();
    this.emblem.light("no");
  }

  /** Throws coins up from behind the card. */
  fountain(count: number): void {
    const coin = this.stage.particle("coin");
    this.shower.burst({
      ...coin,
      x: 0,
      y: 40,
      area: [360, 0],
      count,
      speed: 1500,
      spread: 1.9,
      gravity: 1700,
      life: 1.9,
      size: 76,
      spin: 3,
    });
  }

  private draw(): void {
    const { resources, uiScale, player } = this.stage;
    this.scale.set(uiScale);
    const lines = [
      { label: this.title, height: 88 },
      { label: this.value, height: 116 },
      { label: this.note, height: this.note.text ? this.note.height + 10 : 0 },
    ].filter(({ label }) => label.text !== "");
    const total = lines.reduce((sum, { height }) => sum + height, 0);
    let top = -total / 2;
    for (const { label, height } of lines) {
      label.y = top + height / 2;
      top += height;
    }
    this.fitPanel(this.panel, "banner", {
      x: -WIDTH / 2,
      y: -total / 2 - BORDER,
      width: WIDTH,
      height: total + 2 * BORDER,
    });

    this.emblem.refresh();
    this.crest.y = -total / 2 - BORDER - 34;
    this.card.y = this.crest.visible ? 44 : 0;

    const { background, accent } = resources.theme.colors;
    this.veil
      .clear()
      .rect(-FAR, -FAR, 2 * FAR, 2 * FAR)
      .fill({ color: background, alpha: 0.7 });
    this.rays.visible = !player.reducedMotion() && !player.highContrast();
    this.rays.clear();
    const at = (turn: number, radius: number) =>
      [Math.cos, Math.sin].map((part) => part((turn / RAYS) * 2 * Math.PI) * radius);
    for (const { reach, width, alpha } of this.stage.app.backend === "canvas" ? CHEAP_RAYS : RAY_LAYERS) {
      for (let ray = 0; ray < RAYS; ray++) {
        const tip = ray % 2 ? reach * 0.72 : reach;
        this.rays.poly([0, 0, ...at(ray - width, tip * 0.4), ...at(ray, tip), ...at(ray + width, tip * 0.4)]);
      }
      this.rays.fill({ color: accent, alpha });
    }
  }
}
