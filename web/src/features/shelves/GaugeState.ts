/** A place on a gauge where something is won: a prize in words, or a symbol. */
export interface Mark {
  at: number;
  text?: string;
  symbol?: string;
}

/** Plain JSON. */
export interface GaugeState {
  value: number;
  size: number;
  /** In ascending order. */
  marks: readonly Mark[];
}

/** The value that a meter had before it gained so much and came to `value`, going round at `size`. */
export function valueBefore(value: number, gained: number, size: number): number {
  return (((value - gained) % size) + size) % size;
}

/** The run of marks that holds the next one. They are evenly spaced, so `shareOf` a value goes from mark to mark. */
export function pageOf({ marks: prizes, size }: GaugeState, value: number, perPage: number) {
  const all = prizes.at(-1)?.at === size ? prizes : [...prizes, { at: size }];
  const next = all.findIndex(({ at }) => at > value);
  const page = Math.floor((next < 0 ? all.length - 1 : next) / perPage) * perPage;
  const first = Math.max(0, Math.min(page, all.length - perPage));
  const marks: readonly Mark[] = all.slice(first, first + perPage);
  const shareOf = (shown: number) => {
    const ahead = marks.findIndex(({ at }) => at > shown);
    const [from, to] = [all[first + ahead - 1]?.at ?? 0, marks[ahead]?.at];
    return to === undefined ? 1 : Math.max(0, (ahead + (shown - from) / (to - from)) / marks.length);
  };
  return { marks, shareOf };
}
