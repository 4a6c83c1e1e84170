import { ImageSource, Rectangle, Texture } from "pixi.js";
import { beside, download, downloadJson } from "./download";

/** `[x, y, width, height]` in real pixels, by id. */
export type Frames = Record<string, readonly [number, number, number, number]>;

/** For each core that frames can spare, the last decoding that was given to it. */
const lanes: Promise<unknown>[] = [];
const CORES_FOR_FRAMES = 2;

/** Pictures load during play too, and decoding them all at once would leave a small device no core to draw with. */
function decodeInTurn(file: ArrayBuffer): Promise<ImageBitmap> {
  const isFull = lanes.length >= Math.max(1, (globalThis.navigator?.hardwareConcurrency || 0) - CORES_FOR_FRAMES);
  const turn = Promise.resolve(isFull && lanes.shift());
  const bitmap = turn.then(() => createImageBitmap(new Blob([file]), { premultiplyAlpha: "premultiply" }));
  // Its caller hears of a failure. The lane keeps neither that nor the picture.
  lanes.push(Promise.allSettled([bitmap]).then(() => {}));
  return bitmap;
}

/** One decoded picture, and the textures cut from it. Textures measure in design pixels. */
export class Sheet {
  readonly textures = new Map<string, Texture>();
  readonly bytes: number;
  private readonly source: ImageSource;

  static async decode(file: ArrayBuffer, scale: number, frames: Frames): Promise<Sheet> {
    return new Sheet(await decodeInTurn(file), scale, frames);
  }

  private constructor(
    private readonly bitmap: ImageBitmap,
    readonly scale: number,
    frames: Frames,
  ) {
    this.bytes = bitmap.width * bitmap.height * 4;
    this.source = new ImageSource({ resource: bitmap, resolution: scale });
    for (const [label, [x, y, width, height]] of Object.entries(frames)) {
      const frame = new Rectangle(x / scale, y / scale, width / scale, height / scale);
      this.textures.set(label, new Texture({ source: this.source, frame, label }));
    }
  }

  destroy(): void {
    for (const texture of this.textures.values()) texture.destroy();
    this.textures.clear();
    this.source.destroy();
    this.bitmap.close();
  }
}

/** The smallest variant that is sharp enough, or else the largest. A slight stretch does not show. */
export function chooseVariant<T extends { scale: number }>(variants: readonly T[], wanted: number): T {
  const ascending = [...variants].sort((a, b) => a.scale - b.scale);
  const chosen = ascending.find(({ scale }) => scale >= wanted * 0.9) ?? ascending.at(-1);
  if (!chosen) throw new Error("An atlas has no variants. Pack the theme again.");
  return chosen;
}

/** Of addresses such as `fx@1x.json` and `fx@2x.json`, one for each sheet. */
export function chooseSheets(urls: readonly string[], wanted: number): { url: string; scale: number }[] {
  const sheets = new Map<string, { url: string; scale: number }[]>();
  const suffix = /@(\d+(?:\.\d+)?)x(?=\.json)/;
  for (const url of urls) {
    const name = url.replace(suffix, "");
    sheets.set(name, [...(sheets.get(name) ?? []), { url, scale: Number(suffix.exec(url)?.[1] ?? 1) }]);
  }
  return [...sheets.values()].map((variants) => chooseVariant(variants, wanted));
}

interface HashSheet {
  frames?: Record<
    string,
    { frame: { x: number; y: number; w: number; h: number }; rotated?: boolean; trimmed?: boolean }
  >;
  meta?: { image?: string };
}

/** Loads a sprite sheet in the JSON hash format that texture packers write. */
export async function loadHashSheet(url: string, scale: number): Promise<Sheet> {
  const { frames, meta } = ((await downloadJson(url)) ?? {}) as HashSheet;
  if (!frames || Array.isArray(frames) || !meta?.image) {
    throw new Error(`${url} needs "frames" by name and "meta.image". Export the sheet as JSON (hash).`);
  }
  const cuts = Object.entries(frames).map(([id, { frame, rotated, trimmed }]) => {
    if (!frame || rotated || trimmed) {
      throw new Error(`${url}: "${id}" needs a plain "frame". Export the sheet without rotation or trimming.`);
    }
    return [id, [frame.x, frame.y, frame.w, frame.h]] as const;
  });
  return Sheet.decode(await download(beside(url, meta.image)), scale, Object.fromEntries(cuts));
}
