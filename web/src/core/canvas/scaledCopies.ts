import type { Texture } from "pixi.js";
import { whenIdle } from "../whenIdle";
import { makeBitmap } from "./bitmap";
import { drawSlices, type Slices } from "./slices";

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

/** A texture, and the size in pixels that it will be drawn at. */
export interface Sighting {
  texture: Texture;
  width: number;
  height: number;
  /** If it is stretched as a panel. */
  slices?: Slices | undefined;
}

let known = new WeakMap<Texture, Map<number | string, Size>>();
let pixels = 0;
/** What is still to be copied ahead, last first. */
let expected: Sighting[] = [];

/** Smaller sprites are cheap, and would show the steps between pixels. Larger ones would take too much memory. */
export function isWorthCopying(width: number, height: number): boolean {
  return width >= 40 && height >= 40 && width * height <= 400 * 400;
}

/**
 * A texture of an unchanging `picture` at exactly this many pixels, once that size has settled. In software, Canvas2D
 * copies pixels several times faster than it scales them.
 */
export function scaledCopy(sighting: Sighting, picture: ImageBitmap, nowMs: number): ImageBitmap | undefined {
  const size = sizeOf(sighting);
  if (size.uses >= SETTLED) return size.copy;
  size.uses = nowMs - size.lastMs < QUICK_MS ? size.uses + 1 : 1;
  size.lastMs = nowMs;
  if (size.uses === SETTLED) whenIdle(() => copy(size, sighting, picture));
  return undefined;
}

/**
 * Starts afresh with copies of these, in order and in idle time, within half the memory. Frames that must scale their
 * sprites leave little time to make copies in.
 */
export function copyAhead(sightings: readonly Sighting[]): void {
  forgetAll();
  const isAtWork = expected.length > 0;
  expected = sightings.filter(({ width, height }) => isWorthCopying(width, height)).reverse();
  if (!isAtWork) whenIdle(copyNext);
}

function copyNext(): void {
  if (pixels > MAX_PIXELS / 2) expected = [];
  const sighting = expected.pop();
  if (!sighting) return;
  // One at a time, so that more pressing chores get their turn.
  if (expected.length > 0) whenIdle(copyNext);
  const picture = sighting.texture.source?.resource;
  if (picture instanceof ImageBitmap) copy(sizeOf(sighting), sighting, picture);
}

function sizeOf({ texture, width, height, slices }: Sighting): Size {
  let sizes = known.get(texture);
  if (!sizes) {
    sizes = new Map();
    known.set(texture, sizes);
  }
  const key = slices ? `${width},${height},${slices.key}` : width * 0x1000 + height;
  let size = sizes.get(key);
  if (!size) {
    size = { uses: 0, lastMs: 0, copy: undefined };
    sizes.set(key, size);
  }
  return size;
}

function copy(size: Size, { texture, width, height, slices }: Sighting, picture: ImageBitmap): void {
  const { frame, source } = texture;
  // Its theme may have been swapped out, and closed, meanwhile.
  if (size.copy || !source || picture.width === 0) return;
  size.copy = makeBitmap(width, height, (context) => {
    if (slices) {
      context.scale(width / slices.box.width, height / slices.box.height);
      context.translate(-slices.box.x, -slices.box.y);
      return drawSlices(context, picture, slices);
    }
    const scale = source.resolution;
    const from = [frame.x * scale, frame.y * scale, frame.width * scale, frame.height * scale] as const;
    context.drawImage(picture, ...from, 0, 0, width, height);
  });
  size.uses = SETTLED;
  pixels += width * height;
  if (pixels > MAX_PIXELS) forgetAll();
}

function forgetAll(): void {
  known = new WeakMap();
  pixels = 0;
}
