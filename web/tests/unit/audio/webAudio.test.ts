import { afterEach, expect, test, vi } from "vitest";
import { WebAudioOutput } from "../../../src/systems/audio/WebAudioOutput";

afterEach(() => vi.unstubAllGlobals());

/** An output on a context that keeps each source, and a function that starts a sound on it. */
function setUp() {
  const sources = [];
  const node = (more) => ({
    ...more,
    connect(next) {
      this.next = next;
      return next;
    },
    disconnect() {
      this.next = undefined;
    },
  });
  const destination = {};
  vi.stubGlobal(
    "AudioContext",
    class {
      currentTime = 5;
      destination = destination;
      createDynamicsCompressor = () => node({ threshold: {}, knee: {}, ratio: {} });
      createGain = () => node({ gain: {} });
      createBuffer = () => ({ copyToChannel() {} });
      createBufferSource = () => sources[sources.push(node({ playbackRate: {}, start: vi.fn() })) - 1];
    },
  );
  const clip = new WebAudioOutput().adopt([new Float32Array(1), new Float32Array(1)]);
  const start = (options) => clip.start({ delay: 0, rate: 1, gain: 1, loop: false, onEnded() {}, ...options });
  const started = () => sources.filter((source) => source.start.mock.calls.length > 0);
  return { sources, start, started, destination };
}

test("each of many sounds at once has its own source, rate and level, and reaches the speakers", () => {
  const { start, started, destination } = setUp();
  const wanted = Array.from({ length: 20 }, (_, index) => ({ rate: 1 + index, gain: index / 20, loop: index % 2 > 0 }));
  for (const options of wanted) start({ ...options, delay: 1 });
  const heard = started().map(({ playbackRate, next, loop }) => ({
    rate: playbackRate.value,
    gain: next.gain.value,
    loop,
  }));
  expect(heard.sort((a, b) => a.rate - b.rate)).toEqual(wanted);
  for (const source of started()) {
    expect(source.start.mock.calls).toEqual([[6]]);
    expect(source.next.next.next).toBe(destination);
  }
});

test("a sound wires nothing as it starts, and is unwired as it ends, however many have gone before", () => {
  const { sources, start, started } = setUp();
  const onEnded = vi.fn();
  for (let sound = 1; sound <= 30; sound++) {
    const made = sources.length;
    start({ onEnded });
    expect(sources.length).toBe(made);
    const [playing, ...others] = started().filter(({ next }) => next.next);
    expect(others).toEqual([]);
    playing.onended();
    expect(onEnded).toHaveBeenCalledTimes(sound);
  }
});
