import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { whenIdle } from "../../../src/core/whenIdle";

beforeEach(() => vi.useFakeTimers({ toFake: ["performance"] }));
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Gives the function that grants an idle spell of so many milliseconds. */
function idleByHand() {
  const asked = [];
  vi.stubGlobal("requestIdleCallback", (work) => asked.push(work));
  return (ms) => {
    expect(asked).toHaveLength(1);
    asked.pop()({ timeRemaining: () => ms });
  };
}

test("a busy page does a few chores at a time, and an idle one all, those added meanwhile too", () => {
  const idle = idleByHand();
  const done = [];
  const chore = (name) => () => {
    vi.advanceTimersByTime(1);
    done.push(name);
  };
  for (const name of "abcd") whenIdle(chore(name));
  whenIdle(() => whenIdle(chore("e")));
  expect(done).toEqual([]);
  idle(0);
  expect(done.join("")).toBe("ab");
  idle(10);
  expect(done.join("")).toBe("abcde");
});

test("a chore that fails is reported, and stops no other", () => {
  const idle = idleByHand();
  const next = vi.fn();
  whenIdle(() => {
    throw new Error("no memory");
  });
  whenIdle(next);
  expect(() => idle(10)).toThrow("no memory");
  idle(10);
  expect(next).toHaveBeenCalledOnce();
});
