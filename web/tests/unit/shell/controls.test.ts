import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { gestureOf } from "../../../src/systems/input/gestures";
import { SEEDED, session, systems, UNIT } from "./fixtures";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const PLAN = { rounds: 10, lossLimit: 100 * UNIT, winLimit: null, stopOnFeature: false };
const types = (heard) => heard.map((event) => event.type).filter((type) => type.startsWith("UI/"));

/** Runs autoplay against these payouts, and gives the rounds played and why it stopped. */
function runAutoplay(plan, payouts, change = {}, during = (_parts) => {}) {
  const parts = systems(change);
  const played = [];
  parts.bus.on("UI/SPIN", () => {
    const payout = payouts[played.length] ?? 0;
    played.push(payout);
    parts.receive(payout);
    setTimeout(() => {
      during(parts);
      parts.finish(payout);
    }, 1000);
  });
  parts.autoplay.start({ ...PLAN, ...plan });
  vi.runAllTimers();
  return { ...parts, played, reason: parts.heard.find((event) => event.type === "AUTOPLAY_STOPPED")?.payload.reason };
}

describe("autoplay", () => {
  test("never passes a limit, and never stops short of all of them", () => {
    const plans = fc.record({
      rounds: fc.integer({ min: 1, max: 25 }),
      lossLimit: fc.integer({ min: 0, max: 12 * UNIT }),
      winLimit: fc.option(fc.integer({ min: 1, max: 6 * UNIT })),
    });
    const payouts = fc.array(fc.oneof(fc.constant(0), fc.nat(4 * UNIT)), { maxLength: 25 });
    fc.assert(
      fc.property(plans, payouts, (plan, payouts) => {
        const expected = [];
        for (let lost = 0; expected.length < plan.rounds && lost + UNIT <= plan.lossLimit; ) {
          const payout = payouts[expected.length] ?? 0;
          expected.push(payout);
          lost += UNIT - payout;
          if (payout >= (plan.winLimit ?? Infinity)) break;
        }
        const { played, store } = runAutoplay(plan, payouts);
        expect(played).toEqual(expected);
        expect(store.getState().autoplay).toBeNull();
      }),
      SEEDED,
    );
  });

  test("stops for a feature only if asked to", () => {
    const feature = ({ bus }) => bus.emit({ type: "FEATURE_TRIGGERED", payload: { kind: "FREE_SPIN" } });
    expect(runAutoplay({ stopOnFeature: true }, [], {}, feature)).toMatchObject({ played: [0], reason: "feature" });
    expect(runAutoplay({}, [], {}, feature).reason).toBe("done");
  });

  test("stops when the money runs out, and says so", () => {
    const { played, heard } = runAutoplay({}, [], { balance: 2.5 * UNIT });
    expect(played).toHaveLength(2);
    expect(heard.at(-1)).toEqual({ type: "UI/OPEN_MODAL", payload: { id: "noFunds" } });
  });

  test("does not go on into paid rounds when free rounds lapse", () => {
    const lapse = ({ store }) => store.dispatch({ type: "session", session: session(), now: Date.now() });
    const freeRounds = [{ id: "gift", stake: UNIT, remaining: 5 }];
    expect(runAutoplay({}, [], { freeRounds }, lapse)).toMatchObject({ played: [0], reason: "interrupted" });
  });

  test("stops when the connection is lost", () => {
    const drop = ({ store }) => store.dispatch({ type: "flag", flag: "online", on: false });
    expect(runAutoplay({}, [], {}, drop)).toMatchObject({ played: [0], reason: "interrupted" });
  });

  test("waits while a dialog is open", () => {
    const open = ({ store }) => store.dispatch({ type: "flag", flag: "modalOpen", on: true });
    const { played, store } = runAutoplay({}, [], {}, open);
    expect(played).toHaveLength(1);
    store.dispatch({ type: "flag", flag: "modalOpen", on: false });
    vi.runAllTimers();
    expect(played).toHaveLength(2);
  });

  test("counts no round that the stage did not start", () => {
    const { autoplay, bus, store, receive } = systems();
    autoplay.start(PLAN);
    vi.advanceTimersByTime(2000);
    expect(store.getState().autoplay.left).toBe(10);
    bus.on("UI/SPIN", () => receive(0));
    vi.advanceTimersByTime(2000);
    expect(store.getState().autoplay.left).toBe(9);
  });

  test("does not start where it is barred", () => {
    expect(runAutoplay({}, [], { rules: { autoplay: false } }).played).toEqual([]);
  });
});

describe("the spin button", () => {
  test("takes a double click as one spin, and a later press as a skip", () => {
    const { bus, controls, heard, receive } = systems();
    bus.on("UI/SPIN", () => receive(0));
    controls.primary();
    vi.advanceTimersByTime(120);
    controls.primary();
    expect(types(heard)).toEqual(["UI/SPIN"]);
    vi.advanceTimersByTime(300);
    controls.primary();
    expect(types(heard)).toEqual(["UI/SPIN", "UI/SKIP"]);
  });

  test("takes no press just after a dialog has closed over it", () => {
    const { controls, heard, store } = systems();
    for (const on of [true, false]) store.dispatch({ type: "flag", flag: "modalOpen", on });
    controls.primary();
    expect(types(heard)).toEqual([]);
  });

  test("skips nothing where a slam stop is barred", () => {
    const { controls, heard, receive } = systems({ rules: { slamStop: false } });
    receive(0);
    controls.primary();
    expect(types(heard)).toEqual([]);
  });

  test("leaves the stake alone while inputs are locked", async () => {
    const { controls } = systems();
    await controls.lockInputs();
    controls.stepStake(1);
    expect([controls.stake(), controls.maySpin()]).toEqual([UNIT, false]);
    controls.unlockInputs();
    controls.stepStake(1);
    controls.stepStake(1);
    expect([controls.stake(), controls.maySpin()]).toEqual([5 * UNIT, true]);
  });
});

test.each([
  [3, -4, 900, "tap"],
  [10, 120, 200, "swipe"],
  [0, -80, 200, "swipe"],
  [120, 70, 200, null],
  [0, 120, 2000, null],
  [0, 30, 100, null],
])("a pointer that moves by %i, %i in %i ms is %s", (dx, dy, milliseconds, expected) => {
  expect(gestureOf(dx, dy, milliseconds)).toBe(expected);
});
