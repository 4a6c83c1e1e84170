import type { Application } from "../core/Application";
import { Scene } from "../core/SceneManager";
import { createFeatures } from "../features/builtIn";
import type { Feature } from "../features/Feature";
import { featureOf, gaugesOf, lockedAtFirst } from "../sheet/features";
import { RoundController } from "../slot/controllers/RoundController";
import { Meter } from "../slot/kit/Meter";
import { Stage } from "../slot/kit/Stage";
import { Pace } from "../slot/Pace";
import { Reels } from "../slot/reels/Reels";
import { Backdrop } from "../slot/views/Backdrop";
import { planBoard } from "../slot/views/boardPlan";
import { Frame } from "../slot/views/Frame";
import { HeldSymbols } from "../slot/views/HeldSymbols";
import { ReelGlow } from "../slot/views/ReelGlow";
import { ReelPanels } from "../slot/views/ReelPanels";
import { Shutters } from "../slot/views/Shutters";
import { WaysCounter } from "../slot/views/WaysCounter";
import { WinView } from "../slot/views/WinView";
import "../slot/TraceEffect";
import { buildSpinRequest } from "../systems/net/MathApi";
import {
  selectCelebratesLosses,
  selectHighContrast,
  selectIdle,
  selectLocale,
  selectMinRoundMs,
  selectStake,
} from "../systems/state/selectors";
import type { State } from "../systems/state/state";
import { Platform } from "./Platform";

/** The features that show none of the theme's props. A game with only these never downloads them. */
const PLAIN = ["cascades", "freeGames", "holdAndSpin", "bigWinCelebration"];

/** The game: the reels, their features, and the controller that drives them. */
export class SlotMachine extends Scene {
  readonly id = "SlotMachine";
  private built?: { platform: Platform; stage: Stage; pace: Pace; features: Feature[] };
  private paused = false;
  private spinWaiting = false;

  constructor(private readonly app: Application) {
    super(app);
  }

  override async prepare(): Promise<void> {
    const { app } = this;
    const { resources } = app;
    const platform = await Platform.of(app);
    const { sheet } = platform.shell.game;
    await resources.open();
    const hasProps = "props" in resources.theme.bundles && sheet.features.some(({ type }) => !PLAIN.includes(type));
    const bundles = hasProps ? ["main", "props"] : ["main"];
    for (const bundle of bundles) this.own(resources.retain(bundle));
    await resources.preload([...bundles, `base/${app.layout.orientation}`]);
    // The HUD says what it covers as it mounts, and the board is fitted around that.
    platform.mountHud();
    // The spin button is on show from now on, and a press during the transition must not be lost.
    this.listen("UI/SPIN", () => {
      this.spinWaiting = true;
    });

    const stage = new Stage(app, sheet, platform.player);
    this.own(() => stage.destroy());
    const plan = () => planBoard(app.layout, sheet, resources.theme.panels.frame.outset);
    const redraw = () => {
      const { scale, centre, pitch, uiScale, meterScale, shelves } = plan();
      stage.board.scale.set(scale);
      stage.board.position = centre;
      stage.grid.pitch = pitch;
      Object.assign(stage, { uiScale, meterScale, shelves });
      app.bus.emit({ type: "STAGE/REWORD" });
      app.bus.emit({ type: "STAGE/REDRAW" });
    };
    redraw();
    this.listen("RESIZE", redraw);
    this.listen("RESIZE", () => this.inBackground(resources.sharpen("main")));
    this.listen("THEME_CHANGED", redraw);
    this.own(platform.shell.store.watch(selectHighContrast, redraw));
    this.own(
      platform.shell.store.watch(selectLocale, () =>
        this.inBackground(platform.loadFonts().then(() => this.destroyed || redraw())),
      ),
    );

    const reels = new Reels(stage, RoundController.restingScreen(sheet, platform.memory));
    this.addChild(new Backdrop(stage), stage.board);
    stage.board.addChild(new ReelPanels(stage), reels, new Frame(stage, plan), new WinView(stage, reels));
    stage.board.addChild(new HeldSymbols(stage), new ReelGlow(stage));
    const locked = lockedAtFirst(sheet);
    if (locked > 0) stage.board.addChild(new Shutters(stage, locked));
    if (sheet.mechanic.type === "ways" && (locked > 0 || featureOf(sheet, "expandingReels"))) {
      stage.board.addChild(new WaysCounter(stage));
    }
    const pace = new Pace(app.bus, stage.clock, platform.player.turbo);
    this.own(() => pace.destroy());
    this.built = { platform, stage, pace, features: createFeatures(stage, app.config.features) };
    if (sheet.jackpots?.length || gaugesOf(sheet).length > 0) this.followStake(platform);
  }

  override async enter(): Promise<void> {
    if (!this.built) return;
    const { platform, stage, features } = this.built;
    const { ui, api, session, store, i18n } = platform.shell;
    const { bus } = this.app;
    const replayTag = new Meter(stage, "corner", "replay").attach(stage.board);
    const controller = new RoundController({
      bus,
      sheet: stage.sheet,
      features,
      memory: platform.memory,
      ui: {
        maySpin: () => !this.paused && ui.maySpin(),
        lockInputs: () => ui.lockInputs(),
        unlockInputs: () => ui.unlockInputs(),
      },
      spin: () => api.spin(buildSpinRequest({ stake: ui.stake(), session: session.id })),
      act: (round, choice) => api.act(round, choice),
      smallestUnit: store.getState().smallestUnit,
      minRoundMs: () => store.select(selectMinRoundMs),
      celebratesLosses: () => store.select(selectCelebratesLosses),
      setReplaying: (on) => replayTag.set(on ? { text: () => i18n.t("stage.replay") } : null),
      setCatchingUp: (on) => {
        stage.clock.instant = on;
      },
    });
    this.own(() => controller.destroy());
    this.loadTheRestInPlay();
    bus.emit({ type: "MUSIC", payload: { id: "music_base" } });
    this.inBackground(controller.resume());
    if (this.spinWaiting) bus.emit({ type: "UI/SPIN" });
  }

  override pause(): void {
    this.paused = true;
    this.built?.pace.setPaused(true);
  }

  override resume(): void {
    this.paused = false;
    this.built?.pace.setPaused(false);
  }

  /** Between rounds, the jackpots and meters are those of the stake that the player has chosen. */
  private followStake({ shell: { store } }: Platform): void {
    const show = () => {
      const stake = store.select(selectStake);
      const meters = (store.getState().carry[stake] ?? {}) as Record<string, number>;
      this.app.bus.emit({ type: "STAGE/STAKE", payload: { stake, meters } });
    };
    const selectShown = (state: State) => selectIdle(state) && JSON.stringify([selectStake(state), state.carry]);
    this.own(store.watch(selectShown, (isIdle) => isIdle && show()));
    show();
  }

  /** Win animations and feature backdrops wait for the first round, so that the game opens sooner. */
  private loadTheRestInPlay(): void {
    const { resources, bus } = this.app;
    const stopWaiting = bus.on("ROUND_STATE", () => {
      stopWaiting();
      if (resources.affords("animations")) {
        this.own(resources.retain("animations"));
        this.inBackground(resources.loadBundle("animations"));
      }
      const backdrop = `freeGames/${this.app.layout.orientation}`;
      if (resources.affords(backdrop)) this.inBackground(resources.loadBundle(backdrop));
    });
    this.own(stopWaiting);
  }

  private inBackground(work: Promise<unknown>): void {
    work.catch((error) => this.app.bus.emit({ type: "ERROR", payload: { code: "background_failed", error } }));
  }
}
