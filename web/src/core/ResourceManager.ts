import type { Texture } from "pixi.js";
import type { SoundSource, ThemeManifest } from "../generated/theme";
import { downloadJson } from "./assets/download";
import { chooseSheets, loadHashSheet, type Sheet } from "./assets/Sheet";
import { ThemePack } from "./assets/ThemePack";
import type { DeviceProfile } from "./device";
import type { ResolvedConfig } from "./EngineConfig";
import type { IEventBus } from "./EventBus";

/** A sound, with the methods that Howler's has. */
export interface Howl {
  play(): void;
  stop(): void;
  volume(level?: number): number;
  loop(on?: boolean): boolean;
  playing(): boolean;
}

export interface IResourceManager {
  loadBundle(name: string): Promise<void>;
  getTexture(id: string): Texture;
  getSound(id: string): Howl;
}

/** The bundle of the sheets in `assets.atlas`. */
const PAGE_BUNDLE = "page";

interface Bundle {
  sheets: Sheet[];
  lastUsed: number;
}

const MEGABYTE = 2 ** 20;
const BUDGET_PER_GIGABYTE = 32 * MEGABYTE;

const bytesOf = (sheets: readonly Sheet[]) => sheets.reduce((sum, sheet) => sum + sheet.bytes, 0);
const destroyAll = (sheets: readonly Sheet[]) => {
  for (const sheet of sheets) sheet.destroy();
};

/** Loads a signed theme bundle by bundle, and keeps its textures within a memory budget. */
export class ResourceManager implements IResourceManager {
  /** Real pixels to a design pixel that a bundle should have. Scenes set this from their layout. @internal */
  wantedScale: (bundle: string) => number = () => 1;
  /** Where `getSound` looks. @internal */
  sounds?: (id: string) => Howl;
  /** In bytes of decoded pixels. @internal */
  readonly budget: number;

  private pack?: ThemePack;
  private script?: string;
  private bundles = new Map<string, Bundle>();
  private readonly loading = new Map<string, Promise<void>>();
  private readonly holds = new Map<string, number>();
  private uses = 0;
  private swaps = 0;
  private swapping = 0;

  /** @internal */
  constructor(
    private readonly bus: IEventBus,
    private readonly config: ResolvedConfig["assets"] & { game: string },
    private readonly device: DeviceProfile,
  ) {
    this.budget = config.memoryBudget * MEGABYTE || device.memory * BUDGET_PER_GIGABYTE;
  }

  /** The manifest of the theme in use. */
  get theme(): ThemeManifest {
    return this.current().manifest;
  }

  /** @internal */
  get hasTheme(): boolean {
    return this.pack !== undefined;
  }

  /** @internal */
  get usage(): { bytes: number; textures: number; bundles: string[] } {
    const sheets = [...this.bundles.values()].flatMap((bundle) => bundle.sheets);
    const textures = sheets.reduce((sum, sheet) => sum + sheet.textures.size, 0);
    return { bytes: bytesOf(sheets), textures, bundles: [...this.bundles.keys()].sort() };
  }

  /** Opens the configured theme, unless one is open. @internal */
  async open(): Promise<void> {
    const pack = this.pack ?? (await ThemePack.open(this.config.theme, this.config.trustedKeys, this.config.game));
    this.pack ??= pack;
  }

  /** Loads the fonts and these bundles, and reports `LOAD_PROGRESS` for the bundle `preload`. */
  async preload(names: readonly string[] = ["main"]): Promise<void> {
    await this.open();
    const extra = this.config.atlas.length > 0 ? [PAGE_BUNDLE] : [];
    // The page's own views cannot be asked to let go of its sheets.
    for (const name of extra) this.holds.set(name, 1);
    const jobs = [this.loadFonts(this.script), ...[...names, ...extra].map((name) => this.loadBundle(name))];
    await this.track("preload", jobs);
  }

  loadBundle(name: string): Promise<void> {
    if (this.bundles.has(name)) return Promise.resolve();
    const pending = this.loading.get(name) ?? this.fetchBundle(name).finally(() => this.loading.delete(name));
    this.loading.set(name, pending);
    return pending;
  }

  /** Loads the typefaces that a script (ISO 15924) needs, now and in later themes. @internal */
  loadFonts(script?: string): Promise<void> {
    this.script = script;
    return this.current().loadFonts(script);
  }

  /** Whether a bundle that the game can do without is worth its download and its memory. @internal */
  affords(name: string): boolean {
    if (this.device.frugal || !Object.hasOwn(this.theme.bundles, name)) return false;
    const pictures = this.current().variants(name, this.wantedScale(name));
    const wanted = pictures.reduce((sum, { picture }) => sum + picture.width * picture.height * 4, 0);
    const held = [...this.bundles].filter(([other]) => other !== name && this.holds.has(other));
    return wanted + bytesOf(held.flatMap(([, bundle]) => bundle.sheets)) <= this.budget;
  }

  /** Keeps a bundle from eviction until the returned function is called. Hold whatever is on screen. */
  retain(name: string): () => void {
    this.holds.set(name, (this.holds.get(name) ?? 0) + 1);
    let held = true;
    return () => {
      if (!held) return;
      held = false;
      const left = (this.holds.get(name) ?? 1) - 1;
      if (left > 0) this.holds.set(name, left);
      else this.holds.delete(name);
      this.evict();
    };
  }

  findTexture(id: string): Texture | undefined {
    for (const bundle of this.bundles.values()) {
      for (const { textures } of bundle.sheets) {
        const texture = textures.get(id);
        if (!texture) continue;
        bundle.lastUsed = ++this.uses;
        return texture;
      }
    }
    return undefined;
  }

