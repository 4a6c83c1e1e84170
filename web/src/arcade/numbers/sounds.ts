import type { SoundBank, WrittenScore } from "../../systems/audio/notation";

const solo = (instrument: string, notes: string, volume: number, more: Partial<WrittenScore> = {}): WrittenScore => ({
  tracks: [{ instrument, notes, volume }],
  ...more,
});

// biome-ignore format: one sound a line
export const sounds: SoundBank = {
  instruments: { buzzer: { wave: "saw", partials: [[1, 0.5, 1], [1.02, 0.4, 1]], sustain: 0.7, release: 0.06, lowpass: 900 } },
  scores: {
    open: solo("bell", "A4:0.2 A5:0.6", 0.25),
    plus: solo("marimba", "A4:0.1 E5:0.3", 0.45, { step: 1 }),
    minus: solo("pluck", "E4:0.1 A3:0.3", 0.55, { step: 1 }),
    charge: { tracks: [{ instrument: "drum", notes: "A2:0.3" }, { instrument: "buzzer", notes: "Bb2:0.25", volume: 0.25 }] },
    void: solo("buzzer", "F2:0.3", 0.3),
    zero: solo("bell", "-:0.2 A5+E6:0.8", 0.22, { reverb: 0.3 }),
    second: solo("wood", "A6:0.1", 0.4),
    bell: solo("bell", "D6+Eb6", 0.25, { reverb: 0.2 }),
    perfect: solo("bell", "A4:0.2 C#5:0.2 E5:0.2 A5+E6:1.5", 0.3, { reverb: 0.4 }),
    near: solo("bell", "A4:0.25 E5", 0.3, { reverb: 0.3 }),
    withdrawn: solo("marimba", "E5:0.2 C5:0.2 A4:0.6", 0.4),
    confiscated: solo("buzzer", "E3:0.3 Bb2:0.8", 0.28),
    debt: solo("buzzer", "C3:0.4 B2:0.4 F2:1.2", 0.3),
    print: solo("hiss", "C7:0.05 C7:0.05 C7:0.05 C7:0.05", 0.25),
    stamp: solo("drum", "D2:0.4", 0.7),
    music: {
      reverb: 0.15,
      tracks: [
        { instrument: "wood", beats: 0.5, repeat: 8, volume: 0.1, pan: 0.3, notes: "E6 A5 A5 A5" },
        { instrument: "bass", beats: 0.5, volume: 0.32, notes: ["A1 - A1 A2 - A1 Bb1 - | A1 - A1 A2 - G2 E2 -", "F1 - F1 F2 - F1 E2 - | E1 - E2 E1 - G#1 Bb1 -"] },
        { instrument: "pad", beats: 4, volume: 0.07, pan: -0.3, notes: "A3+E4 A3+Eb4 A3+D4 G#3+D4" },
      ],
    },
  },
};
