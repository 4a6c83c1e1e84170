import type { Howl } from "../../core/ResourceManager";
import { isRecord, readStored, writeStored } from "../storage";
import { Clips } from "./Clips";
import { CueBook, type CueMap, fetchFile, type LoadFile } from "./CueBook";
import { Html5Output } from "./Html5Output";
import { compileSounds, type SoundBank } from "./notation";
import type { Channel, Clip, Output } from "./Output";
import { synthesiseAhead } from "./synthesise";
import { WebAudioOutput } from "./WebAudioOutput";

export interface PlayOptions {
  /** Picks the cue's `%{index}` sound, or raises a synthesised one by its `step`. From 0. */
  index?: number | undefined;
  /** The seconds until it should be heard. It starts earlier by the device's latency. */
  delay?: number | undefined;
  /** From 0 to 1. */
  volume?: number | undefined;
  loop?: boolean | undefined;
  /** Whether the music is lowered meanwhile. Big wins and feature cues do so unless told not to. */
  duck?: boolean | undefined;
}

export interface Voice {
  readonly playing: boolean;
  stop(fadeSeconds?: number): void;
}

export interface AudioOptions {
  /** The loudest that the player's full volume is, from 0 to 1. Lower by default on touch devices. */
  volumeCap?: number;
  /** The bytes of samples to keep. */
  memoryBudget?: number;
  /** Makes the output, on the first gesture. */
  createOutput?: () => Output;
}

interface Playing {
  volume: number;
  duck: boolean;
  isMusic: boolean;
  channel?: Channel;
}

const STORAGE_KEY = "audio";
const GESTURES = ["pointerdown", "pointerup", "touchend", "keydown"];
const DUCKS = /^(big_win|feature_|max_win|retrigger|anticipation|win_medium|voice)/;
const LOOPS = /^(big_win|anticipation)$/;
const MUSIC_LEVEL = 0.6;
const DUCKED_LEVEL = 0.25;
const MUSIC_FADE_SECONDS = 1.2;
const MAX_VOICES = 24;
/** An effect that is not ready this long after its moment would be heard as a mistake. */
const MAX_LATE_SECONDS = 0.25;
/** Copies of a sound closer than this only add up to a louder one. */
const MIN_GAP_SECONDS = 0.03;
const SILENT: Voice = { playing: false, stop() {} };

const now = () => performance.now() / 1000;
const unit = (value: unknown, otherwise: number) =>
  typeof value === "number" && !Number.isNaN(value) ? Math.min(1, Math.max(0, value)) : otherwise;

function createOutput(): Output {
  try {
    return new WebAudioOutput();
  } catch {
    return new Html5Output();
  }
}

/** Plays a theme's cues. It is silent until the player's first gesture, and while the page is hidden. */
export class AudioSystem {
  readonly #options: AudioOptions;
  readonly #listeners = new Set<() => void>();
  readonly #voices = new Set<Playing>();
  readonly #lastDue = new Map<string, number>();
  #settings: { muted: boolean; volume: number } | undefined;
  #cap: number | undefined;
  #theme: CueBook | undefined;
  #added: CueBook[] = [];
  #device: { output: Output; clips: Clips } | undefined;
  #page: AbortController | undefined;
  #music: { cue: string; voice: Voice } | undefined;

  /** @internal */
  constructor(options: AudioOptions = {}) {
    this.#options = options;
    this.#cap = options.volumeCap;
  }

  /** Takes a theme's cues in place of the last one's. @internal */
  use(audio: CueMap, load: LoadFile = fetchFile): void {
    this.#theme = new CueBook(audio, load);
    this.#music?.voice.stop(MUSIC_FADE_SECONDS);
    this.#device?.clips.clear();
    this.#watchPage();
    this.#wake();
  }

  /** Adds cues that win over the theme's, and outlast it. */
  addCues(map: CueMap, load: LoadFile = fetchFile): void {
    if (!isRecord(map?.cues) || Object.values(map.cues).some((value) => typeof value !== "string")) {
      throw new TypeError('A cue map is { "cues": { "name": "path/of/sound.ogg" } }.');
    }
    this.#added.unshift(new CueBook(map, load));
    this.#watchPage();
    this.#wake();
  }

