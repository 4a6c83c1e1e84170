import { CanvasRenderer, Container, type Renderer, type Text } from "pixi.js";
import type { Host } from "./AbstractDrawable";
import { Clock, cappedDelta } from "./Clock";
import { letterAhead, letterSoon } from "./canvas/lettering";
import { Painter } from "./canvas/Painter";
import type { Sighting } from "./canvas/Shelf";
import { copyAhead } from "./canvas/scaledCopies";
import { deviceProfile, pageKeys, safeAreaInsets } from "./device";
import { type EngineConfig, type ResolvedConfig, resolveConfig } from "./EngineConfig";
import { EventBus } from "./EventBus";
import { NO_INSETS } from "./insets";
import { Layout } from "./Layout";
import { Quality } from "./Quality";
import { ResourceManager } from "./ResourceManager";
import { type Backend, createRenderer, tidySeldom } from "./renderer";
import { serverUrl } from "./serverUrl";

/** How early a frame may come and still be drawn: displays do not keep exact time. */
const FRAME_SLACK_MS = 6;

/** The canvas, its size and its frames. It knows nothing of any one kind of game. A page has one. */
export class Application implements Host {
  readonly bus = EventBus.shared;
  readonly clock = Clock.shared;
  /** The root of everything drawn, in CSS pixels. */
  readonly stage = new Container({ sortableChildren: true });
  readonly resources: ResourceManager;
  /** @internal */
  readonly quality: Quality;
  layout: Layout;
  /** Hears the script time of each frame, in milliseconds. @internal */
  onFrame?: (scriptMs: number) => void;

  private readonly painter?: Painter;
  private hud = NO_INSETS;
  private frameRequest = 0;
  private lastFrameMs = 0;
  private readonly cleanups: (() => void)[] = [];

  /** Starts drawing into `parent`: by default the element `#stage`, or else the body. */
  static async boot(config: EngineConfig = {}, parent?: HTMLElement): Promise<Application> {
    const resolved = resolveConfig(config);
    const game = resolved.game || decodeURIComponent(location.pathname.split("/").filter(Boolean).at(-1) ?? "");
    const { theme, trustedKeys } = resolved.assets;
    const assets = {
      ...resolved.assets,
      theme: theme || serverUrl(`/themes/${encodeURIComponent(game)}/manifest.json`),
      trustedKeys: trustedKeys.length > 0 ? trustedKeys : pageKeys(),
    };
    const renderer = await createRenderer(resolved.renderer);
    return new Application({ ...resolved, game, assets }, renderer, parent ?? document.getElementById("stage"));
  }

  private constructor(
    readonly config: ResolvedConfig,
    readonly renderer: Renderer,
    parent: HTMLElement | null,
  ) {
    if (renderer instanceof CanvasRenderer && Painter.isSupported) this.painter = new Painter(renderer, this.stage);
    this.quality = new Quality(config.renderer.adaptive);
    this.resources = new ResourceManager(this.bus, { ...config.assets, game: config.game }, deviceProfile());
    this.layout = new Layout({ width: innerWidth, height: innerHeight }, config);

    const { canvas } = renderer;
    Object.assign(canvas.style, { position: "fixed", inset: "0", width: "100%", height: "100%" });
    // The HUD announces every result in words.
    canvas.setAttribute("aria-hidden", "true");
    canvas.dataset.backend = this.backend;
    (parent ?? document.body).prepend(canvas);

    this.own(tidySeldom(renderer));
    const resize = () => this.resize();
    addEventListener("resize", resize);
    this.own(() => removeEventListener("resize", resize));
    this.own(
      this.bus.on("UI/HUD_INSETS", ({ payload }) => {
        this.hud = payload;
        this.resize();
      }),
    );
    this.resize();
    this.start();
  }

  get backend(): Backend {
    return this.renderer.name === "canvas" ? "canvas" : "webgl2";
  }

  /** Draws a frame on every refresh of the display, up to the quality level's limit. */
  start(): void {
    this.stop();
    this.lastFrameMs = performance.now();
    this.frameRequest = requestAnimationFrame(this.frame);
  }

  /** Stops time. `clock.advance` and `render` then step through it by hand. */
  stop(): void {
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = 0;
  }

  get running(): boolean {
    return this.frameRequest !== 0;
  }

  render(): void {
    if (this.painter) this.painter.paint();
    else this.renderer.render(this.stage);
  }

  /** Draws a text, or the `words` that it will have, in idle time: the frame that first shows it then need not. @internal */
  prepare(text: Text, words?: string): void {
    if (!this.painter) return;
    const zoom = () => this.renderer.resolution;
    if (words === undefined) letterSoon(text, zoom);
    else letterAhead(text, words, zoom);
  }

  /** Says at what sizes, in the canvas's pixels, textures will be drawn, so that Canvas2D scales them ahead. @internal */
  expectSprites(sightings: readonly Sighting[]): void {
    if (this.painter) copyAhead(sightings);
  }

  /** On Canvas2D, stops drawing what lies under a view and shows it as it last was. None draws all again. @internal */
  freezeUnder(view?: Container): void {
    this.painter?.freeze(view);
  }

  /** Says that a view fills the window and is opaque, so that Canvas2D need not draw what is under it. @internal */
  coverWith(view: Container): void {
    this.painter?.cover(view);
  }

  /** @internal */
  resize(): void {
    this.layout = new Layout({ width: innerWidth, height: innerHeight }, this.config, safeAreaInsets(), this.hud);
    const { width, height } = this.layout;
    this.renderer.resize(width, height, Math.min(devicePixelRatio, this.quality.current.maxResolution));
    this.bus.emit({ type: "RESIZE", payload: { width, height } });
    // Resizing blanks the canvas, and the next frame may be some way off.
    this.render();
  }

  /** Runs `cleanup` when the application is destroyed. @internal */
  own(cleanup: () => void): void {
    this.cleanups.push(cleanup);
  }

  destroy(): void {
    this.stop();
    for (const cleanup of this.cleanups.splice(0).reverse()) cleanup();
    this.stage.destroy({ children: true });
    this.resources.destroy();
    this.renderer.destroy({ removeView: true });
  }

  private readonly frame = (nowMs: number): void => {
    this.frameRequest = requestAnimationFrame(this.frame);
    const gapMs = nowMs - this.lastFrameMs;
    if (gapMs < 1000 / this.quality.current.maxFps - FRAME_SLACK_MS) return;

    const began = performance.now();
    this.clock.advance(cappedDelta(this.lastFrameMs, nowMs));
    this.lastFrameMs = nowMs;
    this.render();
    const scriptMs = performance.now() - began;
    this.onFrame?.(scriptMs);

    const report = this.quality.record(gapMs, scriptMs);
    if (report) this.bus.emit({ type: "FPS", payload: { fps: report.fps, scriptMs: report.scriptMs } });
    if (report?.steppedDown) {
      const { level, current } = this.quality;
      this.bus.emit({ type: "QUALITY_CHANGED", payload: { level, maxFps: current.maxFps } });
      this.resize();
    }
  };
}
