/** The `data` of a custom event of the feature `wheel`. */
export interface WheelState {
  /** Each segment's prize in credits, clockwise. */
  segments: number[];
  /** The segment that the server drew. */
  index: number;
}

const MAX_SEGMENTS = 64;

export function readWheel(data: unknown): WheelState {
  const { segments, index = -1 } = (data ?? {}) as Partial<WheelState>;
  const isList = Array.isArray(segments) && segments.length >= 2 && segments.length <= MAX_SEGMENTS;
  if (isList && segments.every(Number.isSafeInteger) && Number.isInteger(index) && segments[index] !== undefined) {
    return { segments, index };
  }
  throw new Error(`A wheel event needs "segments", 2 to ${MAX_SEGMENTS} prizes in credits, and the "index" of one.`);
}
