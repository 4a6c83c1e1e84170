export interface PocketPlan {
  /** Of all the pockets together. */
  width: number;
  depth: number;
  /** Whether the prizes are written upwards, in narrow and deep pockets. */
  isUpright: boolean;
}

export const PRIZE_SIZE = 38;
const WIDTH = { least: 720, most: 1400 };
/** What a letter of a prize takes on average, and what a pocket keeps free around it. */
const LETTER = PRIZE_SIZE * 0.48;
const PADDING = 24;

/** Widens the pockets until their prizes can be read across, if there is `room` for that. */
export function planPockets(prizes: readonly string[], room: number): PocketPlan {
  const longest = Math.max(0, ...prizes.flatMap((prize) => prize.split(" ")).map(({ length }) => length));
  const wanted = prizes.length * (longest * LETTER + PADDING);
  const width = Math.max(WIDTH.least, Math.min(room, WIDTH.most));
  if (wanted > width)
    return { width: Math.min(width, Math.max(WIDTH.least, prizes.length * 64)), depth: 170, isUpright: true };
  return {
    width: Math.max(WIDTH.least, wanted),
    depth: prizes.some((prize) => prize.includes(" ")) ? 130 : 88,
    isUpright: false,
  };
}
