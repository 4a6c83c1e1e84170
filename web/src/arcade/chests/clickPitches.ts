const SOUND_COOLDOWN_MS = 100;
/** The sound's pitch is from 0.95 to 1.05 times its own. */
const PITCH_SPREAD = 0.05;

/** Lets a sound through at most once a cooldown, each time at another pitch. Gives its semitones, or null. */
export function clickPitches(random = Math.random): (milliseconds: number) => number | null {
  let last = Number.NEGATIVE_INFINITY;
  return (milliseconds) => {
    if (milliseconds - last < SOUND_COOLDOWN_MS) return null;
    last = milliseconds;
    return 12 * Math.log2(1 + (random() * 2 - 1) * PITCH_SPREAD);
  };
}
