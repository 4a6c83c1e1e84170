import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { obstacle } from "../../../src/systems/compliance";
import { Store } from "../../../src/systems/state/Store";
import { selectCelebrating, selectIdle, selectStake, selectTurbo } from "../../../src/systems/state/selectors";
import { parseSettings } from "../../../src/systems/state/settings";
import { initialState } from "../../../src/systems/state/state";
import { selectStakeLabel } from "../../../src/ui/hud/meters";
import { activity, SEEDED, session, systems, UNIT } from "./fixtures";

describe("the store", () => {
  test("tells a watcher of changes only, until it leaves", () => {
    const store = new Store((state, change) => ({ ...state, ...change }), { a: 1, b: 1 });
    const seen = [];
    const leave = store.watch(
      (state) => state.a,
      (a) => seen.push(a),
    );
    for (const change of [{ b: 2 }, { a: 2 }, { a: 2 }]) store.dispatch(change);
    leave();
    store.dispatch({ a: 3 });
    expect(seen).toEqual([2]);
  });

  test("hands no watcher a stale value when another one dispatches", () => {
    const store = new Store((_, next) => next, 0);
    const seen = [];
    store.watch(Number, (value) => value === 1 && store.dispatch(2));
    store.watch(Number, (value) => seen.push(value));
    store.dispatch(1);
    expect(seen).toEqual([2]);
  });
});

describe("the meters", () => {
  test("hold a win back until its round has been shown, even across a refresh", () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(50 * UNIT), fc.boolean()), { maxLength: 30 }), (rounds) => {
        const { store, receive, finish } = systems();
        let ledger = 100 * UNIT;
        for (const [payout, isRefreshed] of rounds) {
          const before = ledger - UNIT;
          ledger = before + payout;
          receive(payout);
          const fresh = session({ balance: ledger, activity: activity({ netPosition: ledger - 100 * UNIT }) });
          if (isRefreshed) store.dispatch({ type: "session", session: fresh, now: 0 });
          expect(store.getState()).toMatchObject({ balance: before, netPosition: before - 100 * UNIT, win: 0 });
          finish(payout);
          expect(store.getState()).toMatchObject({ balance: ledger, netPosition: ledger - 100 * UNIT, win: payout });
        }
      }),
      SEEDED,
    );
  });

  test.each([
    ["a bought round", { stake: UNIT, price: 100 * UNIT }, "hud.cost"],
    ["a free round at another stake", { stake: UNIT / 5, price: 0 }, "hud.stake"],
    ["a plain round at another stake", { stake: 5 * UNIT, price: 5 * UNIT }, "hud.stake"],
  ])("label %s alike when it is played and replayed", (_, round, label) => {
    const { store, bus, receive, finish } = systems();
    receive(0, round);
    expect(store.select(selectStakeLabel)).toBe(label);
    finish(0);
    expect(store.select(selectStakeLabel)).toBe("hud.stake");
    bus.emit({ type: "UI/REPLAY", payload: round });
    expect(store.select(selectStakeLabel)).toBe(label);
  });

  test("take nothing off for a win that the wallet refused", () => {
    const { store, receive, finish } = systems();
    receive(7 * UNIT, { status: "owed", balance: 99 * UNIT });
    expect(store.getState().balance).toBe(99 * UNIT);
    finish(7 * UNIT);
    expect(store.getState().balance).toBe(99 * UNIT);
  });

  test("show a replay's win only while it lasts, and leave the balance alone", () => {
    const { bus, store, receive, finish, setRound } = systems();
    receive(2 * UNIT);
    finish(2 * UNIT);
    bus.emit({ type: "UI/REPLAY", payload: { roundId: "old", stake: 5 * UNIT, payout: 9 * UNIT, events: [] } });
    setRound("REVEAL");
    bus.emit({ type: "WIN_EVALUATED", payload: { total: 9 * UNIT } });
    expect(store.getState()).toMatchObject({ replaying: true, roundStake: 5 * UNIT, win: 9 * UNIT });
    finish(9 * UNIT, true);
    expect(store.getState()).toMatchObject({ replaying: false, roundStake: UNIT, win: 2 * UNIT, balance: 101 * UNIT });
    expect(store.select(selectIdle)).toBe(true);
  });
});

