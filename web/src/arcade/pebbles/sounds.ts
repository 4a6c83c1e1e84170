import type { SoundBank, WrittenScore } from "../../systems/audio/notation";

/** Merges climb the music's own scale, so that a chain of them is a tune. */
const SCALE = ["A4", "C5", "D5", "F5", "G5", "A5", "C6", "D6", "F6", "G6"];

function merge(note: string, index: number): [string, WrittenScore] {
  const weight = index / SCALE.length;
  const tracks = [
    { instrument: "bubble", notes: note, beats: 0.2, volume: 0.3 },
    { instrument: "marimba", notes: `-:0.2 ${note}`, beats: 0.3, volume: 0.4 },
    { instrument: "bell", notes: `-:0.4 ${note}`, beats: 0.3, transpose: -12, volume: 0.35 * weight },
    { instrument: "drum", notes: "F2", beats: 0.3, volume: 0.6 * weight },
  ];
  return [`merge${index + 1}`, { reverb: 0.15 + 0.3 * weight, tracks }];
}

// biome-ignore format: one track, or four bars, a line
export const sounds: SoundBank = {
  instruments: {
    bubble: { decay: 0.14, release: 0.05, bend: -9, glide: 0.07 },
    stone: { partials: [[1, 0.7, 1], [1.9, 0.4, 0.7], [3.7, 0.3, 0.4]], attack: 0.001, decay: 0.07, release: 0.05 },
    kalimba: { partials: [[1, 0.85, 1], [3, 0.06, 0.3], [5.4, 0.07, 0.08]], decay: 1.6, release: 0.7 },
    surf: { wave: "noise", attack: 2.6, decay: 9, release: 2, lowpass: 900 },
  },
  scores: {
    ...Object.fromEntries(SCALE.map(merge)),
    drop: { tracks: [{ instrument: "bubble", notes: "F4", beats: 0.12, volume: 0.22 }] },
    knock: { step: 2, tracks: [{ instrument: "stone", notes: "D4", beats: 0.1, volume: 0.5 }] },
    warning: { step: 2, tracks: [{ instrument: "pluck", notes: "E5 E5", beats: 0.2, volume: 0.4 }] },
    discovery: { reverb: 0.5, tracks: [{ instrument: "bell", notes: "F5 A5 C6 F6:2", beats: 0.16, volume: 0.22 }] },
    full: { reverb: 0.5, tracks: [
      { instrument: "kalimba", notes: "C5 A4 G4 F4 D4+A4:4", beats: 0.4, volume: 0.45 },
      { instrument: "bass", notes: "-:4 D2:4", beats: 0.4, volume: 0.4 },
    ] },
    crown: { reverb: 0.6, tracks: [
      { instrument: "bell", notes: "F4 A4 C5 F5 A5 C6 F6:2 D6 F6 G6:2 A6+F6+C6:8", beats: 0.25, volume: 0.32 },
      { instrument: "pad", notes: "F3+A3+C4:2 Bb3+D4+F4 F3+A3+C4+F4:3", volume: 0.25 },
      { instrument: "drum", notes: "F2:2 Bb2 F2", volume: 0.55 },
    ] },
    music: { bpm: 84, reverb: 0.55, tracks: [
      { instrument: "kalimba", beats: 0.5, volume: 0.2, pan: 0.2, notes: [
        "A4 C5 F5:3 E5 C5:2 | D5:3 A4 C5:4 | D5 F5 A5:3 G5 F5:2 | G5:3 E5 C5:4",
        "A4 C5 F5:3 G5 A5:2 | C6:3 A5 E5:4 | D5 F5 A5:2 G5 F5 D5:2 | E5:2 G5:2 -:4",
        "-:2 D5 E5 F5:2 A5:2 | G5:3 E5 C5:4 | -:2 D5 F5 Bb5:2 A5:2 | F5:6 -:2",
        "-:2 Bb4 D5 G5:2 F5:2 | E5:3 C5 A4:4 | D5:2 F5:2 E5:2 G5:2 | F5:4 -:4",
      ] },
      { instrument: "marimba", beats: 0.5, volume: 0.11, pan: -0.3, notes: [
        "F3 C4 A4 C4:2 A4 C4:2 | D3 A3 F4 A3:2 F4 A3:2 | Bb2 F3 D4 F3:2 D4 F3:2 | C3 G3 E4 G3:2 E4 G3:2",
        "F3 C4 A4 C4:2 A4 C4:2 | A2 E3 C4 E3:2 C4 E3:2 | Bb2 F3 D4 F3:2 D4 F3:2 | C3 G3 E4 G3:2 E4 G3:2",
        "D3 A3 F4 A3:2 F4 A3:2 | A2 E3 C4 E3:2 C4 E3:2 | Bb2 F3 D4 F3:2 D4 F3:2 | F3 C4 A4 C4:2 A4 C4:2",
        "G2 D3 Bb3 D3:2 Bb3 D3:2 | A2 E3 C4 E3:2 C4 E3:2 | Bb2 F3 D4:2 C3 G3 E4:2 | F3 C4 A4 C4:2 A4 C4:2",
      ] },
      { instrument: "bass", beats: 4, volume: 0.2, notes: "F2 D2 Bb1 C2 | F2 A1 Bb1 C2 | D2 A1 Bb1 F2 | G1 A1 Bb1:0.5 C2:0.5 F2" },
      { instrument: "surf", beats: 8, repeat: 8, volume: 0.05, notes: "A4" },
    ] },
  },
};
