import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { copyAhead, dropsOfCopies, earnCopy, readyCopy } from "../../../src/core/canvas/scaledCopies";

const drawImage = vi.hoisted(() => vi.fn());
vi.mock("../../../src/core/canvas/bitmap", () => ({
  makeBitmap(width, height, draw) {
    draw({ drawImage, scale() {}, translate() {} });
    return { width, height };
  },
}));

class Bitmap {
  width = 64;
}

function square(side) {
  const texture = { frame: { x: 1, y: 2, width: 3, height: 4 }, source: { resolution: 2, resource: new Bitmap() } };
  return { texture, width: side, height: side };
}

/** As a theme swap does. */
const close = ({ texture }) => Object.assign(texture.source.resource, { width: 0 });

/** Draws it once a frame, and gives the copy that each frame found. */
function show(frames, sighting) {
  return Array.from({ length: frames }, () => {
    vi.advanceTimersByTime(16);
    const copy = readyCopy(sighting);
    if (!copy) earnCopy(sighting, Date.now());
    return copy;
  });
}

function expectAndWait(sightings) {
  copyAhead(sightings);
  vi.runAllTimers();
}

beforeEach(() => {
  drawImage.mockClear();
  vi.useFakeTimers();
  vi.stubGlobal("ImageBitmap", Bitmap);
});
afterEach(() => {
  vi.runAllTimers();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a size that settles is scaled once, from the frame's own pixels", () => {
  const sighting = square(50);
  const copies = show(20, sighting);
  expect(copies[0]).toBeUndefined();
  expect(copies[19]).toEqual({ width: 50, height: 50 });
  expect(drawImage.mock.calls).toEqual([[sighting.texture.source.resource, 2, 4, 6, 8, 0, 0, 50, 50]]);
});

test("a size that a pulse only passes through gets no copy", () => {
  const pulsing = square(50);
  for (let pulse = 0; pulse < 20; pulse++) {
    expect(show(2, pulsing)).toEqual([undefined, undefined]);
    vi.advanceTimersByTime(500);
  }
});

test("a picture that is closed before its turn is not read", () => {
  const sighting = square(50);
  show(8, sighting);
  close(sighting);
  expect(show(10, sighting).at(-1)).toBeUndefined();
  expect(drawImage).not.toHaveBeenCalled();
});

test("earned copies are dropped once they take too much memory, and those made ahead stay", () => {
  const [first, expected] = [square(400), square(400)];
  expectAndWait([expected]);
  expect(show(10, first).at(-1)).toBeDefined();
  const drops = dropsOfCopies();
  for (let more = 0; more < 30; more++) show(10, square(400));
  expect([first, expected].map(readyCopy)).toEqual([undefined, { width: 400, height: 400 }]);
  expect(dropsOfCopies()).toBe(drops + 1);
});

test("panels of one texture and size share a copy only if they are cut alike", () => {
  const shared = square(50);
  const panel = (key) => ({
    ...shared,
    slices: { key, columns: [], rows: [], box: { x: 0, y: 0, width: 9, height: 9 } },
  });
  show(10, panel("wide corners"));
  expect(readyCopy(panel("wide corners"))).toBeDefined();
  expect([panel("narrow corners"), shared].map(readyCopy)).toEqual([undefined, undefined]);
});

test("what is expected is copied once, unless it is too small or its theme is gone", () => {
  const [usual, small, gone] = [square(50), square(20), square(50)];
  copyAhead([gone, usual, small, usual]);
  close(gone);
  vi.runAllTimers();
  expect(drawImage).toHaveBeenCalledTimes(1);
  expect([usual, small].map(readyCopy)).toEqual([{ width: 50, height: 50 }, undefined]);
});

test("copies ahead stop at their memory's end, with the first ones made", () => {
  const large = Array.from({ length: 40 }, () => square(500));
  expectAndWait(large);
  expect(large.map(readyCopy).findLastIndex(Boolean)).toBe(7);
  expect(drawImage).toHaveBeenCalledTimes(8);
});

test("a window that is dragged gets copies for its last size alone, and a redraw at that size keeps them", () => {
  const sizes = [50, 60, 70].map((side) => [square(side), square(side)]);
  for (const sightings of sizes) copyAhead(sightings);
  vi.runAllTimers();
  expectAndWait(sizes[2].map((sighting) => ({ ...sighting })));
  expect(drawImage.mock.calls.map((call) => call.at(-1))).toEqual([70, 70]);
});
