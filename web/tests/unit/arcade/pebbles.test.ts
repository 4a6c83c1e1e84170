import { describe, expect, test } from "vitest";
import { Hand } from "../../../src/arcade/pebbles/Hand";
import { LOOKS } from "../../../src/arcade/pebbles/looks";
import { messages } from "../../../src/arcade/pebbles/messages";
import { Playhead, Tracks, unpack } from "../../../src/arcade/pebbles/motion";
import { sounds } from "../../../src/arcade/pebbles/sounds";
import { decorativeRandom } from "../../../src/core/random";
import type { PebblesAction, PebblesSheet, PebblesView, Placed } from "../../../src/generated/pebbles";
import { compileSounds } from "../../../src/systems/audio/notation";

const sheet: PebblesSheet = {
  jar: { width: 540, line: 600 },
  tiers: [
    { stone: "sand", radius: 24 },
    { stone: "clay", radius: 28 },
  ],
  ...{ ladder: [1, 3], weights: [1, 1], dropHeight: 663, waitTicks: 30, overflowTicks: 120 },
};
const placed = (id: number, x: number, y: number, angle = 0): Placed => ({
  id,
  tier: 0,
  x: x * 16,
  y: y * 16,
  angle,
  size: 63,
});

/** A hand on a run whose clock and answers the test controls. */
function handOnRun() {
  const sent: { action: PebblesAction; answer(accepted: boolean): void }[] = [];
  const run = {
    tick: 0,
    isActive: true,
    act: (action: PebblesAction) => new Promise<boolean>((answer) => sent.push({ action, answer })),
  };
  const hand = new Hand(sheet, run, () => {});
  hand.reset({ held: 0, next: 1, readyAt: 0 } as PebblesView);
  return { hand, run, sent };
}

describe("motion", () => {
  test("reads the frame that the rules' own test writes", () => {
    expect(unpack("AAAGAAAwAA/ABRigr//+Af")).toEqual([
      { id: 0, tier: 0, x: 384, y: 384, angle: 0, size: 63 },
      { id: 5, tier: 10, x: 394 * 16, y: 2 ** 17 - 1, angle: 384, size: 31 },
    ]);
  });

  test("moves between frames, and turns the short way round", () => {
    const tracks = new Tracks();
    tracks.reset(0, [placed(0, 100, 24, 496)]);
    tracks.frame(4, [placed(0, 108, 24, 16)]);
    expect(tracks.at(2)).toMatchObject([{ x: 104, y: 24, turns: 1, speed: 2 }]);
  });

  test("shows a merge at its own tick, between frames", () => {
    const tracks = new Tracks();
    const from: [Placed, Placed] = [placed(0, 100, 24), placed(1, 148, 24)];
    tracks.reset(0, from);
    tracks.event({ type: "merged", tick: 2, from, made: placed(2, 124, 24), points: 3 });
    const ids = (tick: number) => tracks.at(tick).map(({ id }) => id);
    expect([ids(1.9), ids(2), ids(7)]).toEqual([[0, 1], [0, 1, 2], [2]]);
  });

  test.each([0, 3, 6])("never stalls or jumps when frames come up to %i ticks late", (jitter) => {
    const [tracks, playhead, random] = [new Tracks(), new Playhead(), decorativeRandom(1)];
    tracks.reset(0, [placed(0, 0, 24)]);
    playhead.reset(0);
    const steps: number[] = [];
    let [frame, arrival, x] = [3, 3, 0];
    for (let now = 1; now < 1200; now++) {
      for (; arrival <= now; frame += 3, arrival = frame + random() * jitter) {
        tracks.frame(frame, [placed(0, frame, 24)]);
        playhead.arrived(frame, now);
      }
      playhead.follow(now, 1);
      const shown = tracks.at(playhead.tick)[0]?.x ?? NaN;
      if (now > 120) steps.push(shown - x);
      x = shown;
    }
    expect(Math.min(...steps)).toBeGreaterThan(0.7);
    expect(Math.max(...steps)).toBeLessThan(1.3);
  });
});

describe("a drop", () => {
  test("falls at once, and at a 150 ms round trip hands over to the server's pebble without a jump", () => {
    const { hand, run } = handOnRun();
    const tracks = new Tracks();
    const height = (tick: number) => Math.max(24, 663 - (tick - 9) ** 2 / 3);
    hand.release();
    const falls: number[] = [];
    for (let [tick, y] = [1, 663]; tick < 50; tick++) {
      run.tick = tick;
      if (tick === 9) hand.confirm({ type: "dropped", tick, pebble: placed(0, 270, 663), next: 0 });
      if (tick >= 9 && tick % 3 === 0) tracks.frame(tick, [placed(0, 270, height(tick))]);
      const poses = hand.advance(1 / 60, tracks.at(tick - 5));
      expect(poses).toHaveLength(1);
      falls.push(y - (poses[0]?.y ?? NaN));
      y = poses[0]?.y ?? NaN;
      if (tick === 49) expect(poses[0]?.id).toBe(0);
    }
    expect(Math.min(...falls)).toBeGreaterThan(3);
    expect(Math.max(...falls)).toBeLessThan(25);
  });

  test("that comes too soon is kept, and sent to arrive just after the wait", () => {
    const { hand, run, sent } = handOnRun();
    hand.release();
    hand.confirm({ type: "dropped", tick: 9, pebble: placed(0, 270, 663), next: 0 });
    hand.aim(-50);
    hand.release();
    for (; sent.length < 2; hand.advance(1 / 60, [])) run.tick++;
    expect([run.tick + 9, sent[1]?.action]).toEqual([9 + 30 + 2, { type: "drop", x: 28 }]);
  });

  test("that is refused comes back to the hand", async () => {
    const { hand, sent } = handOnRun();
    hand.release();
    expect([hand.held, hand.next]).toEqual([1, undefined]);
    sent[0]?.answer(false);
    await expect.poll(() => [hand.held, hand.next, hand.advance(0, [])]).toEqual([0, 1, []]);
  });
});

test("each stone has a pattern, and in each language a name, of its own", () => {
  const patterns = Object.values(LOOKS).map(({ marks }) => marks.map(({ path }) => path).join());
  expect(new Set(patterns).size).toBe(11);
  for (const catalog of Object.values<Record<string, string>>(messages)) {
    expect(new Set(Object.keys(LOOKS).map((stone) => catalog[`pebbles.stone.${stone}`])).size).toBe(11);
  }
});

test("the music's parts are equally long", () => {
  const { tracks = [], ...music } = sounds.scores.music ?? {};
  const scores = Object.fromEntries(tracks.map((track, index) => [index, { ...music, tracks: [track] }]));
  const lengths = Object.values(compileSounds({ ...sounds, scores }).sounds ?? {}).map((sound) =>
    sound.type === "synth" ? sound.score.seconds.toFixed(3) : "",
  );
  expect(lengths).toEqual(Array(4).fill(((64 * 60) / 84).toFixed(3)));
  expect(Object.keys(compileSounds(sounds).cues)).toContain("merge10");
});