  getTexture(id: string): Texture {
    const texture = this.findTexture(id);
    if (!texture) throw new Error(`No loaded bundle has the texture "${id}". Load its bundle first.`);
    return texture;
  }

  getSound(id: string): Howl {
    if (!this.sounds) throw new Error(`The sound "${id}" was asked for before the loading page had run.`);
    return this.sounds(id);
  }

  /** The verified bytes of one of the theme's files. @internal */
  getFile(path: string): Promise<ArrayBuffer> {
    return this.current().read(path);
  }

  /** A JSON file of the page's own, such as a cue map. It is not signed. */
  getJson(url: string): Promise<unknown> {
    return downloadJson(url);
  }

  /** The theme's sounds. On a slow connection, each recording's smallest file is tried first. @internal */
  get audio(): ThemeManifest["audio"] {
    const { audio, files } = this.theme;
    if (!this.device.frugal) return audio;
    const bySize = (a: string, b: string) => (files[a]?.bytes ?? 0) - (files[b]?.bytes ?? 0);
    const lean = (sound: SoundSource) =>
      sound.type === "recorded" ? { ...sound, files: [...sound.files].sort(bySize) } : sound;
    return { ...audio, sounds: Object.fromEntries(Object.entries(audio.sounds).map(([id, each]) => [id, lean(each)])) };
  }

  /**
   * Loads another theme behind the running game, then switches to it and emits `THEME_CHANGED`. The old textures are
   * destroyed right after that event. If anything fails, the old theme stays.
   */
  async setTheme(url: string): Promise<void> {
    this.swapping++;
    try {
      await this.swap(url);
    } finally {
      this.swapping--;
    }
  }

  /** Loads the theme again if the window has outgrown a bundle's resolution, as on going fullscreen. @internal */
  async sharpen(name: string): Promise<void> {
    const sheets = this.bundles.get(name)?.sheets;
    if (!sheets || this.swapping > 0 || this.device.frugal) return;
    const wanted = this.current().variants(name, this.wantedScale(name));
    if (wanted.some(({ scale }, index) => scale > (sheets[index]?.scale ?? scale)))
      await this.setTheme(this.current().url);
  }

  private async swap(url: string): Promise<void> {
    const turn = ++this.swaps;
    const next = await ThemePack.open(url, this.config.trustedKeys, this.config.game);
    const loaded = new Map<string, Bundle>();
    const missing = () =>
      [...this.holds.keys()].find((name) => !loaded.has(name) && Object.hasOwn(next.manifest.bundles, name));
    let unused = { pack: next as ThemePack | undefined, bundles: loaded };
    try {
      await next.loadFonts(this.script);
      // The game goes on meanwhile, and may come to hold more.
      for (let name = missing(); name; name = missing()) {
        loaded.set(name, { sheets: await this.loadSheets(next, name), lastUsed: ++this.uses });
      }
      if (turn !== this.swaps) return;
      unused = { pack: this.pack, bundles: this.bundles };
      const page = this.bundles.get(PAGE_BUNDLE);
      if (page) loaded.set(PAGE_BUNDLE, page);
      this.bundles.delete(PAGE_BUNDLE);
      this.pack = next;
      this.bundles = loaded;
      this.bus.emit({ type: "THEME_CHANGED", payload: { id: url } });
    } finally {
      unused.pack?.destroy();
      for (const { sheets } of unused.bundles.values()) destroyAll(sheets);
    }
  }

  /** @internal */
  destroy(): void {
    this.swaps++;
    for (const { sheets } of this.bundles.values()) destroyAll(sheets);
    this.bundles.clear();
    this.pack?.destroy();
    this.pack = undefined;
  }

  private current(): ThemePack {
    if (!this.pack) throw new Error("No theme is open yet. Await ResourceManager.preload() first.");
    return this.pack;
  }

  private async fetchBundle(name: string): Promise<void> {
    await this.open();
    const pack = this.current();
    const sheets = await this.loadSheets(pack, name);
    if (pack !== this.pack) {
      destroyAll(sheets);
      return this.pack && !this.bundles.has(name) ? this.fetchBundle(name) : undefined;
    }
    this.bundles.set(name, { sheets, lastUsed: ++this.uses });
    this.evict(name);
  }

  private async loadSheets(pack: ThemePack, name: string): Promise<Sheet[]> {
    const scale = this.device.frugal ? 0 : this.wantedScale(name);
    const jobs =
      name === PAGE_BUNDLE
        ? chooseSheets(this.config.atlas, scale).map((sheet) => loadHashSheet(sheet.url, sheet.scale))
        : pack.variants(name, scale).map((variant) => pack.loadSheet(variant));
    try {
      return await this.track(name, jobs);
    } catch (error) {
      for (const job of await Promise.allSettled(jobs)) if (job.status === "fulfilled") job.value.destroy();
      throw error;
    }
  }

  private track<T>(bundle: string, jobs: readonly Promise<T>[]): Promise<T[]> {
    let done = 0;
    return Promise.all(
      jobs.map(async (job) => {
        const result = await job;
        this.bus.emit({ type: "LOAD_PROGRESS", payload: { bundle, share: ++done / jobs.length } });
        return result;
      }),
    );
  }

  /** Drops the least recently used bundles that nobody holds, until the rest fit. */
  private evict(spared?: string): void {
    const idle = [...this.bundles].filter(([name]) => name !== spared && !this.holds.has(name));
    for (const [name, { sheets }] of idle.sort(([, a], [, b]) => a.lastUsed - b.lastUsed)) {
      if (this.usage.bytes <= this.budget) return;
      this.bundles.delete(name);
      destroyAll(sheets);
    }
  }
}
