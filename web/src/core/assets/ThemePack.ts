import type { AtlasVariant, ThemeManifest } from "../../generated/theme";
import { beside, download, downloadText } from "./download";
import { IntegrityError, openManifest, verifyFile } from "./integrity";
import { chooseVariant, Sheet } from "./Sheet";

/** One packed theme. Nothing leaves it without matching the signed manifest. */
export class ThemePack {
  private readonly fonts = new Map<string, Promise<FontFace>>();

  static async open(url: string, trustedKeys: readonly string[], game: string): Promise<ThemePack> {
    const manifest = openManifest(await downloadText(url, { cache: "no-cache" }), trustedKeys, url);
    if (manifest.game !== game) {
      throw new IntegrityError(`${url} was packed for "${manifest.game}". Pack the theme for "${game}".`);
    }
    return new ThemePack(url, manifest);
  }

  private constructor(
    readonly url: string,
    readonly manifest: ThemeManifest,
  ) {}

  async read(path: string): Promise<ArrayBuffer> {
    const entry = Object.hasOwn(this.manifest.files, path) ? this.manifest.files[path] : undefined;
    if (!entry) throw new Error(`${this.url} lists no file "${path}".`);
    const url = beside(this.url, path);
    const bytes = await download(url);
    await verifyFile(bytes, entry, url);
    return bytes;
  }

  /** The atlases of a bundle, each at the resolution that suits `scale`. */
  variants(bundle: string, scale: number): AtlasVariant[] {
    const { bundles } = this.manifest;
    const atlases = Object.hasOwn(bundles, bundle) ? bundles[bundle] : undefined;
    if (!atlases) throw new Error(`The theme has no bundle "${bundle}". It has: ${Object.keys(bundles).join(", ")}.`);
    return atlases.map((atlas) => chooseVariant(atlas.variants, scale));
  }

  async loadSheet({ picture, scale, frames }: AtlasVariant): Promise<Sheet> {
    const webp = await this.read(picture.webp);
    // The bytes are verified, so a failure to decode means that this browser has no WebP.
    return Sheet.decode(webp, scale, frames).catch(async () =>
      Sheet.decode(await this.read(picture.png), scale, frames),
    );
  }

  /** Registers the typefaces for all scripts, and those for `script` (ISO 15924). */
  async loadFonts(script?: string): Promise<void> {
    for (const { family, file, script: only } of this.manifest.fonts.faces) {
      if (this.fonts.has(file) || (only !== null && only !== script)) continue;
      const loading = this.read(file).then(async (bytes) => {
        const face = await new FontFace(family, bytes, { weight: "1 1000" }).load();
        document.fonts.add(face);
        return face;
      });
      this.fonts.set(file, loading);
      loading.catch(() => this.fonts.delete(file));
    }
    await Promise.all(this.fonts.values());
  }

  destroy(): void {
    for (const font of this.fonts.values()) {
      font.then(
        (face) => document.fonts.delete(face),
        () => {},
      );
    }
    this.fonts.clear();
  }
}
