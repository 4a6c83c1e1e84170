export interface PocketPlan {
  /** Of all the pockets together. */
  width: number;
  depth: number;
  /** Where the prizes are written: across the pockets, on tags in two rows under them, or upwards in deep ones. */
  writing: "across" | "tags" | "upwards";
}

export const PRIZE_SIZE = 38;
const WIDTH = { least: 720, most: 1400 };
/** What a letter of a prize takes on average, and what a pocket keeps free around it. */
const LETTER = PRIZE_SIZE * 0.48;
const PADDING = 24;
/** How far a prize may shrink to fit its tag. */
const LEAST_SHARE = 0.55;

/** Widens the pockets until their prizes can be read across, if there is `room` for that. */
export function planPockets(prizes: readonly string[], room: number): PocketPlan {
  const longest = Math.max(0, ...prizes.flatMap((prize) => prize.split(" ")).map(({ length }) => length));
  const wanted = prizes.length * (longest * LETTER + PADDING);
  const most = Math.max(WIDTH.least, Math.min(room, WIDTH.most));
  const wraps = prizes.some((prize) => prize.includes(" "));
  if (wanted <= most) return { width: Math.max(WIDTH.least, wanted), depth: wraps ? 130 : 88, writing: "across" };
  const width = Math.min(most, Math.max(WIDTH.least, wanted / 2, prizes.length * 64));
  const fitsTags = longest * LETTER * LEAST_SHARE + PADDING <= (2 * width) / prizes.length;
  return fitsTags ? { width, depth: wraps ? 230 : 170, writing: "tags" } : { width, depth: 170, writing: "upwards" };
}
