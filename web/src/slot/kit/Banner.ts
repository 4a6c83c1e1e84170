import { Color, Container, Graphics } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import { Particles } from "../../core/Particles";
import { ZLayers } from "../../core/ZLayers";
import { Crest } from "./Crest";
import { Label } from "./Label";
import type { Stage } from "./Stage";
import { StageView } from "./StageView";
import { type Shading, Veil } from "./Veil";
import type { Words } from "./Words";

export interface BannerText {
  title: Words;
  /** The large line, such as an amount. */
  value?: Words;
  /** The small line. */
  note?: Words;
  /** A symbol to crown the card with. */
  symbol?: string;
  /** For the greatest wins: the richest symbols over a huge title, and only the value on the card. */
  grand?: boolean;
}

const WIDTH = 720;
const BORDER = 60;
const TEXT_WIDTH = WIDTH - 2 * BORDER - 20;
/** From the middle to just above the tallest crest. */
const HEADROOM = 360;
const RAYS = 16;
/** Beyond the edge of any window. */
const FAR = 4000;
/** The rays turn under it, and so fade outwards at no cost. */
const SHADING: Shading = [
  [0, "action", 0.97],
  [270, "action", 0.84],
  [560, "surface", 0.76],
  [900, "background", 0.93],
];

/** A card over the shaded game, for a feature's entrance or a big win. */
export class Banner extends StageView {
  /** @internal */
  readonly title: Label;
  /** @internal */
  readonly value: Label;
  /** @internal */
  readonly note: Label;
  /** @internal */
  readonly card = new Container();
  private readonly rays = this.addChild(new Graphics());
  private readonly veil = this.addChild(new Veil(this.stage, SHADING));
  private readonly crest = new Crest(this.stage);
  private readonly shower: Particles;
  private readonly panel = this.addPanel(this.card);
  private text: BannerText = { title: "" };
  private rank = 0;
  private opening?: Timeline;
  private hidesGame = false;

  /** @internal */
  constructor(stage: Stage) {
    super(stage, ZLayers.CELEBRATION);
    this.label = "banner";
    this.visible = false;
    this.shower = new Particles(stage, 0, stage.density).attach(this);
    this.addChild(this.card).addChild(this.crest);
    this.title = new Label(stage, { size: 66, font: "display", maxWidth: TEXT_WIDTH }).attach(this.card);
    this.value = new Label(stage, { size: 104, maxWidth: TEXT_WIDTH }).willCount().attach(this.card);
    this.note = new Label(stage, { size: 34, tone: "plain", maxWidth: TEXT_WIDTH, wrap: true }).attach(this.card);
    this.redraws(() => {
      this.draw();
      this.hideGame(this.hidesGame);
    });
    this.own(() => this.hideGame(false));
    this.everyFrame((seconds) => {
      if (this.visible && !stage.player.reducedMotion()) this.rays.rotation += seconds * 0.22;
    });
  }

  /** Opens, stays for `seconds`, and closes. */
  async show(text: BannerText, seconds = 1.4): Promise<void> {
    await this.open(text);
    await this.animate(Timeline().wait(seconds));
    await this.close();
  }

  open(text: BannerText): Timeline {
    const { title, value = "", note = "", symbol, grand } = text;
    this.text = text;
    this.rank = 0;
    this.opening?.stop();
    this.hideGame(false);
    this.crest.show(grand ? this.crest.richest.slice(0, 3) : symbol ? [symbol] : []);
    this.title.resize(grand ? 128 : 66, grand ? WIDTH : TEXT_WIDTH);
    this.title.text = title;
    this.value.text = value;
    this.note.text = note;
    this.visible = true;
    this.rays.rotation = 0;
    this.card.scale.set(1);
    this.draw();
    if (!this.stage.player.reducedMotion()) this.animate(Animations.build("pop", { target: this.card }));
    const spark = this.stage.particle("spark");
    this.shower.burst({ ...spark, x: 0, y: 0, count: 36, speed: 1100, size: 80, additive: true });
    const fade = Timeline().to(this, { from: { alpha: 0 }, alpha: 1, dur: 0.22 });
    this.opening = this.animate(fade.call(() => this.hideGame(grand === true)));
    return this.opening;
  }

  /** Takes a grand banner up a step, to a new title: first more symbols join, then the rays take on colours. @internal */
  escalate(title: Words): void {
    this.rank++;
    this.title.text = title;
    this.crest.show(this.crest.richest.slice(0, 5));
    this.draw();
  }

  async close(): Promise<void> {
    this.opening?.stop();
    this.hideGame(false);
    await this.animate(Timeline().to(this, { alpha: 0, dur: 0.22 }));
    this.visible = false;
    this.shower.clear();
    this.crest.show([]);
  }

  /** Throws coins up from behind the card. */
  fountain(count: number): void {
    this.shower.burst({
      ...this.stage.particle("coin"),
      ...{ x: 0, y: 120, area: [420, 0], count, size: 84, spin: 3 },
      ...{ speed: 1600, spread: 1.9, gravity: 1700, life: 1.9 },
    });
  }

  /** So little of the game shows through a grand banner that it need not move. */
  private hideGame(hides: boolean): void {
    if (hides || this.hidesGame) this.stage.app.freezeUnder(hides ? this : undefined);
    this.hidesGame = hides;
  }

  private draw(): void {
    const { uiScale, board } = this.stage;
    this.scale.set(Math.min(uiScale, board.y / board.scale.y / HEADROOM));
    if (this.text.grand) this.arrangeGrand();
    else this.arrangeCard();
    if (!this.visible) return;
    this.veil.draw();
    this.drawRays();
  }

  private arrangeGrand(): void {
    this.crest.scale.set(1.65);
    this.crest.y = -215;
    // Arabic reaches far below its line.
    this.title.y = this.stage.player.rightToLeft() ? -56 : -38;
    this.value.y = 142;
    this.note.y = 280;
    this.card.y = 0;
    this.fitPanel(this.panel, "banner", { x: -WIDTH / 2 + 10, y: 37, width: WIDTH - 20, height: 210 });
  }

  private arrangeCard(): void {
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
    const height = total + 2 * BORDER;
    this.fitPanel(this.panel, "banner", { x: -WIDTH / 2, y: -height / 2, width: WIDTH, height });
    this.crest.scale.set(1.45);
    this.crest.y = -height / 2 - 46;
    this.card.y = this.text.symbol ? 54 : 0;
  }

  private drawRays(): void {
    const { resources, player } = this.stage;
    const { win, action, lines } = resources.theme.colors;
    // Tinged with the glow's colour: a pale ray would turn grey as it fades.
    const glow = new Color(action).toRgbArray();
    const light = new Color(win)
      .toRgbArray()
      .map((part, channel) => Math.min(1, 0.6 * part + 0.7 * (glow[channel] ?? 0)));
    const at = (turn: number) => [Math.cos, Math.sin].map((part) => part((turn / RAYS) * 2 * Math.PI) * FAR);
    this.rays.visible = !player.highContrast();
    this.rays.clear();
    for (let ray = 0; ray < RAYS; ray++) {
      const color = this.rank > 1 ? (lines[ray % lines.length] ?? light) : light;
      this.rays.poly([0, 0, ...at(ray), ...at(ray + 0.42)]).fill(color);
    }
  }
}
