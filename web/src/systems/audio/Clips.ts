import type { Sound } from "./CueBook";
import type { Clip, Output } from "./Output";
import { synthesise } from "./synthesise";

const TYPES: Record<string, string> = {
  opus: 'audio/ogg; codecs="opus"',
  ogg: "audio/ogg",
  webm: "audio/webm",
  m4a: "audio/mp4",
  aac: "audio/aac",
  mp3: "audio/mpeg",
  wav: "audio/wav",
};
const RETRY_MS = 10_000;

interface Entry {
  loop: boolean;
  pending: Promise<Clip | undefined>;
  clip?: Clip;
  failedAt?: number;
}

/** Renders or decodes each sound once, and lets go of the one used longest ago when over its budget. */
export class Clips {
  /** In order of use. */
  readonly #entries = new Map<Sound, Entry>();
  readonly #output: Output;
  readonly #budget: number;

  constructor(output: Output, budget: number) {
    this.#output = output;
    this.#budget = budget;
  }

  /** The clip at once if it is ready. A sound that cannot be had is undefined: the game goes on without it. */
  get(sound: Sound, loop: boolean): Clip | Promise<Clip | undefined> {
    let entry = this.#entries.get(sound);
    const isOtherCut = sound.source.type === "synth" && entry?.loop !== loop;
    if (!entry || isOtherCut || performance.now() - (entry.failedAt ?? Number.POSITIVE_INFINITY) > RETRY_MS) {
      entry?.clip?.release();
      entry = this.#prepare(sound, loop);
    }
    this.#entries.delete(sound);
    this.#entries.set(sound, entry);
    return entry.clip ?? entry.pending;
  }

  clear(): void {
    for (const { pending } of this.#entries.values()) void pending.then((clip) => clip?.release());
    this.#entries.clear();
  }

  #prepare(sound: Sound, loop: boolean): Entry {
    const ready = (clip: Clip) => {
      this.#makeRoom(clip.bytes);
      entry.clip = clip;
      return clip;
    };
    const failed = (error: unknown) => {
      entry.failedAt = performance.now();
      console.warn(`The sound ${sound.id} cannot be played.`, error);
      return undefined;
    };
    const entry: Entry = { loop, pending: this.#make(sound, loop).then(ready, failed) };
    return entry;
  }

  async #make({ source, load }: Sound, loop: boolean): Promise<Clip> {
    if (source.type === "synth") return this.#output.adopt(await synthesise(source.score, loop));
    let failure: unknown;
    for (const path of source.files) {
      try {
        return await this.#output.decode(await load(path), TYPES[path.split(".").at(-1)?.toLowerCase() ?? ""] ?? "");
      } catch (error) {
        failure = error;
      }
    }
    throw failure;
  }

  #makeRoom(bytes: number): void {
    let used = [...this.#entries.values()].reduce((sum, { clip }) => sum + (clip?.bytes ?? 0), bytes);
    for (const [sound, { clip }] of this.#entries) {
      if (!clip || used <= this.#budget) continue;
      used -= clip.bytes;
      clip.release();
      this.#entries.delete(sound);
    }
  }
}
