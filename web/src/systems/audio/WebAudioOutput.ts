import type { Channel, Clip, Output, StartOptions } from "./Output";
import { SAMPLE_RATE, type Stereo } from "./synth";

export class WebAudioOutput implements Output {
  readonly #context = new AudioContext({ latencyHint: "interactive" });
  /** Keeps many sounds at once from clipping. */
  readonly #limiter = this.#context.createDynamicsCompressor();

  constructor() {
    this.#limiter.threshold.value = -4;
    this.#limiter.knee.value = 4;
    this.#limiter.ratio.value = 16;
    this.#limiter.connect(this.#context.destination);
  }

  get latency(): number {
    return (this.#context.baseLatency || 0) + (this.#context.outputLatency || 0);
  }

  setActive(active: boolean): void {
    // A refusal leaves the game silent until the next gesture.
    (active ? this.#context.resume() : this.#context.suspend()).catch(() => undefined);
  }

  async decode(bytes: ArrayBuffer): Promise<Clip> {
    // Decoding empties the buffer that it is given, which the loader may have kept.
    return this.#clip(await this.#context.decodeAudioData(bytes.slice(0)));
  }

  adopt(samples: Stereo): Clip {
    const buffer = this.#context.createBuffer(2, samples[0].length, SAMPLE_RATE);
    for (const [channel, side] of samples.entries()) buffer.copyToChannel(side, channel);
    return this.#clip(buffer);
  }

  close(): void {
    this.#context.close().catch(() => undefined);
  }

  #clip(buffer: AudioBuffer): Clip {
    const bytes = buffer.length * buffer.numberOfChannels * Float32Array.BYTES_PER_ELEMENT;
    return { bytes, start: (options) => this.#start(buffer, options), release() {} };
  }

  #start(buffer: AudioBuffer, { delay, rate, gain, loop, onEnded }: StartOptions): Channel {
    const context = this.#context;
    const source = new AudioBufferSourceNode(context, { buffer, loop, playbackRate: rate });
    const level = new GainNode(context, { gain });
    source.connect(level).connect(this.#limiter);
    source.onended = () => {
      level.disconnect();
      onEnded();
    };
    source.start(context.currentTime + delay);
    const fade = (to: number, seconds: number) => level.gain.setTargetAtTime(to, context.currentTime, seconds / 5);
    return {
      fade,
      stop(seconds) {
        fade(0, seconds);
        source.stop(context.currentTime + seconds);
      },
    };
  }
}
