import type { Insets } from "./insets";

/** How the design box is scaled to the window. */
export type AspectPolicy = "fit" | "cover" | "fit-width" | "fit-height";

export interface LayoutConfig {
  orientation: "auto" | "landscape" | "portrait";
  aspectPolicies: { landscape: AspectPolicy; portrait: AspectPolicy };
  /** In CSS pixels, inside the device's own safe area. */
  safeAreaPadding: Insets;
  minScale: number;
  maxScale: number;
}

/** Every setting, with defaults filled in. */
export interface ResolvedConfig {
  /** The design box, in landscape. */
  width: number;
  height: number;
  /** The game's id. By default, the last part of the page's path. */
  game: string;
  /** `auto` is WebGL2 unless it is missing or runs in software. `webgl2` falls back only if it is missing. */
  renderer: { backend: "auto" | "webgl2" | "canvas"; antialias: boolean; adaptive: boolean };
  layout: LayoutConfig;
  assets: {
    /** The address of the theme's manifest. By default, the game's own. */
    theme: string;
    /** The public keys that may sign it, in hex. By default, those that the page names. */
    trustedKeys: readonly string[];
    /** More sprite sheets, in the JSON hash format. `name@1x.json` and `name@2x.json` are one sheet. */
    atlas: readonly string[];
    /** More cue maps. */
    audio: readonly string[];
    /** Decoded textures, in megabytes. 0 chooses by the device's memory. */
    memoryBudget: number;
  };
  /** The feature views to use besides those that the game's rules name. `["*"]` is all. */
  features: readonly string[];
  /** What is left out follows the server. */
  telemetry: { endpoint?: string; sampleRate?: number };
}

type Optional<T> = { [K in keyof T]?: T[K] extends readonly unknown[] | string | number ? T[K] : Optional<T[K]> };

/** What a page may set. */
export type EngineConfig = Optional<ResolvedConfig>;

const DEFAULTS: ResolvedConfig = {
  width: 1280,
  height: 720,
  game: "",
  renderer: { backend: "auto", antialias: true, adaptive: true },
  layout: {
    orientation: "auto",
    aspectPolicies: { landscape: "fit", portrait: "fit" },
    safeAreaPadding: { top: 0, right: 0, bottom: 0, left: 0 },
    minScale: 0.1,
    maxScale: 4,
  },
  assets: { theme: "", trustedKeys: [], atlas: [], audio: [], memoryBudget: 0 },
  features: ["*"],
  telemetry: { endpoint: "", sampleRate: 0 },
};

const POLICIES = ["fit", "cover", "fit-width", "fit-height"];
const CHOICES: Record<string, readonly string[]> = {
  "renderer.backend": ["auto", "webgl2", "canvas"],
  "layout.orientation": ["auto", "landscape", "portrait"],
  "layout.aspectPolicies.landscape": POLICIES,
  "layout.aspectPolicies.portrait": POLICIES,
};
const ABOVE_ZERO = ["width", "height", "layout.minScale", "layout.maxScale"];

/** Fills in the defaults. Throws one error that lists every mistake. */
export function resolveConfig(config: EngineConfig = {}): ResolvedConfig {
  const faults: string[] = [];
  const resolved = merge(DEFAULTS, config, "", faults) as ResolvedConfig;
  if (resolved.layout.minScale > resolved.layout.maxScale)
    faults.push("layout.minScale must not exceed layout.maxScale");
  if ((resolved.telemetry.sampleRate ?? 0) > 1) faults.push("telemetry.sampleRate must be from 0 to 1");
  if (faults.length > 0) throw new Error(`EngineConfig: ${faults.join("; ")}.`);
  return { ...resolved, telemetry: { ...config.telemetry } };
}

function merge(fallback: unknown, given: unknown, path: string, faults: string[]): unknown {
  if (given === undefined) return fallback;
  const wanted = unmet(fallback, given, path);
  if (wanted) {
    faults.push(`${path || "the config"} must be ${wanted}, not ${typeof given === "string" ? `"${given}"` : given}`);
    return fallback;
  }
  if (!isRecord(fallback) || !isRecord(given)) return given;
  const known = Object.keys(fallback);
  const at = (key: string) => (path ? `${path}.${key}` : key);
  for (const key of Object.keys(given).filter((other) => !known.includes(other))) {
    faults.push(`${at(key)} is not a setting (use ${known.join(", ")})`);
  }
  return Object.fromEntries(known.map((key) => [key, merge(fallback[key], given[key], at(key), faults)]));
}

/** What a value should have been, if it is not that. */
function unmet(fallback: unknown, given: unknown, path: string): string | false {
  const choices = CHOICES[path];
  if (choices) return !choices.includes(given as string) && `one of ${choices.join(", ")}`;
  if (Array.isArray(fallback)) {
    return !(Array.isArray(given) && given.every((item) => typeof item === "string")) && "a list of strings";
  }
  if (isRecord(fallback)) return !isRecord(given) && "an object";
  if (typeof fallback !== "number") return typeof given !== typeof fallback && `a ${typeof fallback}`;
  const number = typeof given === "number" && Number.isFinite(given) ? given : -1;
  return ABOVE_ZERO.includes(path) ? number <= 0 && "a number above 0" : number < 0 && "a number, 0 or more";
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
