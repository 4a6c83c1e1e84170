import { afterEach, expect, test, vi } from "vitest";
import { whenIdle } from "../../../src/core/whenIdle";

afterEach(() => vi.unstubAllGlobals());

/** Gives the function that grants an idle spell of so many milliseconds. */
function idleByHand() {
  const asked = [];
  vi.stubGlobal("requestIdleCallback", (work) => asked.push(work));
  return (ms) => {
    expect(asked).toHaveLength(1);
    asked.pop()({ timeRemaining: () => ms });
  };
}

test("a busy page does one chore at a time, and an idle one all, those added meanwhile too", () => {
  const idle = idleByHand();
  const done = [];
  for (const name of ["a", "b"]) whenIdle(() => done.push(name));
  whenIdle(() => whenIdle(() => done.push("c")));
  expect(done).toEqual([]);
  idle(0);
  expect(done).toEqual(["a"]);
  idle(10);
  expect(done).toEqual(["a", "b", "c"]);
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
