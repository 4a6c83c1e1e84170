import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { copyAhead, scaledCopy } from "../../../src/core/canvas/scaledCopies";

const drawImage = vi.hoisted(() => vi.fn());
vi.mock("../../../src/core/canvas/bitmap", () => ({
  makeBitmap(width, height, draw) {
    draw({ drawImage, scale() {}, translate() {} });
    return { width, height };
  },
}));

class ImageBitmap {
  width = 64;
}
vi.stubGlobal("ImageBitmap", ImageBitmap);

const picture = new ImageBitmap();
const texture = () => ({ frame: { x: 1, y: 2, width: 3, height: 4 }, source: { resolution: 2, resource: picture } });
const square = (side, of = texture()) => ({ texture: of, width: side, height: side });
const copyOf = (sighting) => scaledCopy(sighting, picture, Date.now());

/** Asks once a frame. */
function ask(frames, of, side, from = picture) {
  return Array.from({ length: frames }, () => {
    vi.advanceTimersByTime(16);
    return scaledCopy(square(side, of), from, Date.now());
  });
}

beforeEach(() => {
  drawImage.mockClear();
  vi.useFakeTimers();
});
afterEach(() => {
  vi.runAllTimers();
  vi.useRealTimers();
});

test("a size that settles is scaled once, from the frame's own pixels", () => {
  const copies = ask(20, texture(), 50);
  expect(copies[0]).toBeUndefined();
  expect(copies[19]).toEqual({ width: 50, height: 50 });
  expect(drawImage.mock.calls).toEqual([[picture, 2, 4, 6, 8, 0, 0, 50, 50]]);
});

test("a size that a pulse only passes through gets no copy", () => {
  const pulsing = texture();
  for (let pulse = 0; pulse < 20; pulse++) {
    expect(ask(2, pulsing, 50)).toEqual([undefined, undefined]);
    vi.advanceTimersByTime(500);
  }
});

test("a picture that is closed before its turn is not read", () => {
  expect(ask(20, texture(), 50, { width: 0 }).at(-1)).toBeUndefined();
  expect(drawImage).not.toHaveBeenCalled();
});

test("copies are dropped once they take too much memory", () => {
  const first = texture();
  expect(ask(10, first, 400).at(-1)).toBeDefined();
  for (let more = 0; more < 30; more++) ask(10, texture(), 400);
  expect(ask(1, first, 400)).toEqual([undefined]);
});

test("panels of one texture and size share a copy only if they are cut alike", () => {
  const shared = square(50);
  const panel = (key) => ({
    ...shared,
    slices: { key, columns: [], rows: [], box: { x: 0, y: 0, width: 9, height: 9 } },
  });
  for (let use = 0; use < 8; use++) copyOf(panel("wide corners"));
  vi.runAllTimers();
  expect(copyOf(panel("wide corners"))).toBeDefined();
  expect([panel("narrow corners"), shared].map(copyOf)).toEqual([undefined, undefined]);
});

test("what is expected has its copy at first sight, made once, unless it is too small or its theme is gone", () => {
  const [usual, small, gone] = [square(50), square(20), square(50)];
  copyAhead([gone, usual, small, usual]);
  gone.texture.source = null;
  vi.runAllTimers();
  expect(drawImage).toHaveBeenCalledTimes(1);
  expect([usual, small].map(copyOf)).toEqual([{ width: 50, height: 50 }, undefined]);
});

test("copies ahead stop at half the memory, with the first ones made", () => {
  const large = Array.from({ length: 40 }, () => square(400));
  copyAhead(large);
  vi.runAllTimers();
  expect(large.map(copyOf).findLastIndex(Boolean)).toBe(12);
  expect(drawImage).toHaveBeenCalledTimes(13);
});

test("a window that is dragged gets copies for its last size alone", () => {
  const sizes = [50, 60, 70].map((side) => [square(side), square(side)]);
  for (const sightings of sizes) copyAhead(sightings);
  vi.runAllTimers();
  expect(drawImage.mock.calls.map((call) => call.at(-1))).toEqual([70, 70]);
});
