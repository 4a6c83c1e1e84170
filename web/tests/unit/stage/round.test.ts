import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { Clock } from "../../../src/core/Clock";
import { EventBus } from "../../../src/core/EventBus";
import { FeatureRegistry } from "../../../src/features/FeatureRegistry";
import { creditsToMoney } from "../../../src/sheet/money";
import { RoundController } from "../../../src/slot/controllers/RoundController";
import { RoundMachine } from "../../../src/slot/controllers/RoundMachine";
import { openingScreen } from "../../../src/slot/controllers/screens";
import { buildStopMap } from "../../../src/slot/controllers/stopMap";
import { fallDistances, GridShape } from "../../../src/slot/Grid";
import { Pace } from "../../../src/slot/Pace";

const NAMES = ["PLUM", "BELL", "BAR", "STAR"];
const sheet = {
  rows: [1, 1, 1, 1],
  cost: 10,
  symbols: NAMES.map((name) => ({ name })),
  features: [{ type: "freeGames", symbol: "STAR", spins: [{ min: 3, max: null, value: 1 }], retrigger: false }],
  reelSets: [{ id: "base", strips: Array(4).fill([0, 1, 2, 3]) }],
};
const spin = (index, row) => ({
  type: "spin",
  index,
  reelSet: "base",
  stops: row.map((name) => NAMES.indexOf(name)),
  screen: row.map((name) => [name]),
});
const wins = (credits, total) => ({ type: "wins", wins: [{ credits }], credits, total });
const result = {
  roundId: "r-17",
  stake: 1_000_000,
  payout: 3_500_000,
  stops: [3, 3, 3, 0],
  wins: [{ line: 0, amount: 3_000_000, symbols: ["BAR", "BAR", "BAR"] }],
  features: [{ id: "freeGames", spins: 1, multiplier: 3 }],
  nextState: "IDLE",
  events: [
    spin(0, ["STAR", "STAR", "STAR", "PLUM"]),
    wins(5, 5),
    { type: "freeGamesStarted", spins: 1, multiplier: 3 },
    { type: "freeSpin", number: 1, of: 1 },
    spin(1, ["BAR", "BAR", "BAR", "BELL"]),
    wins(30, 35),
    { type: "freeGamesEnded", spins: 1, credits: 30 },
    { type: "roundEnded", credits: 35 },
  ],
};

function setUp(parts = {}) {
  const bus = new EventBus();
  const log = [];
  const events = [];
  const note = (text) => () => void log.push(text);
  bus.onAny((event) => {
    events.push(event);
    log.push(event.type === "ROUND_STATE" ? event.payload.to : event.type);
  });
  const memory = parts.memory ?? { round: null, shown: 0 };
  const controller = new RoundController({
    ...{ bus, sheet, memory, features: [] },
    ui: { maySpin: () => true, lockInputs: note("lock"), unlockInputs: note("unlock") },
    spin: async () => note("request")() ?? result,
    smallestUnit: 10_000,
    minRoundMs: () => 0,
    celebratesLosses: () => true,
    setReplaying: () => {},
    setCatchingUp: () => {},
    ...parts,
  });
  const idle = () => vi.waitFor(() => expect(log.at(-1)).toBe("IDLE"), { interval: 2 });
  const play = (event = { type: "UI/SPIN" }) => bus.emit(event) ?? idle();
  const payloads = (type) => events.filter((event) => event.type === type).map(({ payload }) => payload);
  return { bus, log, controller, memory, play, idle, payloads };
}

