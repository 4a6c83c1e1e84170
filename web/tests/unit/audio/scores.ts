/** A score of one track, on a plain instrument that holds its level. */
export function scoreOf(notes, voice = {}) {
  const envelope = { attack: 0.004, decay: 0.5, sustain: 1, release: 0.1 };
  const instrument = {
    wave: "sine",
    partials: [[1, 1, 1]],
    ...envelope,
    bend: 0,
    glide: 0.05,
    vibrato: 0,
    lowpass: 0,
    ...voice,
  };
  const seconds = Math.max(...notes.map(([start, length]) => start + length));
  return { seconds, reverb: 0, step: 0, tracks: [{ instrument, volume: 0.5, pan: 0, notes }] };
}
