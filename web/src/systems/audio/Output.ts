import type { Stereo } from "./synth";

/** What makes the sound: WebAudio, or HTML5 audio where that is missing. */
export interface Output {
  /** The seconds from starting a sound to hearing it. */
  readonly latency: number;
  /** Pauses or resumes everything. Browsers resume for the first time only during a gesture. */
  setActive(active: boolean): void;
  /** Rejects if this browser cannot play the file. */
  decode(bytes: ArrayBuffer, type: string): Promise<Clip>;
  adopt(samples: Stereo): Clip;
  close(): void;
}

/** A sound that is ready to play. */
export interface Clip {
  readonly bytes: number;
  start(options: StartOptions): Channel;
  /** Frees it. What is playing goes on. */
  release(): void;
}

export interface StartOptions {
  /** In seconds. */
  delay: number;
  rate: number;
  gain: number;
  loop: boolean;
  onEnded(): void;
}

/** A clip that is playing. */
export interface Channel {
  fade(gain: number, seconds: number): void;
  stop(fadeSeconds: number): void;
}
