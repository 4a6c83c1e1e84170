import { AudioSystem } from "./AudioSystem";

export type { AudioOptions, Howl, PlayOptions, Voice } from "./AudioSystem";
export type { CueMap, LoadFile } from "./CueBook";
export { AudioSystem };

/** The page's sound. */
export const Audio = new AudioSystem();
