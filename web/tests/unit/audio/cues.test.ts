import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { AudioSystem } from "../../../src/systems/audio/AudioSystem";
import { scoreOf } from "./scores";

const CUE_MAP = {
  cues: {
    spin_start: "sfx/spin_start.ogg",
    reel_stop: "sfx/reel_stop_%{index}.ogg",
    big_win: "music/big_win_loop.ogg",
    music_base: "base.ogg",
    music_feature: "feature.ogg",
  },
};
const recorded = (...files) => ({ type: "recorded", files });
const settle = (ms = 50) => vi.advanceTimersByTimeAsync(ms);

let page: EventTarget & { hidden: boolean };
beforeEach(() => {
  vi.useFakeTimers();
  const stored = new Map();
  page = Object.assign(new EventTarget(), { hidden: false });
  vi.stubGlobal("document", page);
  vi.stubGlobal("navigator", {});
  vi.stubGlobal("localStorage", { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value) });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** A system on an output that writes down what it is told. A file's content is its name. */
function setUp({ map = CUE_MAP, gesture = true, slow = 0, ...options } = {}) {
  const [heard, loads, released] = [[], [], []];
  const clip = (name) => ({
    bytes: 100,
    release: () => released.push(name),
    start(options) {
      const channel = { name, ...options, stopped: false };
      heard.push(channel);
      return {
        fade: (gain) => Object.assign(channel, { gain }),
        stop: () => Object.assign(channel, { stopped: true }),
      };
    },
  });
  const output = {
    latency: 0.04,
    setActive: vi.fn(),
    close: vi.fn(),
    adopt: () => clip("synth"),
    decode: async (name) => (name.endsWith(".opus") ? Promise.reject(new Error("no Opus")) : clip(name)),
  };
  const load = async (path) => {
    loads.push(path);
    if (slow) await new Promise((resume) => setTimeout(resume, slow));
    return path;
  };
  const audio = new AudioSystem({ createOutput: () => output, ...options });
  audio.use(map, load);
  if (gesture) page.dispatchEvent(new Event("pointerup"));
  const names = () => heard.map(({ name }) => name);
  return { audio, output, heard, names, loads, load, released };
}

test("a cue map plays its files, with the index filled in, and an unknown cue is silent", async () => {
  const { audio, names } = setUp();
  audio.play("spin_start");
  audio.play("reel_stop", { index: 3 });
  expect([audio.play("no_such_cue").playing, audio.play("constructor").playing]).toEqual([false, false]);
  await settle();
  expect(names()).toEqual(["sfx/spin_start.ogg", "sfx/reel_stop_3.ogg"]);
});

test("packed sounds may be numbered from 1, and the last serves the indices beyond", async () => {
  const sounds = { stop_1: recorded("a"), stop_2: recorded("b"), stop_10: recorded("c") };
  const { audio, names } = setUp({ map: { cues: { stop: "stop_%{index}" }, sounds } });
  for (const index of [0, 1, 2, 7]) {
    audio.play("stop", { index });
    await settle();
  }
  expect(names()).toEqual(["a", "b", "c", "c"]);
});

test("a synthesised cue rises by its step, to an octave at most", async () => {
  const score = { ...scoreOf([[0, 0.05, 60]]), step: 2 };
  const { audio, heard } = setUp({ map: { cues: { land: "s" }, sounds: { s: { type: "synth", score } } } });
  for (const index of [0, 3, 50]) {
    audio.play("land", { index });
    await settle();
  }
  expect(heard.map(({ rate }) => rate)).toEqual([1, 2 ** 0.5, 2]);
});

test("AAC is played where Opus cannot be, and a sound with neither is skipped", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const sounds = { a: recorded("a.opus", "a.m4a"), b: recorded("b.opus") };
  const { audio, names } = setUp({ map: { cues: {}, sounds } });
  const voices = [audio.play("a"), audio.play("b")];
  await settle();
  expect(names()).toEqual(["a.m4a"]);
  expect(voices.map((voice) => voice.playing)).toEqual([true, false]);
  expect(warn).toHaveBeenCalledOnce();
});

test("nothing loads or plays before a gesture, and the music starts with it", async () => {
  const { audio, names, loads } = setUp({ gesture: false });
  audio.music("music_base");
  audio.play("spin_start");
  await settle();
  expect(loads).toEqual([]);
  page.dispatchEvent(new Event("keydown"));
  await settle();
  expect(names()).toEqual(["base.ogg"]);
});

test("music that was prepared starts at once, and none is prepared while muted", async () => {
  const { audio, names, loads } = setUp();
  audio.prepareMusic("music_feature");
  audio.setMuted(true);
  audio.prepareMusic("music_base");
  audio.setMuted(false);
  await settle();
  expect(names()).toEqual([]);
  audio.music("music_feature");
  expect(names()).toEqual(["feature.ogg"]);
  expect(loads).not.toContain("base.ogg");
});

