import { Color, FillGradient, Text } from "pixi.js";
import { Timeline } from "../../core/animation/Timeline";
import { Digits } from "./Digits";
import type { Stage } from "./Stage";
import { StageView } from "./StageView";
import { type Words, worded } from "./Words";

export interface LabelOpts {
  /** The font's size, in board units. */
  size: number;
  font?: "display" | "body";
  /** `gold` shades from white through the theme's `win` colour; `plain` is its `text` colour. */
  tone?: "gold" | "plain";
  /** Longer text shrinks to fit. */
  maxWidth?: number;
  /** Breaks lines at `maxWidth` first. */
  wrap?: boolean;
}

const TICKS_A_SECOND = 14;
const EVERY_DIGIT = 1_234_567_890_000_000;
const TOKENS = ["text", "muted", "accent", "win", "danger"] as const;
const TAGS = new RegExp(`</?(${TOKENS.join("|")})>`, "g");

/** Centred, outlined text in the theme's type. A part of it can take one of the theme's colours: `<win>5.00</win>`. */
export class Label extends StageView {
  private readonly glyphs = this.addChild(new Text({ anchor: 0.5 }));
  private gradient?: { colors: string; fill: FillGradient };
  private digits?: Digits;
  private words: Words = "";
  private content = "";

  constructor(
    stage: Stage,
    private opts: LabelOpts,
    zIndex = 0,
  ) {
    super(stage, zIndex);
    this.listen("STAGE/REWORD", () => {
      this.text = this.words;
    });
    this.redraws(() => this.restyle());
    this.own(() => this.gradient?.fill.destroy());
  }

  get text(): string {
    return this.content;
  }

  set text(words: Words) {
    this.words = words;
    const content = worded(words);
    if (content === this.content) return;
    this.content = content;
    this.write();
  }

  resize(size: number, maxWidth = this.opts.maxWidth): void {
    if (size === this.opts.size && maxWidth === this.opts.maxWidth) return;
    this.opts = { ...this.opts, size, maxWidth };
    this.restyle();
  }

  /** Counts up to an amount of money, and ends on exactly that amount. `onTick` hears a few of the figures a second. */
  countTo(amount: number, dur: number, onTick?: (shown: number) => void): Timeline {
    const ticks = Math.ceil(dur * TICKS_A_SECOND);
    const total = () => this.stage.player.money(amount);
    let lastTick = -1;
    const draw = (share: number) => {
      // Whole hundredths on the way, so that the number of decimals does not jump.
      const shown = share < 1 ? Math.floor((amount * share) / 10_000) * 10_000 : amount;
      if (this.words !== total) this.text = total;
      if (share < 1) this.showCount(shown);
      else this.write();
      if (Math.floor(share * ticks) === lastTick) return;
      lastTick = Math.floor(share * ticks);
      onTick?.(shown);
    };
    return Timeline().run(draw, { dur, ease: "linear" });
  }

  /** Says that it will count, so that Canvas2D draws its digits ahead. @internal */
  willCount(): this {
    if (this.stage.app.backend !== "canvas") return this;
    this.redraws(() => {
      const figure = this.figureOf(EVERY_DIGIT);
      // Few figures repeat a digit more than this. A view that is added during a count has the scene listed anew.
      const thrice = [...new Set(figure.match(/\p{Nd}/gu))].join("").repeat(3);
      for (const glyph of [figure, thrice].flatMap((text) => this.counter.glyphsOf(text)))
        this.stage.app.prepare(glyph);
    });
    return this;
  }

  /** Says that it will show this plain text, so that Canvas2D draws it ahead. @internal */
  willShow(content: string): void {
    this.stage.app.prepare(this.glyphs, this.directed(content));
  }

  /** The canvas has no direction of its own, so a right-to-left embedding gives it one. */
  private directed(text: string): string {
    return this.stage.player.rightToLeft() ? `\u202b${text}\u202c` : text;
  }

  private get counter(): Digits {
    this.digits ??= this.addChild(Object.assign(new Digits(this.glyphs), { visible: false }));
    return this.digits;
  }

  private figureOf(amount: number): string {
    const { player } = this.stage;
    const figure = player.money(amount);
    // A number runs left to right in every script; the currency beside it may not.
    return player.rightToLeft() ? (/\p{Nd}(.*\p{Nd})?/u.exec(figure)?.[0] ?? "") : figure;
  }

  private showCount(amount: number): void {
    const { counter } = this;
    const width = counter.write(this.figureOf(amount));
    counter.scale.set(Math.min(1, (this.opts.maxWidth ?? width) / width));
    counter.visible = true;
    this.glyphs.visible = false;
  }

  private write(): void {
    if (this.digits) this.digits.visible = false;
    this.glyphs.visible = this.content !== "";
    const { player, resources } = this.stage;
    const bare = this.content.replace(TAGS, "");
    // Pixi lays coloured parts out from the left, whatever their script.
    const isColored = bare !== this.content && !player.rightToLeft() && !player.highContrast();
    const { style } = this.glyphs;
    if (isColored)
      style.tagStyles = Object.fromEntries(TOKENS.map((name) => [name, { fill: resources.theme.colors[name] }]));
    else if (style.tagStyles) style.tagStyles = undefined;
    this.glyphs.text = isColored ? this.content : this.directed(bare);
    if (this.content) this.stage.app.prepare(this.glyphs);
    const { maxWidth } = this.opts;
    if (maxWidth && this.content) this.glyphs.scale.set(Math.min(1, maxWidth / this.glyphs.bounds.width));
  }

  private restyle(): void {
    const { size, font = "body", tone = "gold", maxWidth, wrap = false } = this.opts;
    const { resources, board, app, player, uiScale } = this.stage;
    const { colors, fonts } = resources.theme;
    const stark = player.highContrast();
    Object.assign(this.glyphs.style, {
      fontFamily: fonts[font],
      fontSize: size,
      align: "center",
      wordWrap: wrap,
      wordWrapWidth: maxWidth ?? 0,
      // Flourishes and Arabic reach beyond the measured box.
      padding: Math.ceil(size / 4),
      fill: stark ? "#ffffff" : tone === "gold" ? this.gold(colors.win) : colors.text,
      stroke: { color: stark ? "#000000" : colors.outline, width: size / 5.5, join: "round" },
    });
    this.glyphs.resolution = Math.min(Math.max(board.scale.x * uiScale * app.renderer.resolution, 0.5), 3);
    this.write();
  }

  private gold(color: string): FillGradient {
    if (this.gradient?.colors === color) return this.gradient.fill;
    this.gradient?.fill.destroy();
    const deep = new Color(color).multiply([1, 0.72, 0.45]).toHex();
    const colorStops = [
      { offset: 0.2, color: "#ffffff" },
      { offset: 0.5, color },
      { offset: 0.85, color: deep },
    ];
    this.gradient = { colors: color, fill: new FillGradient({ type: "linear", colorStops }) };
    return this.gradient.fill;
  }
}
