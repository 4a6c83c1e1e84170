import fc from "fast-check";
import { expect, test } from "vitest";
import { toWav } from "../../../src/systems/audio/Html5Output";
import { gently, renderScore, SAMPLE_RATE } from "../../../src/systems/audio/synth";
import { scoreOf } from "./scores";

const render = (score, loop = false) => gently(renderScore(score, loop));
const at = (samples, from, to) => samples.subarray(from * SAMPLE_RATE, to * SAMPLE_RATE);
const peak = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
const cycles = (samples) => samples.filter((sample, index) => sample >= 0 && samples[index - 1] < 0).length;

test.each(["sine", "triangle", "square", "saw"])("a %s note has its pitch", async (wave) => {
  for (const [pitch, hertz] of [
    [69, 440],
    [57, 220],
    [72, 523],
  ]) {
    const [left] = await render(scoreOf([[0, 1.2, pitch]], { wave }));
    expect(Math.abs(cycles(at(left, 0.1, 1.1)) - hertz)).toBeLessThanOrEqual(1);
  }
});

test("a note sounds from its start until its release is over", async () => {
  const [left] = await render({ ...scoreOf([[0.5, 0.25, 69]]), seconds: 2 });
  expect(peak(at(left, 0, 0.5))).toBe(0);
  expect(peak(at(left, 0.55, 0.75))).toBeCloseTo(0.5, 2);
  expect(peak(at(left, 0.86, 2))).toBe(0);
});

test("a track sits where it is panned", async () => {
  const score = scoreOf([[0, 0.2, 69]]);
  score.tracks[0].pan = 1;
  const [left, right] = await render(score);
  expect(peak(left)).toBeCloseTo(0, 5);
  expect(peak(right)).toBeGreaterThan(0.5);
});

test("a loop is the score's length, and its tail rings on into its start", async () => {
  const score = { ...scoreOf([[1.5, 0.5, 69]]), reverb: 0.3 };
  const [[once], [loop]] = [await render(score), await render(score, true)];
  expect(loop.length).toBe(2 * SAMPLE_RATE);
  expect(peak(at(loop, 0.3, 0.5))).toBeGreaterThan(0.001);
  expect(at(loop, 0, 0.05)).toEqual(at(once, 2, 2.05));
});

test("whatever the packer accepts gives finite samples that do not clip", async () => {
  const within = (min, max) => fc.double({ min, max, noNaN: true });
  const instrument = fc.record({
    wave: fc.constantFrom("sine", "triangle", "square", "saw", "noise"),
    partials: fc.array(fc.tuple(within(0.1, 64), within(0, 1), within(0.01, 4)), { minLength: 1, maxLength: 3 }),
    ...{ attack: within(0, 10), decay: within(0.001, 30), sustain: within(0, 1), release: within(0.001, 0.1) },
    ...{ bend: within(-60, 60), glide: within(0.001, 10), vibrato: within(0, 12), lowpass: within(0, 20_000) },
  });
  const property = fc.asyncProperty(instrument, fc.integer({ min: -37, max: 180 }), async (voice, pitch) => {
    const [left] = await render(scoreOf(Array(6).fill([0, 0.05, pitch]), voice), true);
    expect(peak(left)).toBeLessThan(1);
  });
  await fc.assert(property, { seed: 5, numRuns: 150 });
});

test("the fallback's WAV holds the samples", () => {
  const wav = Buffer.from(toWav([Float32Array.of(1, 0), Float32Array.of(-1, 0.5)]));
  expect([wav.toString("ascii", 0, 4), wav.toString("ascii", 8, 16), wav.toString("ascii", 36, 40)]).toEqual([
    "RIFF",
    "WAVEfmt ",
    "data",
  ]);
  expect([wav.readUInt32LE(4), wav.readUInt16LE(22), wav.readUInt32LE(24)]).toEqual([wav.length - 8, 2, SAMPLE_RATE]);
  expect([44, 46, 48, 50].map((offset) => wav.readInt16LE(offset))).toEqual([32767, -32767, 0, 16383]);
});
