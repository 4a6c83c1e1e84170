import type { Channel, Clip, Output, StartOptions } from "./Output";
import { SAMPLE_RATE, type Stereo } from "./synth";

/** A source that has not played yet, wired to the speakers through its own level. */
interface Player {
  source: AudioBufferSourceNode;
  level: GainNode;
}

const FIRST_PLAYERS = 8;

export class WebAudioOutput implements Output {
  readonly #context = new AudioContext({ latencyHint: "interactive" });
  /** Keeps many sounds at once from clipping. */
  readonly #limiter = this.#context.createDynamicsCompressor();
  /** Sounds start in a frame's busiest moments, and wiring is half their cost. Each that ends leaves a new player. */
  readonly #players: Player[];

  constructor() {
    this.#limiter.threshold.value = -4;
    this.#limiter.knee.value = 4;
    this.#limiter.ratio.value = 16;
    this.#limiter.connect(this.#context.destination);
    this.#players = Array.from({ length: FIRST_PLAYERS }, () => this.#wire());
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

  #wire(): Player {
    const source = this.#context.createBufferSource();
    const level = this.#context.createGain();
    source.connect(level).connect(this.#limiter);
    return { source, level };
  }

  #start(buffer: AudioBuffer, { delay, rate, gain, loop, onEnded }: StartOptions): Channel {
    const context = this.#context;
    const { source, level } = this.#players.pop() ?? this.#wire();
    source.buffer = buffer;
    source.loop = loop;
    source.playbackRate.value = rate;
    level.gain.value = gain;
    source.onended = () => {
      level.disconnect();
      this.#players.push(this.#wire());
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
