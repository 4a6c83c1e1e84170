import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Animations } from "../../../src/core/animation/Animations";
import { bezierPoint } from "../../../src/core/animation/bezier";
import { resolveEase, spring } from "../../../src/core/animation/easing";
import { Timeline } from "../../../src/core/animation/Timeline";
import { Clock, cappedDelta } from "../../../src/core/Clock";
import { EventBus } from "../../../src/core/EventBus";
import { TraceEffect } from "../../../src/slot/TraceEffect";

describe("a timeline", () => {
  it("takes TweenOpts as JSON, with from, to, repeat and yoyo", () => {
    const opts = JSON.parse('{"dur":0.5,"ease":"outCubic","from":{"y":4},"to":{"y":-20},"repeat":1,"yoyo":true}');
    const target = { y: 99 };
    const timeline = Timeline().to(target, opts);
    expect(timeline.duration).toBe(1);
    const at = (time) => timeline.seek(time) && target.y;
    expect([at(0), at(0.25), at(0.5), at(0.75), at(1)]).toEqual([4, -17, -20, -17, 4]);
  });

  it("starts each tween from where the one before left off", () => {
    const target = { x: 0 };
    const timeline = Timeline().to(target, { x: 10, dur: 1 }).to(target, { x: 30, dur: 1, ease: "linear" });
    timeline.seek(1.5);
    expect(target.x).toBe(20);
    timeline.seek(0);
    expect(target.x).toBe(0);
  });

  it("takes a step of no length again each time that it is passed forwards", () => {
    const target = { x: 0 };
    const timeline = Timeline().wait(1).to(target, { x: 5, dur: 0 }).wait(1).seek(2);
    target.x = 0;
    expect([timeline.seek(0) && target.x, timeline.seek(2) && target.x]).toEqual([0, 5]);
  });

  it("ends in the same state, with each call made once and in order, however time is cut", () => {
    const step = fc.record({ start: fc.integer({ min: 0, max: 20 }), dur: fc.integer({ min: 0, max: 9 }) });
    const frames = fc.array(fc.double({ min: 0.001, max: 1.5, noNaN: true }), { minLength: 1, maxLength: 6 });
    const property = fc.property(fc.array(step, { minLength: 1, maxLength: 8 }), frames, (steps, gaps) => {
      const calls = [];
      const targets = steps.map(() => ({ x: 0 }));
      const timeline = Timeline();
      for (const [index, { start, dur }] of steps.entries()) {
        timeline.to(targets[index], { x: 7, dur: dur / 10, ease: "outElastic" }, start / 10);
        timeline.call(() => calls.push(start), start / 10);
      }
      const clock = new Clock();
      timeline.play(clock);
      for (let frame = 0; clock.listenerCount > 0; frame++) clock.advance(gaps[frame % gaps.length]);
      expect(targets.map(({ x }) => x)).toEqual(steps.map(() => 7));
      expect(calls).toEqual(steps.map(({ start }) => start).sort((a, b) => a - b));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it("can be awaited in parallel and in sequence", async () => {
    const clock = new Clock();
    const wait = (seconds) => Timeline().wait(seconds);
    const done = [];
    Timeline.parallel(wait(1), wait(2))
      .play(clock)
      .then(() => done.push("parallel"));
    Timeline.sequence(wait(1), wait(2))
      .play(clock)
      .then(() => done.push("sequence"));
    const after = async (seconds) => {
      clock.advance(seconds);
      await Promise.resolve();
      return [...done];
    };
    expect(await after(1.9)).toEqual([]);
    expect(await after(0.2)).toEqual(["parallel"]);
    expect(await after(1)).toEqual(["parallel", "sequence"]);
  });

  it("repeats its calls on every lap, and loops until stopped", () => {
    const clock = new Clock();
    let laps = 0;
    const loop = Timeline()
      .call(() => laps++)
      .wait(1)
      .repeat(Infinity)
      .play(clock);
    for (let frame = 0; frame < 10; frame++) clock.advance(0.25);
    loop.stop();
    expect([laps, clock.listenerCount]).toEqual([3, 0]);
  });

  it("plays an endless tween, and an endless timeline nested after a delay", () => {
    const [swaying, late] = [{ x: 0 }, { x: 0 }];
    const timeline = Timeline()
      .to(swaying, { x: 8, dur: 1, ease: "linear", repeat: Infinity, yoyo: true })
      .add(Timeline().to(late, { x: 4, dur: 1, ease: "linear" }).repeat(Infinity), 2);
    const at = (time) => timeline.seek(time) && [swaying.x, late.x];
    expect([at(0.5), at(1.75), at(100.25)]).toEqual([
      [4, 0],
      [2, 0],
      [2, 1],
    ]);
  });

  it("ends at once on an instant clock", async () => {
    const clock = Object.assign(new Clock(), { instant: true });
    const target = { x: 0 };
    await Timeline().to(target, { x: 5, dur: 60 }).play(clock);
    expect(target.x).toBe(5);
  });

  it("rejects, and leaves the clock running, when a step throws", async () => {
    const clock = new Clock();
    const broken = Timeline()
      .wait(1)
      .call(() => JSON.parse("{"))
      .play(clock);
    clock.advance(2);
    await expect(Promise.resolve(broken)).rejects.toThrow(SyntaxError);
    expect(clock.listenerCount).toBe(0);
  });

  it("names a misspelt property or ease, and a bad duration", () => {
    expect(() => Timeline().to({ x: 0 }, { z: 1 })).toThrow('"z"');
    expect(() => Timeline().to({ x: 0 }, { x: 1, ease: "easeOut" })).toThrow('Unknown ease "easeOut"');
    expect(() => Timeline().wait(Number.NaN)).toThrow("Use 0 or more");
  });
});

describe("curves", () => {
  it("runs every named ease from 0 to 1", () => {
    for (const family of "Quad Cubic Quart Quint Sine Circ Expo Bounce Back Elastic".split(" ")) {
      for (const side of ["in", "out", "inOut", "outIn"]) {
        const curve = resolveEase(side + family);
        expect(curve(0)).toBeCloseTo(0, 2);
        expect(curve(1)).toBeCloseTo(1, 2);
      }
    }
  });

  it("overshoots on a loose spring only", () => {
    const peak = ({ ease }) => Math.max(...Array.from({ length: 100 }, (_, step) => ease(step / 100)));
    expect(peak(spring({ stiffness: 200, damping: 6 }))).toBeGreaterThan(1.3);
    expect(peak(spring({ stiffness: 100, damping: 30 }))).toBeLessThanOrEqual(1);
  });

  it("follows a Bézier path", () => {
    const arch = [
      { x: 0, y: 0 },
      { x: 0, y: 80 },
      { x: 100, y: 80 },
      { x: 100, y: 0 },
    ];
    const target = { x: 0, y: 0 };
    Timeline().path(target, arch, { dur: 2, ease: "linear" }).seek(1);
    expect(target).toEqual({ x: 50, y: 60 });
    expect(bezierPoint(arch, 1)).toEqual(arch[3]);
  });
});

describe("animations", () => {
  it("summons a registered pulse whose repeats depend on the amount", async () => {
    const undo = Animations.register("winPulse", ({ target, amount }) =>
      Timeline()
        .to(target.scale, { x: 1.5, y: 1.5, dur: 0.25, ease: "outBack" })
        .to(target.scale, { x: 1, y: 1, dur: 0.25, ease: "inQuad" })
        .repeat(Math.min(4, Math.floor(amount / 20))),
    );
    const target = { scale: { x: 1, y: 1 } };
    const pulse = Animations.summon("winPulse", { target, amount: 45 });
    undo();
    expect(pulse.duration).toBe(1.5);
    Clock.shared.advance(0.75);
    expect(target.scale).toEqual({ x: 1.5, y: 1.5 });
    Clock.shared.advance(1);
    await pulse;
    expect(target.scale).toEqual({ x: 1, y: 1 });
    expect(Animations.build("winPulse", { target, amount: 45 }).duration).not.toBe(1.25);
  });

  it("nests a row trace in an animation", () => {
    const traced = [];
    const badge = { alpha: 1 };
    const off = EventBus.on("STAGE/TRACE_ROW", ({ payload }) => traced.push(payload));
    const undo = Animations.register("rowTrace", ({ row }) =>
      Timeline().add(TraceEffect.forRow(row)).to(badge, { alpha: 0 }),
    );
    Animations.summon("rowTrace", { row: 2 }).finish();
    off();
    undo();
    expect(traced).toEqual([
      { row: 2, share: 0 },
      { row: 2, share: 1 },
    ]);
    expect(badge.alpha).toBe(0);
  });

  it("lists what exists when a name is unknown", () => {
    expect(() => Animations.summon("sparkle", {})).toThrow(/"sparkle".*winPulse.*drop.*bounce.*shake.*explode.*trail/);
  });
});

describe("the clock", () => {
  it("caps the step after a hidden tab, and never runs backwards", () => {
    expect([cappedDelta(0, 16), cappedDelta(0, 60_000), cappedDelta(20, 10)]).toEqual([0.016, 0.1, 0]);
  });

  it("scales a child's time, and lets go of a destroyed child", () => {
    const parent = new Clock();
    const child = Object.assign(new Clock(parent), { speed: 3 });
    parent.advance(2);
    child.destroy();
    parent.advance(2);
    expect([child.time, parent.listenerCount]).toEqual([6, 0]);
  });
});
