import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Replay } from "../../../src/arcade/run/Replay";
import { RunClock } from "../../../src/arcade/run/RunClock";
import { RunLink } from "../../../src/arcade/run/RunLink";
import { inParts } from "../../../src/arcade/run/transcripts";
import { completed } from "../../../src/arcade/run/updates";
import { ApiError } from "../../../src/systems/net/errors";
import { SEEDED } from "../shell/fixtures";

const TICKS_PER_MS = 60 / 1000;
const info = (more = {}) => ({ id: "r1", mode: "new", ticksPerSecond: 60, speed: 1, options: {}, ...more });
const settled = () => new Promise((resolve) => setTimeout(resolve));

/** The clock's tick at each frame of 16 ms, while an update leaves every 50 ms and takes its delay to arrive. */
function follow(delays) {
  let arrival = 0;
  const arrivals = delays.map((delay, index) => {
    arrival = Math.max(arrival, index * 50 + delay);
    return { at: arrival, tick: index * 3 };
  });
  const first = arrivals.shift();
  const clock = new RunClock(first.tick, TICKS_PER_MS, first.at);
  const frames = [];
  for (let now = first.at; now < arrival; now += 16) {
    for (; arrivals[0]?.at <= now; arrivals.shift()) clock.hear(arrivals[0].tick, arrivals[0].at);
    frames.push({ now, tick: clock.advance(now) });
  }
  return frames;
}

describe("the run's clock", () => {
  test("is never ahead of the server, and never runs backwards", () => {
    const check = (delays) =>
      follow(delays).every(
        ({ now, tick }, index, all) => tick <= now * TICKS_PER_MS + 1e-6 && tick >= (all[index - 1]?.tick ?? 0),
      );
    fc.assert(fc.property(fc.array(fc.nat(3000), { minLength: 2, maxLength: 120 }), check), SEEDED);
  });

  test("keeps within a tenth of its pace under jitter", () => {
    const check = (delays) => {
      const frames = follow(delays);
      const steps = frames.slice(1).map(({ tick }, index) => (tick - frames[index].tick) / (16 * TICKS_PER_MS));
      return steps.every((step) => Math.abs(step - 1) < 0.1001);
    };
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 60, max: 200 }), { minLength: 60, maxLength: 120 }), check),
      SEEDED,
    );
  });

  test("stops a second after the last news", () => {
    expect(new RunClock(120, TICKS_PER_MS, 0).advance(60_000)).toBeCloseTo(180);
  });
});

describe("the link to a run", () => {
  /** A page whose server answers `play` with a first update, unless `refusal` is set. */
  async function linked(runInfo) {
    const socket = {};
    const server = {
      calls: [],
      refusal: undefined,
      push: (update) => socket.onPush({ update: { seq: 0, tick: 0, ...update } }),
    };
    const call = async (method, params) => {
      server.calls.push(params.resume ? "resume" : method);
      server.last = params;
      if (server.refusal) throw new ApiError({ code: server.refusal, status: 409 });
      if (method === "play") server.push({ run: runInfo, view: "first", seq: 4 });
    };
    const listener = { began: vi.fn(), updated: vi.fn(), ended: vi.fn(), lost: vi.fn() };
    const link = new RunLink({ enqueue: call, callOnce: call }, socket, listener);
    await link.play({});
    return { link, socket, server, listener };
  }

  test.each([
    ["a ticking run is left and resumed", {}, ["play", "leave", "resume"]],
    ["a run against the clock goes on", { againstClock: true }, ["play"]],
    ["a turn-based run needs no call", { ticksPerSecond: null }, ["play"]],
  ])("behind a dialog, %s, and takes no input", async (_, kind, calls) => {
    const { link, server, listener } = await linked(info(kind));
    link.cover(true);
    expect(await link.run.act("move")).toBe(false);
    // Uncovered before the server has answered.
    link.cover(false);
    await settled();
    expect([server.calls, link.run.isActive, listener.began.mock.calls.length]).toEqual([calls, true, 1]);
  });

  test("numbers inputs after the server's last, and tells of a refusal", async () => {
    const { link, server } = await linked(info({ ticksPerSecond: null }));
    expect(await link.run.act("move")).toBe(true);
    expect(server.last).toEqual({ run: "r1", seq: 5, tick: 0, action: "move" });
    server.refusal = "illegal_choice";
    expect([await link.run.act("move"), server.last.seq]).toEqual([false, 6]);
  });

  test("rejoins after a cut, but starts no new run if the old one has ended", async () => {
    const { link, socket, server, listener } = await linked(info());
    socket.onClose();
    await settled();
    expect([server.calls, link.run.isActive]).toEqual([["play", "resume"], true]);
    server.refusal = "no_open_run";
    socket.onClose();
    await settled();
    expect([listener.lost.mock.calls, link.run]).toEqual([[["arcade.endedAway"]], undefined]);
  });

  test("drops a socket that has fallen silent", async () => {
    const { link, socket } = await linked(info());
    socket.drop = vi.fn();
    link.checkPulse(link.run.heardAt + 1000);
    expect(socket.drop).not.toHaveBeenCalled();
    link.checkPulse(link.run.heardAt + 5000);
    expect(socket.drop).toHaveBeenCalledOnce();
  });

  test("keeps one view through an endless game's segments, and ignores a run that it has left", async () => {
    const { link, server, listener } = await linked(info({ endless: true }));
    server.push({ tick: 9, events: ["hit"] });
    server.push({ run: info({ id: "r2", mode: "continued", endless: true }), view: "next" });
    link.leave();
    server.push({ tick: 3, view: "late" });
    const shown = listener.updated.mock.calls.map(([{ view, fresh }]) => [view, fresh]);
    expect(shown).toEqual([
      ["first", true],
      ["first", false],
      ["next", true],
    ]);
    expect(listener.began).toHaveBeenCalledOnce();
  });
});