test("a stake is remembered only for the money that it was chosen in", () => {
  const euros = { playMoney: false, currency: "EUR" };
  const nextStake = (chosenIn, openedIn) => {
    const { store } = systems(chosenIn);
    store.dispatch({ type: "stake", stake: 5 * UNIT });
    return initialState(session(openedIn), store.getState().settings, "en", 0).stake;
  };
  expect([nextStake({}, {}), nextStake(euros, euros)]).toEqual([5 * UNIT, 5 * UNIT]);
  expect([nextStake({}, euros), nextStake({ ...euros, currency: "SEK" }, euros)]).toEqual([UNIT / 5, UNIT / 5]);
});

describe("a jurisdiction", () => {
  test.each([
    [true, UNIT / 2, true],
    [false, UNIT / 2, false],
    [false, UNIT, false],
    [false, UNIT + 1, true],
    [true, 0, false],
  ])("with celebrateLosses %s takes a return of %i as a win: %s", (celebrateLosses, payout, expected) => {
    const { store, receive, finish } = systems({ rules: { celebrateLosses } });
    receive(payout);
    finish(payout);
    expect(store.select(selectCelebrating)).toBe(expected);
  });

  test("overrules turbo that was chosen elsewhere", () => {
    const state = initialState(session({ rules: { turbo: false } }), parseSettings({ turbo: true }), "en", 0);
    expect(selectTurbo(state)).toBe(false);
  });

  const gift = { id: "f", stake: 5 * UNIT, remaining: 1 };
  test.each([
    ["nothing", {}, null],
    ["the last stake", { balance: UNIT }, null],
    ["an empty wallet", { balance: UNIT - 1 }, "noFunds"],
    ["a free round on an empty wallet", { balance: 0, freeRounds: [gift] }, null],
    [
      "a loss up to the limit",
      { rules: { lossLimit: 3 * UNIT }, activity: activity({ netPosition: -2 * UNIT }) },
      null,
    ],
    [
      "a loss past it",
      { rules: { lossLimit: 3 * UNIT }, activity: activity({ netPosition: -2.5 * UNIT }) },
      "lossLimit",
    ],
    ["the shortest round", { rules: { minRoundMs: 5000 }, activity: activity({ nextRoundInMs: 5000 }) }, null],
    ["a longer wait", { rules: { minRoundMs: 5000 }, activity: activity({ nextRoundInMs: 60_000 }) }, "break"],
    ["time that is up", { rules: { timeLimitMs: 900 }, activity: activity({ elapsedMs: 900 }) }, "timeLimit"],
    ["a check that is due", { activity: activity({ realityCheckInMs: 0 }) }, "realityCheck"],
  ])("judges %s", (_, change, expected) => {
    expect(obstacle(initialState(session(change), parseSettings({}), "en", 50), 50)).toBe(expected);
  });
});

describe("settings", () => {
  test("that are damaged still give a stake on offer", () => {
    const damaged = fc.record({ turbo: fc.jsonValue(), stakes: fc.record({ g: fc.jsonValue() }) });
    fc.assert(
      fc.property(fc.oneof(fc.jsonValue(), damaged), (stored) => {
        const state = initialState(session(), parseSettings(stored), "en", 0);
        expect(state.stakes).toContain(selectStake(state));
        expect(typeof state.settings.turbo).toBe("boolean");
      }),
      SEEDED,
    );
  });

  test("never start real money above the lowest stake, or above a remembered one", () => {
    const stakeOf = (stored) => initialState(session({ playMoney: false }), parseSettings(stored), "en", 0).stake;
    expect([stakeOf({}), stakeOf({ stakes: { "g/FUN": 4 * UNIT } })]).toEqual([UNIT / 5, UNIT]);
  });
});
