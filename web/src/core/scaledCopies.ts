import type { Texture } from "pixi.js";

/** How many uses in quick succession earn a size its copy. A sprite that swells or shrinks passes through too fast. */
const SETTLED = 8;
const QUICK_MS = 100;
/** 16 MB. Past it all copies are dropped, and those in use come back. */
const MAX_PIXELS = 4_000_000;

interface Size {
  uses: number;
  lastMs: number;
  copy?: HTMLCanvasElement;
}

let known = new WeakMap<Texture, Map<number, Size>>();
let pixels = 0;

/**
 * A texture of an unchanging `picture` at exactly this many pixels, once that size has settled. In software, Canvas2D
 * copies pixels several times faster than it scales them.
 */
export function scaledCopy(
  texture: Texture,
  picture: ImageBitmap,
  width: number,
  height: number,
): HTMLCanvasElement | undefined {
  const key = width * 0x10000 + height;
  const found = known.get(texture)?.get(key);
  if (found?.copy) return found.copy;

  if (pixels > MAX_PIXELS) [known, pixels] = [new WeakMap(), 0];
  const nowMs = performance.now();
  const size: Size = { uses: found && nowMs - found.lastMs < QUICK_MS ? found.uses + 1 : 1, lastMs: nowMs };
  known.set(texture, (known.get(texture) ?? new Map<number, Size>()).set(key, size));
  if (size.uses < SETTLED) return undefined;

  const { frame, source } = texture;
  const scale = source.resolution;
  const from = [frame.x * scale, frame.y * scale, frame.width * scale, frame.height * scale] as const;
  size.copy = Object.assign(document.createElement("canvas"), { width, height });
  size.copy.getContext("2d")?.drawImage(picture, ...from, 0, 0, width, height);
  pixels += width * height;
  return size.copy;
}
