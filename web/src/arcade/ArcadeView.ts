import { Container, type Graphics, Text, type TextStyleOptions, type Texture } from "pixi.js";
import type { Point } from "../core/animation/bezier";
import type { Box, Size } from "../core/Layout";
import { Particles } from "../core/Particles";
import { Scene } from "../core/SceneManager";
import { ZLayers } from "../core/ZLayers";
import { h } from "../ui/dom";
import type { GameTypes, Update, ViewContext } from "./contract";

const FONT = ["system-ui", "Segoe UI", "Roboto", "Noto Sans", "Noto Sans Arabic", "sans-serif"];
const CONTROLS = "button, a, input, select, textarea, summary";

/** Draws one run. It has a canvas layer and a DOM layer, which share their design units and are fitted to the screen. */
export abstract class ArcadeView<T extends GameTypes = GameTypes> extends Scene {
  readonly id = "ArcadeView";
  /** The canvas layer. Its origin is the design box's top left. */
  protected readonly board = this.addChild(new Container({ sortableChildren: true }));
  /** The DOM layer, over the design box, for real buttons and text. Only its controls take pointer events. */
  protected readonly overlay = h("div", { class: "arcade-overlay" });
  protected readonly particles: Particles;
  /** What `measure` last gave. */
  protected design: Size = { width: 1, height: 1 };
  /** The whole window in design units, for backdrops. */
  protected bleed: Box = { x: 0, y: 0, width: 1, height: 1 };
  private readonly texts = new Set<Text>();

  constructor(protected readonly context: ViewContext<T>) {
    super(context);
    const { app } = context;
    const density = () => (context.reducedMotion ? 0 : app.quality.current.particles);
    this.particles = new Particles(context, ZLayers.PARTICLES, density).attach(this.board);
    this.listen("RESIZE", () => this.fit());
    this.own(() => this.overlay.remove());
  }

  /** The design box to use in a free area of this many CSS pixels. It is scaled to fit, and centred. */
  protected abstract measure(area: Size): Size;

  /** Places things in `design`. It runs before the first `show`, and after each resize. */
  protected abstract arrange(): void;

  /** Shows an update. If it gives a promise, the next update and the end screen wait for it. */
  abstract show(update: Update<T>): void | Promise<void>;

  /** A subclass that overrides this, to load something, calls it too. */
  override async prepare(): Promise<void> {
    (this.context.app.renderer.canvas.parentElement ?? document.body).append(this.overlay);
    this.fit();
  }

  /** Canvas text that stays sharp at every scale; centred on its position. Add it to the board yourself. */
  protected text(content: string, style: TextStyleOptions = {}): Text {
    const text = new Text({
      text: content,
      anchor: 0.5,
      resolution: this.sharpness,
      style: { fontFamily: FONT, fontWeight: "700", fill: "#ffffff", ...style },
    });
    this.texts.add(text);
    text.once("destroyed", () => this.texts.delete(text));
    return text;
  }

  /** Turns a drawing into a texture for sprites and particles, which lasts as long as the view. It uses the drawing up. */
  protected bake(drawing: Graphics | Container, resolution = 2): Texture {
    const texture = this.context.app.renderer.generateTexture({ target: drawing, resolution, antialias: true });
    drawing.destroy({ children: true });
    this.own(() => texture.destroy(true));
    return texture;
  }

  /** Hears the pointer in design units while input counts. A press on a control of the DOM is not heard. */
  protected onPointer(type: "down" | "move" | "up", listener: (point: Point, event: PointerEvent) => void): void {
    this.onDocument<PointerEvent>(`pointer${type}`, (event) => {
      const onBoard = event.target === this.context.app.renderer.canvas;
      if (type === "down" ? !onBoard || event.button !== 0 : type === "up" && !onBoard) return;
      const { x, y, scale } = this.board;
      listener({ x: (event.clientX - x) / scale.x, y: (event.clientY - y) / scale.y }, event);
    });
  }

  /** Hears keys while input counts. Give true for a key that was used. Enter and Space stay with a focused control. */
  protected onKey(listener: (event: KeyboardEvent) => boolean, type: "down" | "up" = "down"): void {
    this.onDocument<KeyboardEvent>(`key${type}`, (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
      const onControl = event.target instanceof Element && event.target.closest(CONTROLS);
      if (onControl && (event.key === "Enter" || event.key === " ")) return;
      if (listener(event)) event.preventDefault();
    });
  }

  private onDocument<E extends Event>(type: string, listener: (event: E) => void): void {
    const guarded = (event: Event) => this.context.run.isActive && listener(event as E);
    document.addEventListener(type, guarded);
    this.own(() => document.removeEventListener(type, guarded));
  }

  private get sharpness(): number {
    return Math.min(Math.max(this.board.scale.x * this.context.app.renderer.resolution, 0.5), 4);
  }

  private fit(): void {
    if (!this.overlay.isConnected) return;
    const { layout } = this.context.app;
    const area = layout.safeArea;
    const { width, height } = this.measure({ width: area.width, height: area.height });
    const scale = Math.min(area.width / width, area.height / height);
    const x = Math.round(area.x + (area.width - width * scale) / 2);
    const y = Math.round(area.y + (area.height - height * scale) / 2);
    this.design = { width, height };
    this.bleed = { x: -x / scale, y: -y / scale, width: layout.width / scale, height: layout.height / scale };
    this.board.position.set(x, y);
    this.board.scale.set(scale);
    Object.assign(this.overlay.style, {
      width: `${width}px`,
      height: `${height}px`,
      transform: `translate(${x}px, ${y}px) scale(${scale})`,
    });
    for (const text of this.texts) text.resolution = this.sharpness;
    this.arrange();
  }
}
