import { AudioSystem } from "./AudioSystem";

export type { PlayOptions, Voice } from "./AudioSystem";

/** The page's sound. */
export const Audio = new AudioSystem();
