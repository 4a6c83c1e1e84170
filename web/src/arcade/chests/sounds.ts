import type { SoundBank } from "../../systems/audio/notation";

// biome-ignore format: one instrument or track a line
export const sounds: SoundBank = {
  instruments: {
    thump: { partials: [[1, 0.9, 1], [1.9, 0.3, 0.5]], attack: 0.001, decay: 0.16, release: 0.1, bend: 12, glide: 0.04 },
    plate: { partials: [[1, 0.5, 1], [1.47, 0.35, 0.8], [2.76, 0.25, 0.5], [4.1, 0.1, 0.3]], attack: 0.001, decay: 0.25, release: 0.15 },
    rumble: { wave: "noise", attack: 0.003, decay: 0.6, release: 0.3, bend: 24, glide: 0.2 },
    whoosh: { wave: "noise", attack: 0.08, decay: 0.35, release: 0.2, bend: -20, glide: 0.3 },
    reed: { wave: "square", partials: [[1, 0.6, 1]], attack: 0.02, decay: 0.4, sustain: 0.55, release: 0.08, vibrato: 0.1, lowpass: 1500 },
  },
  scores: {
    press: { step: 1, tracks: [
      { instrument: "thump", volume: 0.6, notes: "D3:0.3" },
      { instrument: "wood", volume: 0.3, notes: "A5:0.1" },
      { instrument: "whoosh", volume: 0.12, notes: "A6:0.4" },
    ] },
    ready: { tracks: [{ instrument: "marimba", volume: 0.16, beats: 0.09, notes: "A4 D5" }] },
    land: { tracks: [{ instrument: "thump", volume: 0.3, notes: "A2:0.2" }] },
    knock: { step: 1, tracks: [
      { instrument: "wood", volume: 0.45, notes: "D4:0.12" },
      { instrument: "thump", volume: 0.28, notes: "G2:0.15" },
      { instrument: "hiss", volume: 0.14, notes: "C7:0.06" },
    ] },
    clang: { step: 1, tracks: [
      { instrument: "plate", volume: 0.3, notes: "A4:0.2" },
      { instrument: "thump", volume: 0.25, notes: "G2:0.15" },
    ] },
    crit: { tracks: [
      { instrument: "plate", volume: 0.2, notes: "D6:0.2" },
      { instrument: "drum", volume: 0.35, notes: "D2:0.2" },
    ] },
    oneShot: { reverb: 0.25, tracks: [
      { instrument: "chip", volume: 0.2, beats: 0.05, notes: "D7 A6 D6 A5 D5" },
      { instrument: "drum", volume: 0.5, notes: "A1:0.4" },
    ] },
    open: { step: 2, tracks: [
      { instrument: "hiss", volume: 0.3, beats: 0.06, notes: "C6 G5" },
      { instrument: "marimba", volume: 0.28, beats: 0.09, notes: "F5 A5 C6" },
    ] },
    blast: { reverb: 0.25, tracks: [
      { instrument: "rumble", volume: 0.55, notes: "A2" },
      { instrument: "drum", volume: 0.6, notes: "F1:0.6" },
    ] },
    coin: { step: 2, tracks: [{ instrument: "bell", volume: 0.16, beats: 0.11, notes: "C6 F6" }] },
    gem: { step: 2, reverb: 0.35, tracks: [{ instrument: "bell", volume: 0.2, beats: 0.1, notes: "F6 A6 C7 F7" }] },
    tick: { tracks: [{ instrument: "wood", volume: 0.25, notes: "F5:0.1" }] },
    deny: { tracks: [{ instrument: "reed", volume: 0.18, beats: 0.16, notes: "Bb2 A2" }] },
    bought: { step: 2, reverb: 0.15, tracks: [{ instrument: "marimba", volume: 0.32, beats: 0.11, notes: "C5 F5 A5+C6" }] },
    offer: { reverb: 0.4, tracks: [{ instrument: "bell", volume: 0.22, beats: 0.22, notes: "A5 E6 D6 A6" }] },
    boost: { reverb: 0.3, tracks: [
      { instrument: "chip", volume: 0.18, beats: 0.09, notes: "D5 F5 A5 D6 F6 A6:3" },
      { instrument: "whoosh", volume: 0.2, notes: "A6" },
    ] },
    tier: { reverb: 0.35, tracks: [
      { instrument: "reed", volume: 0.2, beats: 0.25, notes: "F4+A4 F4+A4 F4+A4 G4+Bb4:2 A4+C5+F5:4" },
      { instrument: "bell", volume: 0.18, notes: "-:1.25 F6" },
    ] },
    frenzy: { reverb: 0.25, tracks: [
      { instrument: "drum", volume: 0.55, beats: 0.16, notes: "D2 D2 F2 A2 D2:3" },
      { instrument: "chip", volume: 0.2, beats: 0.16, notes: "A4 C5 C#5 E5 D5+A5:4" },
    ] },
    reborn: { reverb: 0.55, tracks: [
      { instrument: "bell", volume: 0.2, beats: 0.17, notes: "D4 A4 D5 F#5 A5 D6 F#6 A6 D7:5" },
      { instrument: "pad", volume: 0.16, notes: "D3+A3+F#4:4" },
      { instrument: "whoosh", volume: 0.25, notes: "D7:2" },
    ] },
    // A tiptoe through the vault in D minor. It is heard for hours, so it is soft and leaves long gaps.
    music: { bpm: 104, reverb: 0.3, tracks: [
      { instrument: "bass", volume: 0.24, beats: 0.5, repeat: 2, notes: [
        "D2 - A2 - D2 - A2 C3 | Bb1 - F2 - Bb1 - F2 A2 | F2 - C3 - F2 - C3 A2 | C2 - G2 - C2 - E2 G2",
        "D2 - A2 - D2 - A2 C3 | Bb1 - F2 - Bb1 - F2 A2 | G2 - D3 - G2 - Bb2 G2 | A1 - E2 - A2 G2 F2 E2",
      ] },
      { instrument: "pluck", volume: 0.09, pan: -0.35, beats: 0.5, repeat: 2, notes: [
        "- F4+A4 -:2 - F4+A4 - F4+A4 | - F4+Bb4 -:2 - F4+Bb4 -:2 | - F4+A4 -:2 - F4+A4 - F4+A4 | - E4+G4 -:2 - E4+G4 -:2",
        "- F4+A4 -:2 - F4+A4 - F4+A4 | - F4+Bb4 -:2 - F4+Bb4 -:2 | - G4+Bb4 -:2 - G4+Bb4 - G4+Bb4 | - E4+A4 -:2 - C#4+G4 -:2",
      ] },
      { instrument: "marimba", volume: 0.2, pan: 0.25, beats: 0.5, notes: [
        "D5 - F5 A5 G#5 A5 -:2 | F5 - D5 F5 D5:2 -:2 | C5 - F5 A5 C6:2 A5 F5 | G5:3 E5 C5:2 -:2",
        "D5 - F5 A5 G#5 A5 - D6 | C6 Bb5 F5 D5 F5:2 -:2 | G5 - Bb5 G5 D5:2 E5 F5 | E5:2 C#5:2 A4:2 -:2",
      ] },
      { instrument: "reed", volume: 0.08, pan: 0.2, beats: 0.5, notes: [
        "-:64 | A4:6 F4 G4 | F4:4 D4:2 -:2 | A4:3 Bb4 C5:4 | G4:6 -:2",
        "A4:3 D5 F5:2 E5 D5 | D5:4 Bb4:2 -:2 | Bb4:2 A4 G4 D5:2 Bb4:2 | A4:6 -:2",
      ] },
      { instrument: "hiss", volume: 0.05, pan: 0.4, beats: 0.5, repeat: 32, notes: "- A7 - A7:0.5 A7:0.5" },
    ] },
    music_frenzy: { bpm: 164, reverb: 0.15, tracks: [
      { instrument: "bass", volume: 0.3, beats: 0.5, notes: "D2 D3 D2 D3 D2 D3 C2 C3 | Bb1 Bb2 Bb1 Bb2 Bb1 Bb2 Bb1 Bb2 | G1 G2 G1 G2 G1 G2 G1 G2 | A1 A2 A1 A2 A1 A2 C#2 C#3" },
      { instrument: "chip", volume: 0.11, pan: 0.2, beats: 0.5, notes: "D5 D5 F5 A5 G#5 A5 D6 A5 | Bb5 F5 D5 F5 Bb5 C6 D6:2 | G5 G5 Bb5 D6 C6 Bb5 G5 Bb5 | A5 E5 C#5 E5 A5 G5 F5 E5" },
      { instrument: "drum", volume: 0.36, repeat: 16, notes: "D2" },
      { instrument: "hiss", volume: 0.13, pan: -0.3, beats: 0.5, repeat: 8, notes: "- A7 D6 A7" },
    ] },
  },
};
