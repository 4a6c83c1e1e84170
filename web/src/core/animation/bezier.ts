export interface Point {
  x: number;
  y: number;
}

/** The point at `share` (0 to 1) along the Bézier curve of any degree with these control points. */
export function bezierPoint(controls: readonly Point[], share: number): Point {
  let points = controls;
  while (points.length > 1) {
    const above = points;
    points = above.slice(1).map((to, index) => between(above[index] ?? to, to, share));
  }
  if (!points[0]) throw new Error("A path needs at least one point.");
  return points[0];
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x * (1 - share) + to.x * share, y: from.y * (1 - share) + to.y * share };
}
