// Chip tunes and effects, synthesised in the browser.
import type { SoundBank, WrittenScore, WrittenTrack } from "../../systems/audio/notation";

const track = (
  instrument: string,
  volume: number,
  beats: number,
  notes: string | string[],
  repeat = 1,
): WrittenTrack => ({
  instrument,
  volume,
  beats,
  notes,
  repeat,
});
const effect = (...tracks: WrittenTrack[]): WrittenScore => ({ tracks });
/** A card's sound rises with each card of the turn. */
const card = (notes: string): WrittenScore => ({
  step: 2,
  tracks: [track("chip", 0.2, 0.11, notes), track("hiss", 0.15, 0.1, "A6")],
});
/** A bar of eight steps for each root: low, low, high, low. */
const gallop = (roots: string) => roots.split(" ").map((root) => `${root}2 ${root}2 ${root}3 ${root}2 `.repeat(2));

export const sounds: SoundBank = {
  instruments: {
    lead: {
      wave: "square",
      partials: [[1, 0.5, 1]],
      attack: 0.01,
      decay: 0.5,
      sustain: 0.45,
      release: 0.08,
      vibrato: 0.12,
      lowpass: 2600,
    },
    low: { wave: "triangle", decay: 0.3, sustain: 0.5, release: 0.04 },
    crash: { wave: "noise", attack: 0.002, decay: 0.28, release: 0.15 },
    fall: { wave: "square", partials: [[1, 0.5, 1]], decay: 0.3, bend: 12, glide: 0.2, lowpass: 1800 },
  },
  scores: {
    tap: effect(track("wood", 0.25, 0.1, "E5")),
    deal: effect(track("hiss", 0.2, 0.1, "A6 B6 C7 D7 E7"), track("marimba", 0.2, 0.2, "-:2 E5")),
    add: card("C5 E5 G5"),
    subtract: card("G5 E5 C5"),
    multiply: card("C5 G5 C6 G6"),
    divide: card("C6 - C5"),
    exact: effect(track("bell", 0.25, 0.16, "- E6 G6 C7:3")),
    hidden: effect(track("pluck", 0.25, 0.14, "F#4 C5 F#5")),
    rest: effect(track("wood", 0.2, 0.25, "C4 C4")),
    effect: effect(track("marimba", 0.25, 0.1, "A4 C#5 E5 A5")),
    compare: effect(track("drum", 0.2, 0.12, "D3 D3 D3 D3")),
    hit: effect(track("drum", 0.6, 0.4, "C2"), track("crash", 0.35, 0.4, "C5"), track("chip", 0.15, 0.1, "G5 C6")),
    hurt: effect(track("drum", 0.6, 0.4, "A1"), track("crash", 0.3, 0.4, "C4"), track("fall", 0.25, 0.5, "A2")),
    tie: effect(track("bell", 0.2, 0.3, "A5 A5")),
    chip: effect(track("wood", 0.35, 0.1, "B5 G5"), track("hiss", 0.2, 0.2, "C6")),
    heal: effect(track("bell", 0.22, 0.14, "C5 E5 G5 C6 E6:3")),
    burn: effect(track("crash", 0.2, 0.15, "G3 C4 G3")),
    endure: effect(track("lead", 0.22, 0.18, "C3 F#3 C4 F#4 C5:3")),
    take: effect(track("marimba", 0.3, 0.14, "G4 C5 E5 G5:2")),
    begin: effect(track("lead", 0.2, 0.2, "A4 A4 A4 E5:4"), track("drum", 0.4, 0.6, "A2 A2")),
    victory: effect(
      track("lead", 0.22, 0.25, "C5 E5 G5 C6:2 A5 B5 C6:5"),
      track("low", 0.35, 0.25, "C3:3 F3:2 G3:2 C3:5"),
    ),
    defeat: effect(track("lead", 0.2, 0.6, "E4 D4 C4 B3 A3:2"), track("low", 0.35, 1.2, "A2 E2 A1")),
    finale: {
      reverb: 0.3,
      tracks: [
        track("lead", 0.2, 0.5, "G4 C5 E5 G5:2 E5 F5 A5 C6:2 B5 D6 C6:6"),
        track("low", 0.35, 0.5, "C3:6 F2:4 G2:2 C3:6"),
        track("bell", 0.15, 0.5, "-:12 C6+E6+G6:6"),
      ],
    },
    music_road: {
      bpm: 96,
      reverb: 0.25,
      tracks: [
        track("lead", 0.085, 0.5, [
          "E5:2 G5:2 C5:3 D5 | E5:2 C5:2 A4:4 | A4 C5 F5:2 E5:2 C5:2 | D5:6 -:2",
          "E5:2 G5:2 C6:3 B5 | A5:2 E5:2 C5:4 | F5 E5 D5:2 B4:2 D5:2 | C5:6 -:2",
        ]),
        track("pluck", 0.11, 0.5, [
          "C4 E4 G4 E4 C4 E4 G4 E4 | A3 C4 E4 C4 A3 C4 E4 C4 | F3 A3 C4 A3 F3 A3 C4 A3 | G3 B3 D4 B3 G3 B3 D4 B3",
          "C4 E4 G4 E4 C4 E4 G4 E4 | A3 C4 E4 C4 A3 C4 E4 C4 | F3 A3 D4 A3 G3 B3 D4 B3 | C4 E4 G4 E4 C4:4",
        ]),
        track("low", 0.2, 2, "C3 G2 A2 E2 F2 C3 G2 D3 | C3 G2 A2 E2 D3 G2 C3 C2"),
      ],
    },
    music_battle: {
      bpm: 116,
      reverb: 0.15,
      tracks: [
        track("lead", 0.08, 0.5, [
          "A4:2 C5 E5 A5:2 G5 E5 | F5:3 E5 C5:2 A4:2 | G4:2 C5 E5 G5:2 E5 C5 | D5:3 E5 D5:2 B4:2",
          "A4:2 C5 E5 A5:2 B5 C6 | A5:3 G5 F5:2 C5:2 | D5:2 F5:2 A5:2 F5 D5 | E5:4 G#4:2 B4:2 | -:64",
        ]),
        track("marimba", 0.17, 0.5, [
          "-:64 | E5 - E5 C5 - A4 C5 E5 | F5 - F5 C5 - A4 C5 F5 | G5 - G5 E5 - C5 E5 G5 | B5:2 A5 G5 D5:4",
          "C6 - B5 A5 - E5 A5 C6 | A5 - G5 F5 - C5 F5 A5 | F5 E5 D5 E5 F5:2 A5:2 | G#5:4 E5:4",
        ]),
        track("low", 0.19, 0.5, gallop("A F C G A F D E"), 2),
        track("drum", 0.2, 0.5, "A1:3 A1 A1:4", 16),
        track("hiss", 0.08, 1, "- C7", 32),
      ],
    },
    music_boss: {
      bpm: 138,
      reverb: 0.2,
      tracks: [
        track("lead", 0.09, 0.5, [
          "D5:3 A4 D5 E5 F5:2 | G#5:3 A5 F5:2 D5:2 | D5:3 Bb4 D5 F5 Bb5:2 | A5:3 G5 E5:2 C#5:2",
          "D6:3 A5 F5 A5 D6:2 | C6:3 A5 F5:2 C5:2 | Bb5:2 A5 G5 D5:2 G5:2 | A5:2 E5:2 C#5:2 A4:2",
        ]),
        track("pad", 0.09, 4, "D3+A3 D3+G#3 D3+Bb3 E3+A3 D3+A3 F3+C4 G3+D4 E3+A3"),
        track("low", 0.22, 0.5, gallop("D D Bb A D F G A")),
        track("drum", 0.26, 0.5, "D2:2 D2 D2", 16),
        track("crash", 0.07, 1, "- C6", 16),
      ],
    },
  },
};
