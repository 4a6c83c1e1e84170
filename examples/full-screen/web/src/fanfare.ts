import type { SoundBank } from "oddsmith";

/** The sound: a rising chord for the runtime's synthesiser. A cue may also name a file. */
export const fanfare: SoundBank = {
  instruments: {
    horn: {
      wave: "saw",
      attack: 0.02,
      decay: 0.2,
      sustain: 0.6,
      release: 0.3,
      bend: -0.5,
      vibrato: 0.1,
      lowpass: 2400,
    },
  },
  scores: {
    full_screen: {
      bpm: 100,
      reverb: 0.3,
      tracks: [{ instrument: "horn", beats: 0.25, volume: 0.25, notes: "D4 F#4 A4 D5+F#4:6 -:4" }],
    },
  },
};
