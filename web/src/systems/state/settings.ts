import { isRecord, readStored, writeStored } from "../storage";

/** What the player has chosen. It is kept between visits and shared by all games. */
export interface Settings {
  turbo: boolean;
  /** Null follows the system. */
  reducedMotion: boolean | null;
  /** Null follows the system. */
  highContrast: boolean | null;
  haptics: boolean;
  /** Whether Space and a swipe start a spin. */
  shortcuts: boolean;
  /** Null follows the operator, then the browser. */
  language: string | null;
  tutorialOffered: boolean;
  /** The last stake, by game id; for real money, by `GAME/CURRENCY`. */
  stakes: Record<string, number>;
}

/** The player's choices, and the system's wishes that apply where there are none. */
export interface Preferences {
  settings: Settings;
  prefers: { reducedMotion: boolean; highContrast: boolean };
}

/** Takes each field that is sound and the default for the rest, so a damaged store never stops a game. */
export function parseSettings(stored: unknown): Settings {
  const fields = isRecord(stored) ? stored : {};
  const flag = <T>(value: unknown, fallback: T) => (typeof value === "boolean" ? value : fallback);
  const stakes = Object.entries(isRecord(fields.stakes) ? fields.stakes : {});
  return {
    turbo: flag(fields.turbo, false),
    reducedMotion: flag(fields.reducedMotion, null),
    highContrast: flag(fields.highContrast, null),
    haptics: flag(fields.haptics, true),
    shortcuts: flag(fields.shortcuts, true),
    language: typeof fields.language === "string" ? fields.language : null,
    tutorialOffered: flag(fields.tutorialOffered, false),
    stakes: Object.fromEntries(stakes.filter((entry): entry is [string, number] => Number.isSafeInteger(entry[1]))),
  };
}

export function loadSettings(): Settings {
  return parseSettings(readStored("settings"));
}

export function saveSettings(settings: Settings): void {
  writeStored("settings", settings);
}
