// Turns a score into samples in plain arithmetic, so that WebAudio and the HTML5 fallback play the same sound.
import type { Instrument, Score } from "../../generated/theme";

export const SAMPLE_RATE = 32_000;
/** Left and right. */
export type Stereo = [Float32Array<ArrayBuffer>, Float32Array<ArrayBuffer>];
/** Work that yields often, so that it can be spread over frames. */
type Work<T> = Generator<void, T>;

/** Pitch and level change once a block. */
const BLOCK = 32;
const SAMPLES_PER_YIELD = 16_384;
/** An envelope has fallen by 40 dB after its `decay` or `release` time. */
const FALL = Math.log(100);
const ROOM_SECONDS = 1.6;
/** Primes, so that the echoes do not line up. */
const ECHOES = [1187, 1523, 1871, 2269] as const;
const PEAK = 0.95;

const SINE = Float32Array.from({ length: 4096 }, (_, index) => Math.sin((index / 4096) * 2 * Math.PI));
const samples = (seconds: number) => Math.round(seconds * SAMPLE_RATE);

/** Rounds off the jump of a saw or square, which would otherwise alias. */
function edge(phase: number, step: number): number {
  if (phase < step) return -((1 - phase / step) ** 2);
  return phase > 1 - step ? (1 + (phase - 1) / step) ** 2 : 0;
}

/** One partial of a note. */
class Oscillator {
  private phase = 0;
  private gain = 0;
  private seed = 1;
  private low = 0;
  private band = 0;

  constructor(private readonly wave: Instrument["wave"]) {}

  /** Adds a block from `start` on, with the phase moving by `step` a sample and the gain gliding to `target`. */
  addBlock(out: Float32Array, start: number, step: number, target: number): void {
    const { wave } = this;
    let { phase, gain } = this;
    const slope = (target - gain) / BLOCK;
    for (let at = start; at < start + BLOCK; at++) {
      let sample: number;
      if (wave === "sine") sample = SINE[(phase * 4096) | 0] ?? 0;
      else if (wave === "triangle") sample = 1 - 4 * Math.abs(phase - 0.5);
      else if (wave === "saw") sample = 2 * phase - 1 - edge(phase, step);
      else if (wave === "noise") sample = this.noise(step);
      else sample = (phase < 0.5 ? 1 : -1) + edge(phase, step) - edge((phase + 0.5) % 1, step);
      gain += slope;
      out[at] = (out[at] ?? 0) + gain * sample;
      phase += step;
      if (phase >= 1) phase -= Math.floor(phase);
    }
    this.phase = phase;
    this.gain = gain;
  }

  private noise(step: number): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) | 0;
    const tuning = Math.min(1, 2 * Math.PI * step);
    this.low += tuning * this.band;
    this.band += tuning * (this.seed / 2 ** 31 - this.low - this.band);
    return (this.band * 0.6) / Math.sqrt(tuning);
  }
}

function* renderNote(voice: Instrument, held: number, pitch: number): Work<Float32Array> {
  const out = new Float32Array(Math.ceil(samples(held + voice.release) / BLOCK) * BLOCK);
  for (const [ratio, level, decayShare] of voice.partials) {
    const oscillator = new Oscillator(voice.wave);
    for (let start = 0; start < out.length; start += BLOCK) {
      const time = (start + BLOCK) / SAMPLE_RATE;
      const vibrato = voice.vibrato * Math.min(1, time / 0.4) * Math.sin(2 * Math.PI * 5.2 * time);
      const bend = voice.bend * Math.exp((-3 * time) / voice.glide);
      const step = (440 * ratio * 2 ** ((pitch + bend + vibrato - 69) / 12)) / SAMPLE_RATE;
      const decayed = Math.exp((-FALL * Math.max(0, time - voice.attack)) / (voice.decay * decayShare));
      const fade = Math.max(0, 1 - Math.max(0, time - held) / voice.release) ** 3;
      const envelope = Math.min(1, time / (voice.attack || time)) * (voice.sustain + (1 - voice.sustain) * decayed);
      // A partial above half the sample rate would fold back as a false note.
      oscillator.addBlock(out, start, step, step < 0.47 ? level * envelope * fade : 0);
      if (start % SAMPLES_PER_YIELD === 0) yield;
    }
  }
  if (voice.lowpass > 0) {
    const share = 1 - Math.exp((-2 * Math.PI * voice.lowpass) / SAMPLE_RATE);
    for (let at = 0, once = 0, twice = 0; at < out.length; at++) {
      once += share * ((out[at] ?? 0) - once);
      twice += share * (once - twice);
      out[at] = twice;
    }
  }
  return out;
}

