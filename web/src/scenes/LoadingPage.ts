import { Graphics, Sprite } from "pixi.js";
import type { Application } from "../core/Application";
import { Scene } from "../core/SceneManager";
import type { SlotSheet } from "../generated/slot";
import { planBoard } from "../slot/views/boardPlan";
import { Platform } from "./Platform";
import { connectSound } from "./sound";

const BAR = { width: 420, height: 14 };
/** The share of the bar that opening the session and the manifest fills. */
const CONNECTED = 0.25;
const BACKDROP = { landscape: { width: 1280, height: 720 }, portrait: { width: 720, height: 1280 } };

/** Real pixels to a design pixel that a bundle needs in this window. */
function wantedScale({ layout, renderer, resources }: Application, sheet: SlotSheet, bundle: string): number {
  const orientation = /\/(landscape|portrait)$/.exec(bundle)?.[1] as keyof typeof BACKDROP | undefined;
  if (orientation) return layout.cover(BACKDROP[orientation]) * renderer.resolution;
  return planBoard(layout, sheet, resources.theme.panels.frame.outset).scale * renderer.resolution;
}

/** Opens the session and loads what the first spin needs, behind a progress bar. */
export class LoadingPage extends Scene {
  readonly id = "LoadingPage";
  private readonly bar = this.addChild(new Graphics());
  private readonly logo = this.addChild(new Sprite({ anchor: 0.5, y: -90 }));
  private share = 0.05;
  private drawn = 0;

  constructor(private readonly app: Application) {
    super(app);
    this.listen("LOAD_PROGRESS", ({ payload }) => {
      if (payload.bundle === "preload") this.share = CONNECTED + (1 - CONNECTED) * payload.share;
    });
    this.listen("THEME_CHANGED", () => this.showLogo());
    this.everyFrame((seconds) => this.draw(seconds));
  }

  override async enter(): Promise<void> {
    const { app } = this;
    const { resources } = app;
    const [platform] = await Promise.all([Platform.of(app), resources.open()]);
    this.share = CONNECTED;
    resources.wantedScale = (bundle) => wantedScale(app, platform.shell.game.sheet, bundle);
    const bundles = ["main", `base/${app.layout.orientation}`];
    if (this.destroyed) return;
    for (const bundle of bundles) this.own(resources.retain(bundle));
    await Promise.all([platform.loadFonts(), resources.preload(bundles), connectSound(app)]);
    if (!this.destroyed) this.showLogo();
  }

  private showLogo(): void {
    const { resources } = this.app;
    this.logo.texture = resources.findTexture(resources.theme.logo) ?? this.logo.texture;
    this.logo.scale.set(0.7);
  }

  private draw(seconds: number): void {
    const { layout, resources } = this.app;
    const accent = resources.hasTheme ? resources.theme.colors.accent : "#f2c14e";
    this.drawn += (this.share - this.drawn) * Math.min(1, seconds * 10);
    this.position = layout.anchor(0.5, 0.5);
    this.scale.set(Math.min(layout.scale, layout.fit({ width: 600, height: 360 })));
    const { width, height } = BAR;
    this.bar
      .clear()
      .roundRect(-width / 2, 0, width, height, height / 2)
      .fill({ color: accent, alpha: 0.2 })
      .roundRect(-width / 2, 0, Math.max(height, width * this.drawn), height, height / 2)
      .fill(accent);
  }
}
