import type { Application } from "../core/Application";
import type { RoundMemory } from "../slot/controllers/RoundController";
import type { Player } from "../slot/kit/Stage";
import { Audio } from "../systems/audio";
import { createShell, type Shell } from "../systems/shell";
import { selectHighContrast, selectReducedMotion, selectTurbo } from "../systems/state/selectors";

const platforms = new WeakMap<Application, Promise<Platform>>();

/** The session, HUD and language of an application. It outlives every scene. */
export class Platform {
  readonly memory: RoundMemory;
  readonly player: Player;
  private pictures = new Map<string, Promise<string>>();

  /** Opens the session the first time that it is asked for. */
  static of(app: Application): Promise<Platform> {
    const platform = platforms.get(app) ?? Platform.connect(app);
    platforms.set(app, platform);
    return platform;
  }

  private static async connect(app: Application): Promise<Platform> {
    const root = document.getElementById("game") ?? document.body;
    const { game: gameId, telemetry } = app.config;
    return new Platform(app, await createShell({ bus: app.bus, gameId, root, audio: Audio, telemetry }));
  }

  private constructor(
    private readonly app: Application,
    readonly shell: Shell,
  ) {
    const { i18n, store, session } = shell;
    const { bus, resources } = app;
    this.memory = { round: session.lastRound, shown: session.shown };
    this.player = {
      t: i18n.t,
      money: i18n.money,
      number: i18n.number,
      symbol: (name) => (i18n.has(`symbol.${name}`) ? i18n.t(`symbol.${name}`) : this.labelOf(name)),
      rightToLeft: () => i18n.dir === "rtl",
      turbo: () => store.select(selectTurbo),
      reducedMotion: () => store.select(selectReducedMotion),
      highContrast: () => store.select(selectHighContrast),
    };
    const report = (error: unknown) => bus.emit({ type: "ERROR", payload: { code: "theme_failed", error } });
    app.own(bus.on("UI/SET_THEME", ({ payload }) => resources.setTheme(payload.url).catch(report)));
    app.own(bus.on("THEME_CHANGED", () => this.mountHud()));
    app.own(() => {
      this.forgetPictures();
      shell.destroy();
    });
  }

  /** Loads the typefaces that the player's language needs. */
  loadFonts(): Promise<void> {
    return this.app.resources.loadFonts(new Intl.Locale(this.shell.i18n.locale).maximize().script);
  }

  /** Shows the HUD in the current theme. */
  mountHud(): void {
    const { colors, fonts, symbols, messages } = this.app.resources.theme;
    this.forgetPictures();
    this.shell.mountHud({
      colors,
      fonts,
      messages,
      symbolLabel: (name) => this.labelOf(name),
      symbolImage: (name) => this.picture(symbols[name]?.picture.webp ?? name),
    });
  }

  private labelOf(symbol: string): string {
    return this.app.resources.theme.symbols[symbol]?.label ?? symbol;
  }

  /** An address for an `<img>`, from bytes that have been verified like the rest of the theme. */
  private picture(path: string): Promise<string> {
    const { pictures } = this;
    const url =
      pictures.get(path) ?? this.app.resources.getFile(path).then((bytes) => URL.createObjectURL(new Blob([bytes])));
    pictures.set(path, url);
    url.catch(() => pictures.delete(path));
    return url;
  }

  private forgetPictures(): void {
    for (const url of this.pictures.values()) url.then(URL.revokeObjectURL, () => {});
    this.pictures = new Map();
  }
}