function mix(into: Float32Array, piece: Float32Array, start: number, gain: number): void {
  const count = Math.min(piece.length, into.length - start);
  for (let at = 0; at < count; at++) into[start + at] = (into[start + at] ?? 0) + gain * (piece[at] ?? 0);
}

function peakOf(piece: Float32Array): number {
  let peak = 0;
  for (let at = 0; at < piece.length; at++) peak = Math.max(peak, Math.abs(piece[at] ?? 0));
  return peak;
}

/** Runs `step` over a length in stretches. */
function* inStretches(length: number, step: (from: number, to: number) => void): Work<void> {
  for (let from = 0; from < length; from += SAMPLES_PER_YIELD) {
    step(from, Math.min(length, from + SAMPLES_PER_YIELD));
    yield;
  }
}

/** Four damped delay lines that feed each other. */
function reverberate([left, right]: Stereo, amount: number): Work<void> {
  const line = () => new Float32Array(4096);
  const [a, b, c, d] = [line(), line(), line(), line()];
  const feedback = 0.5 * 0.001 ** (1712 / SAMPLE_RATE / ROOM_SECONDS);
  const damped = new Float64Array(4);
  return inStretches(left.length, (from, to) => {
    // Variables of the enclosing function would have each new value boxed.
    let [p = 0, q = 0, r = 0, s = 0] = damped;
    for (let at = from; at < to; at++) {
      const dryLeft = left[at] ?? 0;
      const dryRight = right[at] ?? 0;
      p += 0.55 * ((a[(at - ECHOES[0]) & 4095] ?? 0) - p);
      q += 0.55 * ((b[(at - ECHOES[1]) & 4095] ?? 0) - q);
      r += 0.55 * ((c[(at - ECHOES[2]) & 4095] ?? 0) - r);
      s += 0.55 * ((d[(at - ECHOES[3]) & 4095] ?? 0) - s);
      a[at & 4095] = dryLeft + feedback * (p + q + r + s);
      b[at & 4095] = dryRight + feedback * (p - q + r - s);
      c[at & 4095] = dryLeft + feedback * (p + q - r - s);
      d[at & 4095] = dryRight + feedback * (p - q - r + s);
      left[at] = dryLeft + amount * 0.4 * (p + s);
      right[at] = dryRight + amount * 0.4 * (q + r);
    }
    damped.set([p, q, r, s]);
  });
}

/** A loop is exactly the score's length, with what rings on past its end added to its start. */
export function* renderScore(score: Score, loop: boolean): Work<Stereo> {
  const release = Math.max(0, ...score.tracks.map((track) => track.instrument.release));
  const length = samples(score.seconds + release + (score.reverb > 0 ? ROOM_SECONDS : 0)) + BLOCK;
  const stereo: Stereo = [new Float32Array(length), new Float32Array(length)];
  for (const { instrument, notes, pan, volume } of score.tracks) {
    const known = new Map<string, Float32Array>();
    const angle = ((pan + 1) * Math.PI) / 4;
    for (const [start, held, pitch] of notes) {
      const note = known.get(`${held} ${pitch}`) ?? (yield* renderNote(instrument, held, pitch));
      known.set(`${held} ${pitch}`, note);
      mix(stereo[0], note, samples(start), volume * Math.SQRT2 * Math.cos(angle));
      mix(stereo[1], note, samples(start), volume * Math.SQRT2 * Math.sin(angle));
      yield;
    }
  }
  if (score.reverb > 0) yield* reverberate(stereo, score.reverb);

  const end = loop ? Math.max(1, samples(score.seconds)) : length;
  let peak = PEAK;
  for (const side of stereo) {
    for (let from = end; from < length; from += end) mix(side, side.subarray(from, from + end), 0, 1);
    yield* inStretches(end, (from, to) => {
      peak = Math.max(peak, peakOf(side.subarray(from, to)));
    });
  }
  for (const side of peak > PEAK ? stereo : []) {
    yield* inStretches(end, (from, to) => {
      for (let at = from; at < to; at++) side[at] = ((side[at] ?? 0) * PEAK) / peak;
    });
  }
  return [stereo[0].subarray(0, end), stereo[1].subarray(0, end)];
}

/** Finishes the work a few milliseconds at a time. */
export async function gently<T>(work: Work<T>): Promise<T> {
  for (let began = performance.now(); ; ) {
    const { done, value } = work.next();
    if (done) return value;
    if (performance.now() - began > 4) {
      await new Promise((resume) => setTimeout(resume));
      began = performance.now();
    }
  }
}
