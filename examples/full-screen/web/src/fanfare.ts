import type { Audio } from "oddsmith";

/** The sound: a rising chord for the runtime's synthesiser. A cue may also name a file. */
export const fanfare: Parameters<typeof Audio.addCues>[0] = {
  cues: { full_screen: "fanfare" },
  sounds: {
    fanfare: {
      type: "synth",
      score: {
        seconds: 1.8,
        reverb: 0.3,
        step: 0,
        tracks: [
          {
            instrument: {
              wave: "saw",
              partials: [[1, 1, 1]],
              attack: 0.02,
              decay: 0.2,
              sustain: 0.6,
              release: 0.3,
              bend: -0.5,
              glide: 0.04,
              vibrato: 0.1,
              lowpass: 2400,
            },
            volume: 0.25,
            pan: 0,
            // Start and length in seconds, then the MIDI note.
            notes: [
              [0, 0.14, 62],
              [0.15, 0.14, 66],
              [0.3, 0.14, 69],
              [0.45, 0.8, 74],
              [0.45, 0.8, 66],
            ],
          },
        ],
      },
    },
  },
};