describe("a round", () => {
  it("locks, asks, reveals, pays and unlocks, through every state in order", async () => {
    const { log, play, payloads } = setUp();
    await play();
    expect(log.filter((entry) => !/^(ROUND_EVENT|STAGE|UI)/.test(entry))).toEqual([
      ...["lock", "request", "SPIN_REQUESTED", "SPIN_START", "RESULT_RECEIVED"],
      ...["REVEAL", "SPIN_STOP", "WIN_EVALUATED", "WINS_APPLIED", "FEATURES", "SPIN_STOP", "WIN_EVALUATED"],
      ...["ROUND_END", "ROUND_END", "unlock", "IDLE"],
    ]);
    expect(payloads("SPIN_STOP")[0].stops).toEqual(result.stops);
    expect(payloads("WIN_EVALUATED")).toEqual([{ total: 500_000 }, { total: 3_500_000 }]);
    expect(payloads("ROUND_END")).toEqual([{ roundId: "r-17", stake: 1_000_000, payout: 3_500_000, replay: false }]);
  });

  it("waits for each view before the next event, however long each takes", async () => {
    const { bus, play, payloads } = setUp();
    let open = 0;
    const overlaps = [];
    for (const [type, delay] of [
      ["STAGE/STOP_REELS", 12],
      ["STAGE/HIGHLIGHT", 1],
    ]) {
      bus.on(type, ({ waitUntil }) =>
        waitUntil(new Promise((done) => setTimeout(done, delay, open++)).then(() => open--)),
      );
    }
    bus.on("ROUND_EVENT", () => overlaps.push(open));
    await play();
    expect(overlaps).toEqual(result.events.map(() => 0));
    expect(payloads("ROUND_EVENT_SHOWN").map(({ event }) => event)).toEqual(result.events);
  });

  it("takes one spin at a time, and none that the guard refuses", async () => {
    const { bus, log, play } = setUp();
    bus.emit({ type: "UI/SPIN" });
    bus.emit({ type: "UI/REPLAY", payload: result });
    await play();
    expect(log.filter((entry) => entry === "RESULT_RECEIVED")).toHaveLength(1);
    const barred = setUp({ ui: { maySpin: () => false } });
    barred.bus.emit({ type: "UI/SPIN" });
    expect(barred.log).toEqual(["UI/SPIN"]);
  });

  it("puts the reels back when the server refuses", async () => {
    const { log, play, payloads } = setUp({
      spin: () => Promise.reject("no funds"),
      memory: { round: result, shown: 8 },
    });
    await play();
    expect(payloads("STAGE/SET_SCREEN")).toEqual([{ screen: result.events[4].screen }]);
    expect(log.slice(-3)).toEqual(["ROUND_FAILED", "unlock", "IDLE"]);
  });

  it("is not over before the jurisdiction's shortest round", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "performance"] });
    const { bus, controller } = setUp({ minRoundMs: () => 2500 });
    bus.emit({ type: "UI/SPIN" });
    const stateAfter = (ms) => vi.advanceTimersByTimeAsync(ms).then(() => controller.machine.state);
    const states = [await stateAfter(2499), await stateAfter(2)];
    vi.useRealTimers();
    expect(states).toEqual(["ROUND_END", "IDLE"]);
  });

  it("celebrates only a total above the stake where losses may not be celebrated", async () => {
    const { play, payloads } = setUp({ celebratesLosses: () => false });
    await play();
    expect(payloads("STAGE/HIGHLIGHT").map(({ celebrate }) => celebrate)).toEqual([false, true]);
  });

  it.each(result.events.map((_, shown) => shown))("resumes from event %d without asking the server", async (shown) => {
    const { controller, log, memory, payloads } = setUp({ memory: { round: result, shown } });
    await controller.resume();
    expect(payloads("ROUND_EVENT").map(({ event }) => event)).toEqual(result.events.slice(shown));
    expect(payloads("WIN_EVALUATED").at(-1).total).toBe(result.payout);
    expect([log.includes("request"), log.at(-1), memory.shown]).toEqual([false, "IDLE", 8]);
  });

  it("hands a spin that is still on its way to the next controller", async () => {
    let answer = null;
    const first = setUp({
      spin: () =>
        new Promise((resolve) => {
          answer = resolve;
        }),
    });
    first.bus.emit({ type: "UI/SPIN" });
    await vi.waitFor(() => expect(answer).not.toBeNull());
    first.controller.destroy();
    const second = setUp({ memory: first.memory });
    await Promise.all([second.controller.resume(), answer(result)]);
    expect([first.payloads("ROUND_END").length, second.payloads("ROUND_END").length]).toEqual([0, 1]);
  });

  it("says nothing more, and leaves its place in the round, once it is destroyed", async () => {
    const { bus, controller, log, memory } = setUp();
    const destroyed = new Promise((resolve) => {
      bus.on("STAGE/HIGHLIGHT", () => resolve(controller.destroy()));
    });
    bus.emit({ type: "UI/SPIN" });
    await destroyed;
    await new Promise((resolve) => setTimeout(resolve));
    expect([log.slice(-3), memory.shown]).toEqual([["STAGE/HIGHLIGHT", "unlock", "IDLE"], 1]);
  });

  it("replays without touching the player's own round", async () => {
    const { memory, play, payloads } = setUp();
    await play({ type: "UI/REPLAY", payload: result });
    expect(payloads("ROUND_END")[0].replay).toBe(true);
    expect(memory).toEqual({ round: null, shown: 0 });
    expect(payloads("STAGE/SET_SCREEN")).toEqual([{ screen: openingScreen(sheet) }]);
  });

  it("shows only the win of a round from another grid", async () => {
    const { play, payloads } = setUp();
    await play({ type: "UI/REPLAY", payload: { ...result, events: [spin(0, ["BAR", "BAR"])] } });
    expect([payloads("STAGE/STOP_REELS"), payloads("WIN_EVALUATED")]).toEqual([[], [{ total: result.payout }]]);
  });

  it("shows only the win of a round from a game file with another cost", async () => {
    const { play, payloads } = setUp({ sheet: { ...sheet, cost: 20 } });
    await play({ type: "UI/REPLAY", payload: result });
    expect([payloads("STAGE/HIGHLIGHT"), payloads("WIN_EVALUATED")]).toEqual([[], [{ total: result.payout }]]);
  });

  it("refuses to skip a state", () => {
    expect(() => new RoundMachine(new EventBus()).go("REVEAL")).toThrow("from IDLE to REVEAL");
  });

  it("turns credits into money exactly, beyond 2^53", () => {
    expect(creditsToMoney(100_000_003, 1_000_000_007, 300)).toBe(333_333_345_666_666);
  });
});