describe("a replay", () => {
  function recorded(kind, part) {
    const replay = new Replay(info(kind));
    replay.receive({ tick: 0, run: info(kind), view: 0 });
    for (const step of [1, 2, 3]) replay.receive({ tick: step * 30, [part]: step, events: [step] });
    return replay;
  }

  test("runs on its own time, and waits for what has not arrived", () => {
    const replay = recorded({}, "view");
    expect([0, 0.6, 9].map((seconds) => replay.due(seconds, true).map(({ view }) => view))).toEqual([[0], [1], [2, 3]]);
    expect([replay.tick, replay.isOver]).toEqual([90, false]);
  });

  test("of turns waits for the view to finish each", () => {
    const replay = recorded({ ticksPerSecond: null }, "view");
    expect([true, false, true].map((isIdle) => replay.due(5, isIdle).length)).toEqual([1, 0, 1]);
  });

  test("jumps straight to a view, but goes through every event of a game with frames", () => {
    expect(recorded({}, "view").seek(2)).toMatchObject([{ view: 2, events: [], fresh: true }]);
    expect(
      recorded({}, "frame")
        .seek(2)
        .flatMap(({ events }) => events),
    ).toEqual([1, 2]);
  });
});

test("a patch makes a new view, and leaves the last as it was", () => {
  const view = { "a/b": 1, shop: { tier: 2 }, chests: [{ health: 5 }, { health: 7 }] };
  const last = completed({ tick: 0, view: structuredClone(view), choices: ["hit"] }, undefined);
  const patch = [
    { op: "remove", path: "/chests/0" },
    { op: "replace", path: "/chests/0/health", value: 6 },
    { op: "add", path: "/chests/1", value: { health: 9 } },
    { op: "replace", path: "/a~1b", value: null },
  ];
  const next = completed({ tick: 1, patch }, last);
  expect(next.view).toEqual({ "a/b": null, shop: { tier: 2 }, chests: [{ health: 6 }, { health: 9 }] });
  expect([last.view, next.choices, next.view.shop === last.view.shop]).toEqual([view, [], true]);
});

describe("a transcript from a file", () => {
  test("goes in frames that a server takes, with no input lost", () => {
    const inputs = Array.from({ length: 9000 }, (_, tick) => ({ tick, action: "é".repeat(tick % 40) }));
    const { parts, ...rest } = inParts({ transcript: { format: 1, inputs } });
    expect(rest).toEqual({ transcript: { format: 1, inputs: [] }, uploaded: 9000 });
    expect(parts.flatMap((part) => part.inputs)).toEqual(inputs);
    for (const part of parts) {
      expect([part.at, Buffer.byteLength(JSON.stringify(part)) < 61_000]).toEqual([part.inputs[0].tick, true]);
    }
  });

  test("is not sent if one piece of it is too large", () => {
    const large = "a".repeat(60_001);
    expect([large, { inputs: [large] }, { inputs: [], large }].map(inParts)).toEqual([undefined, undefined, undefined]);
  });
});
