import type { Application } from "../core/Application";
import type { GameDetails } from "../generated/server";
import { Audio, type PlayOptions, type Voice } from "../systems/audio";
import { exitOf } from "../systems/frame";
import { I18n } from "../systems/i18n/I18n";
import { usePageLanguage } from "../systems/i18n/page";
import { vibrate } from "../systems/input/haptics";
import type { Client } from "../systems/net/Client";
import { connect } from "../systems/net/connect";
import type { SocketHooks } from "../systems/net/GameSocket";
import { signIn } from "../systems/net/session";
import { createPreferences, followPreferences } from "../systems/preferences";
import { Scope } from "../systems/Scope";
import { selectHighContrast, selectReducedMotion } from "../systems/state/selectors";
import { reportCrashes } from "../systems/telemetry/crashes";
import { startTelemetry } from "../systems/telemetry/measurements";
import { sendReport } from "../systems/telemetry/send";
import { connectionDialog } from "../ui/dialogs/connection";
import { insist } from "../ui/dialogs/insist";
import { h } from "../ui/dom";
import { Modals } from "../ui/Modals";
import { applySkin } from "../ui/skin";
import { Toasts } from "../ui/Toasts";
import { addMessages, formatScore, type Scored } from "./card";
import type { ArcadeContext, ArcadeGame } from "./contract";
import { messages } from "./messages";
import "../ui/styles/forms.css";
import "../ui/styles/tabs.css";
import "./page/arcade.css";

const MOST_ANNOUNCEMENTS = 4;

/** The session, language, sound and dialogs of an arcade game's page. It outlives every run. */
export class ArcadePage implements ArcadeContext {
  readonly query = new URLSearchParams(location.search);
  readonly root = document.getElementById("game") ?? document.body;
  readonly scope = new Scope();
  readonly i18n = new I18n();
  readonly t = this.i18n.t;
  readonly preferences = createPreferences();
  readonly socket: SocketHooks = {};
  readonly client: Client = connect(this.scope, false, this.socket);
  readonly modals: Modals;
  readonly toasts = new Toasts(this.scope, this.root, this.i18n);
  game!: GameDetails;
  plugin!: ArcadeGame;
  /** Goes back to the lobby. It is undefined where there is nowhere to go. */
  leave: (() => void) | undefined;
  /** While set, a view catches up on events without sound or words. */
  isHushed = false;
  /** Called when the language or the contrast has changed. */
  onRestyle: (() => void) | undefined;
  private readonly log = h("div", { class: "unseen", role: "log", "data-testid": "announcements" });

  /** Until the session opens, it tells the player why not and does not resolve. */
  static async open(app: Application, load: (kind: string) => Promise<ArcadeGame>): Promise<ArcadePage> {
    const page = new ArcadePage(app);
    const { scope, client, i18n, modals } = page;
    const languages = [page.query.get("lang"), page.preferences.getState().settings.language];
    await usePageLanguage(i18n, languages);
    const [session, game] = await insist(modals, i18n, async () => {
      return [await signIn(client, { game: app.config.game }), await client.enqueue("game", {})] as const;
    });
    const { endpoint, sampleRate = session.telemetrySampleRate } = app.config.telemetry;
    startTelemetry(scope, app.bus, { endpoint, sampleRate }, client);

    page.game = game;
    page.leave = exitOf(session);
    page.plugin = await load(game.kind);
    addMessages(i18n, page.plugin.messages);
    await usePageLanguage(i18n, [...languages, session.language]);
    document.title = game.title;
    applySkin({ colors: page.plugin.colors });
    if (page.plugin.sounds) Audio.addScores(page.plugin.sounds);
    page.paintCanvas();
    return page;
  }

  private constructor(readonly app: Application) {
    const { scope, client, i18n, preferences } = this;
    addMessages(i18n, messages);
    const modals = new Modals(scope, this.root, app.bus, i18n);
    this.modals = modals;
    modals.register("connection", connectionDialog(i18n, client));
    client.hooks.onConnection = (online) => (online ? modals.close("connection") : modals.open("connection"));
    reportCrashes(scope, app.bus, (report) => sendReport("crash", report, client.token));
    followPreferences(scope, preferences);
    this.root.append(this.log);
    scope.add(
      preferences.watch(selectHighContrast, () => {
        this.paintCanvas();
        this.onRestyle?.();
      }),
      () => this.log.remove(),
      () => Audio.music(null),
    );
    app.own(() => scope.dispose());
  }

  get sheet(): unknown {
    return this.game.sheet;
  }

  get reducedMotion(): boolean {
    return this.preferences.select(selectReducedMotion);
  }

  get highContrast(): boolean {
    return this.preferences.select(selectHighContrast);
  }

  readonly play = (cue: string, options?: PlayOptions): Voice => Audio.play(this.isHushed ? "" : cue, options);

  readonly music = (cue: string | null): void => Audio.music(cue);

  readonly announce = (text: string): void => {
    if (this.isHushed) return;
    this.log.append(h("p", {}, text));
    if (this.log.children.length > MOST_ANNOUNCEMENTS) this.log.firstElementChild?.remove();
  };

  readonly vibrate = (milliseconds: number): void => {
    if (!this.isHushed && this.preferences.getState().settings.haptics) vibrate(milliseconds);
  };

  score(run: Scored): string {
    return formatScore(this.plugin, run, this);
  }

  async setLanguage(tag: string): Promise<void> {
    await usePageLanguage(this.i18n, [tag, this.i18n.locale]);
    this.onRestyle?.();
  }

  private paintCanvas(): void {
    this.app.renderer.background.color = this.highContrast ? "#000000" : (this.plugin?.colors?.background ?? "#12071f");
  }
}