describe("features", () => {
  const create = () => FeatureRegistry.create(null, {}, () => true);

  it("enters, hears events and exits by the contract", async () => {
    const calls = [];
    const undo = FeatureRegistry.register("bonus", {
      id: "bonus",
      canEnter: (ctx) => ctx.event.type === "freeGamesStarted",
      enter: async (ctx) => calls.push(`enter ${ctx.index}`),
      onRoundEvent: (evt, ctx) => calls.push(evt.type === "wins" ? ctx.money(evt.credits) : evt.type),
      // It never says that it is over, as when the cap cuts a feature short.
      isOver: () => false,
      exit: async (ctx) => calls.push(`exit ${ctx.index}`),
    });
    const { play, payloads } = setUp({ features: create() });
    undo();
    await play();
    expect(calls).toEqual(["enter 2", "freeGamesStarted", "freeSpin", "spin", 3_000_000, "freeGamesEnded", "exit 7"]);
    expect([payloads("feature:enter"), payloads("feature:exit")]).toEqual([[{ id: "bonus" }], [{ id: "bonus" }]]);
  });

  it("accepts a controller with no context", async () => {
    const calls = [];
    const undo = FeatureRegistry.register("greeting", {
      canEnter: () => calls.length === 0,
      enter: async () => calls.push("enter"),
      exit: async () => calls.push("exit"),
    });
    const { play } = setUp({ features: create() });
    undo();
    await play();
    expect(calls).toEqual(["enter", "exit"]);
  });

  it("finishes the round when a feature or a view fails", async () => {
    const fail = () => Promise.reject(new Error("broken"));
    const { bus, play, payloads } = setUp({
      features: [{ id: "bad", canEnter: ({ index }) => index === 1, enter: fail, exit: fail }],
    });
    bus.on("STAGE/STOP_REELS", ({ waitUntil }) => waitUntil(fail()));
    await play();
    expect(payloads("ERROR")).toHaveLength(4);
    expect(payloads("STAGE/SET_SCREEN").at(-1).screen).toEqual(result.events[4].screen);
    expect(payloads("ROUND_END")[0].payout).toBe(result.payout);
  });

  it("says what a feature lacks", () => {
    expect(() => FeatureRegistry.register("half", { id: "half", canEnter: () => true })).toThrow("enter, exit");
  });
});

describe("reels", () => {
  const anticipated = (index, row) => buildStopMap(sheet, spin(index, row)).map((stop) => stop.anticipated);

  it("anticipates while a feature is one symbol away, and can still be won", () => {
    expect(anticipated(0, ["STAR", "STAR", "BAR", "BAR"])).toEqual([false, false, true, true]);
    expect(anticipated(0, ["STAR", "STAR", "STAR", "BAR"])).toEqual([false, false, true, false]);
    expect(anticipated(1, ["STAR", "STAR", "BAR", "BAR"])).toEqual([false, false, false, false]);
  });

  it("never lets a reel's timing depend on what it or a later reel holds", () => {
    const row = fc.array(fc.constantFrom(...NAMES), { minLength: 4, maxLength: 4 });
    const property = fc.property(row, row, fc.nat(3), (one, other, reel) => {
      const mixed = [...one.slice(0, reel), ...other.slice(reel)];
      expect(anticipated(0, mixed)[reel]).toBe(anticipated(0, one)[reel]);
    });
    fc.assert(property, { seed: 4 });
  });

  it("opens on a screen whose neighbours differ", () => {
    expect(openingScreen(sheet)).toEqual([["PLUM"], ["BELL"], ["BAR"], ["STAR"]]);
  });

  it("centres short reels, and drops survivors past the holes below them", () => {
    const grid = new GridShape([2, 4, 3]);
    expect([grid.centre([0, 0]), grid.centre([1, 0]), grid.centre([2, 1])]).toEqual([
      { x: -160, y: -80 },
      { x: 0, y: -240 },
      { x: 160, y: 0 },
    ]);
    expect(fallDistances(5, [1, 3])).toEqual([2, 2, 2, 1, 0]);
  });

  it("hurries one event for a skip, and a whole round for turbo", () => {
    const [bus, clock] = [new EventBus(), new Clock()];
    let turbo = false;
    new Pace(bus, clock, () => turbo);
    const speedAfter = (type, payload) => bus.emit({ type, payload }) ?? clock.speed;
    expect(speedAfter("UI/SKIP")).toBe(1);
    expect(speedAfter("ROUND_STATE", { from: "IDLE", to: "SPIN_REQUESTED" })).toBe(1);
    expect([
      speedAfter("UI/SKIP"),
      speedAfter("ROUND_EVENT", { index: 0 }),
      speedAfter("ROUND_EVENT", { index: 1 }),
    ]).toEqual([6, 6, 1]);
    turbo = true;
    expect([
      speedAfter("ROUND_EVENT", { index: 2 }),
      speedAfter("ROUND_STATE", { from: "ROUND_END", to: "IDLE" }),
    ]).toEqual([1.8, 1]);
  });
});
