import type { SoundSource, ThemeAudio } from "../../generated/theme";

export type LoadFile = (path: string) => Promise<ArrayBuffer>;

/** Cues and their sounds. A cue's value that is no id in `sounds` is the path of a file. */
export interface CueMap {
  cues: Record<string, string>;
  /** @internal */
  sounds?: ThemeAudio["sounds"];
}

export interface Sound {
  id: string;
  source: SoundSource;
  load: LoadFile;
}

const INDEX = "%{index}";
const MAX_SEMITONES = 12;

export async function fetchFile(path: string): Promise<ArrayBuffer> {
  const reply = await fetch(path);
  if (!reply.ok) throw new Error(`${path}: HTTP ${reply.status}`);
  return reply.arrayBuffer();
}

/** One cue map, with the way to load its files. @internal */
export class CueBook {
  readonly #cues: Map<string, string>;
  readonly #sounds = new Map<string, Sound>();
  readonly #files = new Map<string, Sound>();
  readonly #load: LoadFile;

  constructor({ cues, sounds = {} }: CueMap, load: LoadFile) {
    this.#cues = new Map(Object.entries(cues));
    this.#load = load;
    for (const [id, source] of Object.entries(sounds)) this.#sounds.set(id, { id, source, load });
  }

  get cues(): string[] {
    return [...this.#cues.keys()];
  }

  /** The sound of a cue or a sound's id, and the speed that gives it the index's pitch. */
  find(name: string, index: number): { sound: Sound; rate: number } | undefined {
    const pattern = this.#cues.get(name) ?? this.#sounds.get(name)?.id;
    if (pattern === undefined) return undefined;
    const id = this.#fill(pattern, index);
    const sound = this.#sounds.get(id) ?? this.#file(id);
    const semitones = sound.source.type === "synth" ? sound.source.score.step * index : 0;
    return { sound, rate: 2 ** (Math.max(-MAX_SEMITONES, Math.min(MAX_SEMITONES, semitones)) / 12) };
  }

  #file(id: string): Sound {
    const sound = this.#files.get(id) ?? { id, source: { type: "recorded", files: [id] }, load: this.#load };
    this.#files.set(id, sound);
    return sound;
  }

  /** Listed sounds may be numbered from 0 or from 1, and the last serves every index beyond it. */
  #fill(pattern: string, index: number): string {
    const [before = "", after] = pattern.split(INDEX);
    if (after === undefined) return pattern;
    const numbers = [...this.#sounds.keys()]
      .filter((id) => id.startsWith(before) && id.endsWith(after))
      .map((id) => Number(id.slice(before.length, id.length - after.length) || Number.NaN))
      .filter(Number.isInteger)
      .sort((a, b) => a - b);
    return `${before}${numbers[index] ?? numbers.at(-1) ?? index}${after}`;
  }
}
