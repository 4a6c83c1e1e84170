import type { Texture } from "pixi.js";
import { whenIdle } from "../whenIdle";
import { makeBitmap } from "./bitmap";

/** How many uses in quick succession earn a size its copy. A sprite that swells or shrinks passes through too fast. */
const SETTLED = 8;
const QUICK_MS = 100;
/** 16 MB. Past it all copies are dropped, and those in use come back. */
const MAX_PIXELS = 4_000_000;

interface Size {
  uses: number;
  lastMs: number;
  copy: ImageBitmap | undefined;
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
  nowMs: number,
): ImageBitmap | undefined {
  const key = width * 0x1000 + height;
  let sizes = known.get(texture);
  if (!sizes) {
    sizes = new Map();
    known.set(texture, sizes);
  }
  const size = sizes.get(key);
  if (!size) sizes.set(key, { uses: 1, lastMs: nowMs, copy: undefined });
  if (!size || size.uses >= SETTLED) return size?.copy;

  size.uses = nowMs - size.lastMs < QUICK_MS ? size.uses + 1 : 1;
  size.lastMs = nowMs;
  if (size.uses === SETTLED) copySoon(size, texture, picture, width, height);
  return undefined;
}

function copySoon(size: Size, texture: Texture, picture: ImageBitmap, width: number, height: number): void {
  const { frame, source } = texture;
  const scale = source.resolution;
  const from = [frame.x * scale, frame.y * scale, frame.width * scale, frame.height * scale] as const;
  whenIdle(() => {
    // Its theme may have been swapped out, and closed, meanwhile.
    if (picture.width === 0) return;
    size.copy = makeBitmap(width, height, (context) => context.drawImage(picture, ...from, 0, 0, width, height));
    pixels += width * height;
    if (pixels > MAX_PIXELS) [known, pixels] = [new WeakMap(), 0];
  });
}