test("music loops, and a change fades the old loop out", async () => {
  const { audio, heard } = setUp();
  for (const cue of ["music_base", "music_base", "music_feature"]) {
    audio.music(cue);
    await settle();
  }
  expect(heard).toMatchObject([
    { name: "base.ogg", stopped: true },
    { name: "feature.ogg", loop: true, stopped: false },
  ]);
});

test("the music is lowered until the last ducking sound ends", async () => {
  const { audio, heard } = setUp();
  audio.music("music_base");
  await settle();
  const [music] = heard;
  const full = music.gain;
  const bigWin = audio.play("big_win", { loop: true });
  audio.play("spin_start", { duck: true });
  await settle();
  bigWin.stop();
  expect(music.gain).toBeLessThan(full / 2);
  heard[2].onEnded();
  expect(music.gain).toBe(full);
});

test("a delayed sound starts early by the device's latency", async () => {
  const { audio, heard } = setUp();
  await settle();
  audio.play("spin_start", { delay: 0.5 });
  expect(heard[0].delay).toBeCloseTo(0.46);
});

test("an effect that loads too late is dropped, a loop is not, and a stopped loop never starts", async () => {
  const { audio, names } = setUp({ slow: 1000 });
  audio.play("spin_start");
  audio.play("big_win", { loop: true });
  audio.play("music_base", { loop: true }).stop();
  await settle(2000);
  expect(names()).toEqual(["music/big_win_loop.ogg"]);
});

test("a burst of one cue is heard once, and the voices are bounded", async () => {
  const { audio, heard } = setUp();
  await settle();
  for (let count = 0; count < 5; count++) audio.play("spin_start");
  expect(heard).toHaveLength(1);
  for (let count = 1; count < 100; count++) audio.play("spin_start", { delay: count });
  expect(heard).toHaveLength(24);
});

test("no volume passes the cap", async () => {
  const { audio, heard } = setUp({ volumeCap: 0.5 });
  audio.setVolume(7);
  audio.setVolume(Number.NaN);
  audio.play("spin_start", { volume: 9 });
  await settle();
  expect([audio.volume, heard[0].gain]).toEqual([1, 0.5]);
});

test("muting stops every sound and is remembered, and the music comes back", async () => {
  const { audio, heard } = setUp();
  const changed = vi.fn();
  audio.subscribe(changed);
  audio.music("music_base");
  await settle();
  audio.setVolume(0.3);
  audio.setMuted(true);
  expect([heard[0].stopped, audio.play("spin_start").playing, changed.mock.calls.length]).toEqual([true, false, 2]);
  const reloaded = new AudioSystem();
  expect([reloaded.muted, reloaded.volume]).toEqual([true, 0.3]);
  audio.setMuted(false);
  expect(heard[1]).toMatchObject({ name: "base.ogg", stopped: false });
});

test.each(["{", "null", '{"muted":"yes","volume":"loud"}'])("the stored settings %s give the defaults", (text) => {
  localStorage.setItem("oddsmith.audio", `{"format":1,"value":${text}}`);
  const audio = new AudioSystem();
  expect([audio.muted, audio.volume]).toEqual([false, 0.8]);
});

test("a hidden page is silent, and a destroyed system lets go of the page", () => {
  const { audio, output } = setUp();
  page.hidden = true;
  page.dispatchEvent(new Event("visibilitychange"));
  expect(audio.play("spin_start").playing).toBe(false);
  audio.destroy();
  page.dispatchEvent(new Event("keydown"));
  expect(output.setActive.mock.calls).toEqual([[true], [false]]);
  expect(output.close).toHaveBeenCalledOnce();
});

test("added cues outlast a change of theme, which changes the music", async () => {
  const { audio, names, load } = setUp();
  audio.addCues({ cues: { row_trace: "sfx/row_trace.ogg" } }, load);
  audio.music("music_base");
  await settle();
  audio.use({ cues: { music_base: "other.ogg" } }, load);
  audio.play("row_trace");
  await settle();
  expect(names()).toEqual(["base.ogg", "other.ogg", "sfx/row_trace.ogg"]);
  expect(() => audio.addCues({ row_trace: "x.ogg" })).toThrow('"cues"');
});

test("over the memory budget, the sound used longest ago goes", async () => {
  const sounds = { a: recorded("a"), b: recorded("b"), c: recorded("c") };
  const { audio, released } = setUp({ map: { cues: {}, sounds }, memoryBudget: 200 });
  for (const id of ["a", "b", "a", "c"]) {
    audio.play(id);
    await settle();
  }
  expect(released).toEqual(["b"]);
});

test("getSound gives a handle in Howler's style", async () => {
  const { audio, heard } = setUp();
  audio.setVolume(1);
  const sound = audio.getSound("spin_start");
  sound.loop(true);
  sound.play();
  await settle();
  sound.volume(0.25);
  expect([sound.playing(), heard[0].loop, heard[0].gain]).toEqual([true, true, 0.25]);
  sound.stop();
  expect([sound.playing(), heard[0].stopped]).toEqual([false, true]);
});