  /** Like `addCues`, for synthesised sounds in a theme's notation. A mistake in it throws. */
  addScores(bank: SoundBank): void {
    this.addCues(compileSounds(bank));
  }

  /** An unknown cue is silent, so that a theme may leave one out. */
  play(cue: string, options: PlayOptions = {}): Voice {
    return this.#start(cue, options, {
      volume: unit(options.volume, 1),
      duck: options.duck ?? DUCKS.test(cue),
      isMusic: false,
    });
  }

  /** Cross-fades to a cue as a loop, or fades out for null. */
  music(cue: string | null): void {
    if (cue === this.#music?.cue) return;
    this.#music?.voice.stop(MUSIC_FADE_SECONDS);
    this.#music = cue === null ? undefined : { cue, voice: SILENT };
    this.#resumeMusic();
    if (cue !== null && !this.#device && !this.muted) this.#rehearse(cue);
  }

  /** Makes or fetches music that is about to be asked for. @internal */
  prepareMusic(cue: string): void {
    const found = this.#find(cue, 0);
    if (found && !this.muted) void this.#device?.clips.get(found.sound, true);
  }

  /** A cue, or a sound by its id. @internal */
  getSound(id: string): Howl {
    let [voice, loop] = [SILENT, false];
    let playing: Playing = { volume: 1, duck: false, isMusic: false };
    return {
      play: () => {
        voice.stop();
        playing = { volume: playing.volume, duck: false, isMusic: false };
        voice = this.#start(id, { loop }, playing);
      },
      stop: () => voice.stop(),
      playing: () => voice.playing,
      volume: (value) => {
        playing.volume = unit(value, playing.volume);
        this.#level();
        return playing.volume;
      },
      loop: (value) => {
        loop = value ?? loop;
        return loop;
      },
    };
  }

  get muted(): boolean {
    return this.#stored.muted;
  }

  /** The player's volume, from 0 to 1. */
  get volume(): number {
    return this.#stored.volume;
  }

  setMuted(muted: boolean): void {
    this.#change({ muted });
    if (muted) for (const playing of this.#voices) this.#stop(playing, 0.05);
    else this.#wake();
  }

  setVolume(volume: number): void {
    this.#change({ volume: unit(volume, this.volume) });
  }

  /** See {@link AudioOptions.volumeCap}. */
  setVolumeCap(cap: number): void {
    this.#cap = unit(cap, 1);
    this.#level();
  }

  /** Calls back when the mute or volume changes, until the function that it returns is called. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Starts the output. Gestures do this by themselves. @internal */
  unlock(): void {
    const isFirst = !this.#device;
    if (!this.#device) {
      const output = (this.#options.createOutput ?? createOutput)();
      this.#device = { output, clips: new Clips(output, this.#options.memoryBudget ?? 48_000_000) };
    }
    this.#device.output.setActive(true);
    if (isFirst) this.#wake();
    else this.#resumeMusic();
  }

  /** Stops everything, and lets go of the page and the device. `use` starts again. @internal */
  destroy(): void {
    for (const playing of this.#voices) this.#stop(playing, 0);
    this.#page?.abort();
    this.#device?.clips.clear();
    this.#device?.output.close();
    this.#added = [];
    this.#page = this.#device = this.#music = this.#theme = undefined;
  }

  get #stored(): { muted: boolean; volume: number } {
    if (!this.#settings) {
      const stored = readStored(STORAGE_KEY);
      const { muted, volume }: Record<string, unknown> = isRecord(stored) ? stored : {};
      this.#settings = { muted: muted === true, volume: unit(volume, 0.8) };
    }
    return this.#settings;
  }

  #change(settings: { muted: boolean } | { volume: number }): void {
    this.#settings = { ...this.#stored, ...settings };
    writeStored(STORAGE_KEY, this.#settings);
    this.#level();
    for (const listener of [...this.#listeners]) listener();
  }

  #watchPage(): void {
    if (this.#page || typeof document === "undefined") return;
    this.#page = new AbortController();
    const options = { capture: true, passive: true, signal: this.#page.signal };
    // Every gesture, not only the first: a phone call suspends the output again.
    const onGesture = () => navigator.userActivation?.isActive !== false && this.unlock();
    for (const type of GESTURES) document.addEventListener(type, onGesture, options);
    const onVisibility = () => {
      this.#device?.output.setActive(!document.hidden);
      this.#resumeMusic();
    };
    document.addEventListener("visibilitychange", onVisibility, options);
  }

  get #books(): CueBook[] {
    return this.#theme ? [...this.#added, this.#theme] : this.#added;
  }

  #find(cue: string, index: number): ReturnType<CueBook["find"]> {
    return this.#books.map((book) => book.find(cue, index)).find(Boolean);
  }

  get #effects(): string[] {
    return this.#books.flatMap((book) => book.cues).filter((cue) => !cue.startsWith("music"));
  }

  /** Uses the wait for the first gesture, so that the first round has its sounds. */
  #rehearse(music: string): void {
    for (const cue of [...this.#effects, music]) {
      const source = this.#find(cue, 0)?.sound.source;
      if (source?.type === "synth") synthesiseAhead(source.score, cue === music || LOOPS.test(cue));
    }
  }

  /** Resumes the music, and gets the effects ready one by one. */
  #wake(): void {
    this.#resumeMusic();
    const effects = this.#effects;
    const prepareNext = async () => {
      const cue = effects.shift();
      if (cue === undefined || !this.#device || this.muted) return;
      const found = this.#find(cue, 0);
      if (found) await this.#device.clips.get(found.sound, LOOPS.test(cue));
      setTimeout(prepareNext);
    };
    if (this.#device) setTimeout(prepareNext);
  }

  #resumeMusic(): void {
    if (!this.#music || this.#music.voice.playing) return;
    this.#music.voice = this.#start(
      this.#music.cue,
      { loop: true },
      { volume: MUSIC_LEVEL, duck: false, isMusic: true },
    );
  }

  #start(cue: string, { index = 0, delay = 0, loop = false }: PlayOptions, playing: Playing): Voice {
    const device = this.#device;
    const found = this.#find(cue, Math.max(0, Math.trunc(index)) || 0);
    const due = now() + (Number.isFinite(delay) ? Math.max(0, delay) : 0);
    const isHidden = typeof document !== "undefined" && document.hidden;
    if (!device || !found || this.muted || isHidden) return SILENT;
    if (!loop) {
      if (this.#voices.size >= MAX_VOICES || Math.abs(due - (this.#lastDue.get(cue) ?? -1)) < MIN_GAP_SECONDS)
        return SILENT;
      this.#lastDue.set(cue, due);
    }

    const voices = this.#voices.add(playing);
    const onEnded = () => this.#stop(playing);
    const begin = (clip: Clip | undefined) => {
      if (!clip || !voices.has(playing) || (!loop && now() - due > MAX_LATE_SECONDS)) return onEnded();
      const wait = Math.max(0, due - now() - device.output.latency);
      const gain = playing.isMusic ? 0 : this.#gain(playing);
      playing.channel = clip.start({ delay: wait, rate: found.rate, gain, loop, onEnded });
      if (playing.isMusic) playing.channel.fade(this.#gain(playing), MUSIC_FADE_SECONDS);
      if (playing.duck) this.#level(0.15);
    };
    const clip = device.clips.get(found.sound, loop);
    if (clip instanceof Promise) void clip.then(begin);
    else begin(clip);
    return {
      get playing() {
        return voices.has(playing);
      },
      stop: (fadeSeconds = 0.08) => this.#stop(playing, fadeSeconds),
    };
  }

  /** Without `fadeSeconds`, the sound has ended by itself. */
  #stop(playing: Playing, fadeSeconds?: number): void {
    if (!this.#voices.delete(playing)) return;
    if (fadeSeconds !== undefined) playing.channel?.stop(fadeSeconds);
    if (playing.duck) this.#level(MUSIC_FADE_SECONDS);
  }

  #gain({ volume, isMusic }: Playing): number {
    this.#cap ??= typeof matchMedia === "function" && matchMedia("(pointer: coarse)").matches ? 0.8 : 1;
    const isDucked = isMusic && [...this.#voices].some(({ duck, channel }) => duck && channel);
    // Squared, as loudness is heard.
    return this.volume ** 2 * this.#cap * volume * (isDucked ? DUCKED_LEVEL : 1);
  }

  #level(seconds = 0.05): void {
    for (const playing of this.#voices) playing.channel?.fade(this.#gain(playing), seconds);
  }
}
