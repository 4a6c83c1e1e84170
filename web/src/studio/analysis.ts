import { flags, job } from "./api";

export type Interval = [number, number];

export interface Share {
  name: string;
  rtp: number;
}

export interface Band {
  label: string;
  probability: number;
  rtp: number;
}

/** What the page reads of `oddsmith analyze --json`. */
export interface Analysis {
  method: "exact" | "simulated";
  rounds?: number;
  rtp: number;
  rtpInterval?: Interval;
  stdDev?: number;
  stdDevInterval?: Interval;
  hitRate?: number;
  hitRateInterval?: Interval;
  maxWinProbability?: number;
  topPrize?: { multiple: number };
  byFeature?: Share[];
  bySymbol?: Share[];
  triggers?: { feature: string; probability: number }[];
  features?: { feature: string; starts: number }[];
  distribution?: { bands: Band[] };
}

export interface Subject {
  text: string;
  profile: string;
  mode: string;
}

/** Each allows a longer scan, or else simulates more rounds, than the one before. */
const EFFORTS = [
  { "rtp-only": true, "max-seconds": 0.05, rounds: 20_000 },
  { "max-seconds": 1, rounds: 200_000 },
  { "max-seconds": 1, rounds: 2_000_000 },
  { "max-seconds": 10, rounds: 20_000_000 },
  { "max-seconds": 60, rounds: 200_000_000 },
];

/** A game's figures so far, and how many efforts they took. */
export interface Progress {
  analysis?: Analysis;
  efforts: number;
}

export function isComplete({ analysis, efforts }: Progress): boolean {
  return efforts === EFFORTS.length || (analysis?.method === "exact" && analysis.stdDev !== undefined);
}

/** Makes the next effort on `progress`. */
export async function improve(
  progress: Progress,
  { text, profile, mode }: Subject,
  signal: AbortSignal,
): Promise<void> {
  const { efforts } = progress;
  const task = { task: "analyze", flags: flags({ profile, mode, ...EFFORTS[efforts] }) };
  progress.analysis = await job<Analysis>(text, task, { signal });
  progress.efforts = efforts + 1;
}
