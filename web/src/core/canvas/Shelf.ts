import type { Texture } from "pixi.js";
import { makeBitmap } from "./bitmap";
import { drawSlices, type Slices } from "./slices";

/** A texture at a size. */
export interface Sighting {
  texture: Texture;
  width: number;
  height: number;
  /** If it is stretched as a panel. */
  slices?: Slices | undefined;
}

/** What is known of one sighting. */
interface Entry {
  uses: number;
  lastMs: number;
  copy: ImageBitmap | undefined;
}

const keyOf = ({ width, height, slices }: Sighting) =>
  slices ? `${width},${height},${slices.key}` : width * 0x10000 + height;

/** Copies of textures at sizes in pixels. They go together, with the shelf. */
export class Shelf {
  /** In all its copies. */
  pixels = 0;
  private readonly entries = new WeakMap<Texture, Map<number | string, Entry>>();

  find(sighting: Sighting): ImageBitmap | undefined {
    return this.entries.get(sighting.texture)?.get(keyOf(sighting))?.copy;
  }

  entryOf(sighting: Sighting): Entry {
    let sizes = this.entries.get(sighting.texture);
    if (!sizes) {
      sizes = new Map();
      this.entries.set(sighting.texture, sizes);
    }
    const key = keyOf(sighting);
    let entry = sizes.get(key);
    if (!entry) {
      entry = { uses: 0, lastMs: 0, copy: undefined };
      sizes.set(key, entry);
    }
    return entry;
  }

  /** Makes a copy, unless it has one. Only a bitmap is copied, as that cannot change. */
  add(sighting: Sighting): void {
    const { texture, width, height, slices } = sighting;
    const { frame, source } = texture;
    const picture = source?.resource;
    // Its theme may have been swapped out, and closed, meanwhile.
    if (!(picture instanceof ImageBitmap) || picture.width === 0 || this.find(sighting)) return;
    this.pixels += width * height;
    this.entryOf(sighting).copy = makeBitmap(width, height, (context) => {
      if (slices) {
        context.scale(width / slices.box.width, height / slices.box.height);
        context.translate(-slices.box.x, -slices.box.y);
        return drawSlices(context, picture, slices);
      }
      const scale = source.resolution;
      const from = [frame.x * scale, frame.y * scale, frame.width * scale, frame.height * scale] as const;
      context.drawImage(picture, ...from, 0, 0, width, height);
    });
  }
}
