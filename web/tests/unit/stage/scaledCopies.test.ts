import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { scaledCopy } from "../../../src/core/scaledCopies";

const texture = () => ({ frame: { x: 1, y: 2, width: 3, height: 4 }, source: { resolution: 2 } });
const picture = {};
const drawImage = vi.fn();
const ask = (times, of, side) => Array.from({ length: times }, () => scaledCopy(of, picture, side, side));

beforeEach(() => {
  drawImage.mockClear();
  vi.useFakeTimers({ toFake: ["performance"] });
  vi.stubGlobal("document", { createElement: () => ({ getContext: () => ({ drawImage }) }) });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a size that settles is scaled once, from the frame's own pixels", () => {
  const copies = ask(20, texture(), 50);
  expect(copies[0]).toBeUndefined();
  expect(copies[19]).toMatchObject({ width: 50, height: 50 });
  expect(drawImage.mock.calls).toEqual([[picture, 2, 4, 6, 8, 0, 0, 50, 50]]);
});

test("a size that a pulse only passes through gets no copy", () => {
  const pulsing = texture();
  for (let pulse = 0; pulse < 20; pulse++) {
    expect(ask(2, pulsing, 50)).toEqual([undefined, undefined]);
    vi.advanceTimersByTime(500);
  }
});

test("copies are dropped once they take too much memory", () => {
  const first = texture();
  expect(ask(10, first, 400).at(-1)).toBeDefined();
  for (let more = 0; more < 30; more++) ask(10, texture(), 400);
  expect(ask(1, first, 400)).toEqual([undefined]);
});
