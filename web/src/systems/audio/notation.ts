// The notation of a theme's scores, for sounds that come with code and are never packed.
import type { Instrument, Score, Track } from "../../generated/theme";
import type { CueMap } from "./CueBook";

export interface WrittenTrack {
  /** One of the bank's instruments, or `bell`, `marimba`, `pluck`, `chip`, `pad`, `bass`, `drum`, `wood` or `hiss`. */
  instrument: string;
  /** Such as `C4 E4:2 - C4+G4:0.5`: a note, one of two steps, a rest and a chord. `|` is ignored. */
  notes: string | readonly string[];
  /** Beats to a step. */
  beats?: number;
  repeat?: number;
  transpose?: number;
  volume?: number;
  pan?: number;
}

export interface WrittenScore {
  bpm?: number;
  reverb?: number;
  /** The semitones that it rises by for each step of the index that it is played with. */
  step?: number;
  tracks: readonly WrittenTrack[];
}

/** Synthesised sounds by cue. */
export interface SoundBank {
  instruments?: Readonly<Record<string, Partial<Instrument>>>;
  scores: Readonly<Record<string, WrittenScore>>;
}

const PLAIN: Instrument = {
  ...{ wave: "sine", partials: [[1, 1, 1]], attack: 0.004, decay: 0.5, sustain: 0, release: 0.1 },
  ...{ bend: 0, glide: 0.05, vibrato: 0, lowpass: 0 },
};

// biome-ignore format: one instrument a line
const STOCK: Record<string, Partial<Instrument>> = {
  bell: { partials: [[1, 0.7, 1], [2, 0.2, 0.6], [3.01, 0.12, 0.35]], decay: 1.1, release: 0.7 },
  marimba: { partials: [[1, 0.85, 1], [4, 0.2, 0.25]], decay: 0.45, release: 0.25 },
  pluck: { wave: "triangle", decay: 0.3, release: 0.15 },
  chip: { wave: "square", partials: [[1, 0.5, 1]], decay: 0.25, sustain: 0.4, release: 0.04, lowpass: 4000 },
  pad: { wave: "triangle", partials: [[0.998, 0.5, 1], [1.003, 0.5, 1]], attack: 0.6, sustain: 1, release: 0.9, lowpass: 1300 },
  bass: { partials: [[1, 0.8, 1], [2, 0.3, 0.6]], attack: 0.008, decay: 1.3 },
  drum: { partials: [[1, 0.9, 1], [2.3, 0.25, 0.4]], attack: 0.001, decay: 0.24, release: 0.2, bend: 14 },
  wood: { partials: [[1, 0.8, 1], [2.6, 0.3, 0.5]], attack: 0.001, decay: 0.06, release: 0.05 },
  hiss: { wave: "noise", attack: 0.006, decay: 0.07, release: 0.05 },
};

function pitchOf(name: string): number {
  const [, letter = "", accidental, octave] = /^([A-G])([#b]?)(\d)$/.exec(name) ?? [];
  if (!letter) throw new Error(`"${name}" is not a note. Write C4, F#3:2 for two steps, C4+G4, or - for a rest.`);
  return 12 * (Number(octave) + 1) + "C.D.EF.G.A.B".indexOf(letter) + (accidental === "#" ? 1 : accidental ? -1 : 0);
}

function compileTrack(written: WrittenTrack, beat: number, bank: SoundBank): [Track, seconds: number] {
  const { beats = 1, repeat = 1, transpose = 0, volume = 0.5, pan = 0 } = written;
  const voice = bank.instruments?.[written.instrument] ?? STOCK[written.instrument];
  if (!voice) throw new Error(`There is no instrument "${written.instrument}". Add it to the bank's instruments.`);
  const phrase = `${[written.notes].flat().join(" ")} `;
  const notes: Track["notes"] = [];
  let start = 0;
  for (const word of phrase.repeat(repeat).match(/[^\s|]+/g) ?? []) {
    const [chord = "", steps = "1"] = word.split(":");
    const length = Number(steps) * beats * beat;
    if (!(length > 0)) throw new Error(`The length in "${word}" must be a number above 0.`);
    if (chord !== "-") for (const name of chord.split("+")) notes.push([start, length, pitchOf(name) + transpose]);
    start += length;
  }
  return [{ instrument: { ...PLAIN, ...voice }, volume, pan, notes }, start];
}

/** Turns a bank into cues with their sounds. A mistake in it throws. */
export function compileSounds(bank: SoundBank): CueMap {
  const sounds = Object.entries(bank.scores).map(([name, { bpm = 120, reverb = 0, step = 0, tracks }]) => {
    const parts = tracks.map((track) => compileTrack(track, 60 / bpm, bank));
    const seconds = Math.max(0, ...parts.map(([, length]) => length));
    const score: Score = { seconds, reverb, step, tracks: parts.map(([track]) => track) };
    return [name, { type: "synth", score }] as const;
  });
  return { cues: Object.fromEntries(sounds.map(([name]) => [name, name])), sounds: Object.fromEntries(sounds) };
}
