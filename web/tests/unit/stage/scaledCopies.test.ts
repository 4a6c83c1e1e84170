import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { scaledCopy } from "../../../src/core/canvas/scaledCopies";

const drawImage = vi.hoisted(() => vi.fn());
vi.mock("../../../src/core/canvas/bitmap", () => ({
  makeBitmap(width, height, draw) {
    draw({ drawImage });
    return { width, height };
  },
}));

const texture = () => ({ frame: { x: 1, y: 2, width: 3, height: 4 }, source: { resolution: 2 } });
const picture = { width: 64 };

/** Asks once a frame. */
function ask(frames, of, side, from = picture) {
  return Array.from({ length: frames }, () => {
    vi.advanceTimersByTime(16);
    return scaledCopy(of, from, side, side, Date.now());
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
