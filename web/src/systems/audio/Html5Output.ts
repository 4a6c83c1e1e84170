import type { Channel, Clip, Output, StartOptions } from "./Output";
import { SAMPLE_RATE, type Stereo } from "./synth";

const FADE_STEP_MS = 30;

/** The samples as a 16-bit WAV file. */
export function toWav([left, right]: Stereo): ArrayBuffer {
  const size = left.length * 4;
  const file = new DataView(new ArrayBuffer(44 + size));
  const tag = (text: string) => [...text].reduce((word, letter, at) => word | (letter.charCodeAt(0) << (8 * at)), 0);
  // Each pair of 16-bit fields is one word: PCM with two channels, then four bytes a frame of 16 bits each.
  const format = [tag("fmt "), 16, 1 | (2 << 16), SAMPLE_RATE, SAMPLE_RATE * 4, 4 | (16 << 16)];
  const header = [tag("RIFF"), 36 + size, tag("WAVE"), ...format, tag("data"), size];
  for (const [index, word] of header.entries()) file.setUint32(index * 4, word, true);
  for (let at = 0; at < left.length; at++) {
    file.setInt16(44 + at * 4, (left[at] ?? 0) * 32767, true);
    file.setInt16(46 + at * 4, (right[at] ?? 0) * 32767, true);
  }
  return file.buffer;
}

export class Html5Output implements Output {
  /** Elements do not report theirs; this is typical. */
  readonly latency = 0.05;
  readonly #playing = new Set<HTMLAudioElement>();

  setActive(active: boolean): void {
    for (const element of this.#playing) {
      if (!active) element.pause();
      else if (element.paused) element.play().catch(() => undefined);
    }
  }

  async decode(bytes: ArrayBuffer, type: string): Promise<Clip> {
    if (type && !document.createElement("audio").canPlayType(type)) throw new Error(`this browser cannot play ${type}`);
    return this.#clip(new Blob([bytes], { type }));
  }

  adopt(samples: Stereo): Clip {
    return this.#clip(new Blob([toWav(samples)], { type: "audio/wav" }));
  }

  close(): void {
    this.setActive(false);
    this.#playing.clear();
  }

  #clip(blob: Blob): Clip {
    const url = URL.createObjectURL(blob);
    return { bytes: blob.size, start: (options) => this.#start(url, options), release: () => URL.revokeObjectURL(url) };
  }

  #start(src: string, { delay, rate, gain, loop, onEnded }: StartOptions): Channel {
    const element = Object.assign(document.createElement("audio"), { src, loop, volume: gain });
    Object.assign(element, { preservesPitch: false, playbackRate: rate });
    let fading: ReturnType<typeof setInterval> | undefined;
    const end = () => {
      clearInterval(fading);
      element.pause();
      if (this.#playing.delete(element)) onEnded();
    };
    const waiting = setTimeout(() => {
      this.#playing.add(element);
      // Pausing a start that is under way rejects it too, and that sound is still wanted.
      element.play().catch((error: Error) => error.name === "AbortError" || end());
    }, delay * 1000);
    element.onended = end;
    const fade = (to: number, seconds: number, done?: () => void) => {
      clearInterval(fading);
      let steps = Math.ceil((seconds * 1000) / FADE_STEP_MS) || 1;
      fading = setInterval(() => {
        element.volume = Math.min(1, Math.max(0, element.volume + (to - element.volume) / steps));
        if (--steps > 0) return;
        clearInterval(fading);
        done?.();
      }, FADE_STEP_MS);
    };
    return {
      fade,
      stop(seconds) {
        clearTimeout(waiting);
        fade(0, seconds, end);
      },
    };
  }
}
