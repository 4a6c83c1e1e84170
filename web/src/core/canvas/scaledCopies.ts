// In software, Canvas2D copies pixels several times faster than it scales them.

import { whenIdle } from "../whenIdle";
import { Shelf, type Sighting } from "./Shelf";

/** How many uses in quick succession earn a size its copy. A sprite that swells or shrinks passes through too fast. */
const SETTLED = 8;
const QUICK_MS = 100;
/** 16 MB. Past it all earned copies are dropped, and those in use come back. */
const MAX_EARNED_PIXELS = 4_000_000;
/** 8 MB. What is expected beyond it has to earn its copy. */
const MAX_FORESEEN_PIXELS = 2_000_000;

let earned = new Shelf();
let foreseen = new Shelf();
let expected: readonly Sighting[] = [];
let drops = 0;

/** Smaller sprites are cheap, and would show the steps between pixels. */
export function isWorthCopying({ width, height }: Pick<Sighting, "width" | "height">): boolean {
  return width >= 40 && height >= 40;
}

/** A few larger ones, such as the frames of one animation, would push out all the rest. */
export function mayEarnCopy(size: Pick<Sighting, "width" | "height">): boolean {
  return isWorthCopying(size) && size.width * size.height <= 400 * 400;
}

/** How often copies have been dropped. Whoever holds one lets go when this changes. */
export function dropsOfCopies(): number {
  return drops;
}

export function readyCopy(sighting: Sighting): ImageBitmap | undefined {
  return foreseen.find(sighting) ?? earned.find(sighting);
}

/** Counts a use that had no copy. Once its size has settled, one is made in idle time. */
export function earnCopy(sighting: Sighting, nowMs: number): void {
  const shelf = earned;
  const entry = shelf.entryOf(sighting);
  if (entry.uses >= SETTLED) return;
  entry.uses = nowMs - entry.lastMs < QUICK_MS ? entry.uses + 1 : 1;
  entry.lastMs = nowMs;
  if (entry.uses < SETTLED) return;
  whenIdle(() => {
    if (shelf !== earned || foreseen.find(sighting)) return;
    shelf.add(sighting);
    if (shelf.pixels <= MAX_EARNED_PIXELS) return;
    earned = new Shelf();
    drops++;
  });
}

/**
 * Copies these in idle time and in order, in place of those that were expected before. Frames that must scale their
 * sprites leave little time to make copies in.
 */
export function copyAhead(sightings: readonly Sighting[]): void {
  const isAsBefore = ({ texture, width, height }: Sighting, index: number) =>
    texture === expected[index]?.texture && width === expected[index].width && height === expected[index].height;
  if (sightings.length === expected.length && sightings.every(isAsBefore)) return;
  const shelf = new Shelf();
  const queue = sightings.filter(isWorthCopying);
  [expected, foreseen] = [sightings, shelf];
  drops++;
  // One at a time, so that more pressing chores get their turn.
  const copyNext = () => {
    const sighting = queue.shift();
    if (!sighting || shelf !== foreseen) return;
    if (shelf.pixels + sighting.width * sighting.height <= MAX_FORESEEN_PIXELS) shelf.add(sighting);
    whenIdle(copyNext);
  };
  whenIdle(copyNext);
}
