export interface QualityLevel {
  /** The most device pixels to a CSS pixel. */
  maxResolution: number;
  /** The share of particles to show. */
  particles: number;
  maxFps: number;
}

const BEST: QualityLevel = { maxResolution: 2, particles: 1, maxFps: 60 };

/** From best to cheapest. */
const QUALITY_LEVELS: readonly QualityLevel[] = [
  BEST,
  { maxResolution: 1.5, particles: 0.6, maxFps: 60 },
  { maxResolution: 1, particles: 0.35, maxFps: 60 },
  { maxResolution: 1, particles: 0.25, maxFps: 30 },
];

export interface FrameReport {
  fps: number;
  /** Script time a frame, at the 95th percentile. */
  scriptMs: number;
  steppedDown: boolean;
}

const WINDOW_MS = 2000;
const SLOW_FRAME_MS = 1000 / 45;
const SLOW_WINDOWS = 2;
/** A longer gap is a hidden tab or a paused debugger, not a slow device. */
const PAUSE_MS = 1000;

export function percentile(values: readonly number[], share: number): number {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(Math.floor(sorted.length * share), sorted.length - 1)] ?? 0;
}

/** Steps quality down while the typical frame stays slow. It never steps up, which would make the picture flicker. */
export class Quality {
  level = 0;
  private gaps: number[] = [];
  private scripts: number[] = [];
  private elapsedMs = 0;
  private slowWindows = 0;

  constructor(private readonly adaptive = true) {}

  get current(): QualityLevel {
    return QUALITY_LEVELS[this.level] ?? BEST;
  }

  /** Notes one frame, and reports every two seconds. */
  record(gapMs: number, scriptMs: number): FrameReport | undefined {
    if (gapMs > PAUSE_MS) return undefined;
    this.gaps.push(gapMs);
    this.scripts.push(scriptMs);
    this.elapsedMs += gapMs;
    if (this.elapsedMs < WINDOW_MS) return undefined;

    this.slowWindows = percentile(this.gaps, 0.5) > SLOW_FRAME_MS ? this.slowWindows + 1 : 0;
    const steppedDown = this.adaptive && this.slowWindows >= SLOW_WINDOWS && this.level < QUALITY_LEVELS.length - 1;
    if (steppedDown) {
      this.level++;
      this.slowWindows = 0;
    }
    const fps = (this.gaps.length * 1000) / this.elapsedMs;
    const report = { fps, scriptMs: percentile(this.scripts, 0.95), steppedDown };
    this.gaps = [];
    this.scripts = [];
    this.elapsedMs = 0;
    return report;
  }
}
