import type { NineSliceSprite } from "pixi.js";
import type { Box } from "../Layout";

/** A stretch of a picture, in its pixels, and where it goes in the panel. */
interface Slice {
  from: number;
  span: number;
  to: number;
  size: number;
}

export interface Slices {
  columns: Slice[];
  rows: Slice[];
  /** The panel's outline, in its own units. */
  box: Box;
  /** The same for panels of one texture that look the same. */
  key: string;
}

/** Cuts each side of a panel into two ends and the middle that stretches. */
export function slicesOf(panel: NineSliceSprite): Slices {
  const { texture, anchor, width, height, leftWidth, rightWidth, topHeight, bottomHeight } = panel;
  const { frame, source } = texture;
  const scale = source.resolution;
  // The corners shrink where the panel is too small for them.
  const shrink = Math.min(1, width / (leftWidth + rightWidth) || 1, height / (topHeight + bottomHeight) || 1);
  const cut = ({ from, span, to, size }: Slice, first: number, last: number): Slice[] =>
    [
      { from: from * scale, span: first * scale, to, size: first * shrink },
      {
        from: (from + first) * scale,
        span: Math.max(1, (span - first - last) * scale),
        to: to + first * shrink,
        size: size - (first + last) * shrink,
      },
      { from: (from + span - last) * scale, span: last * scale, to: to + size - last * shrink, size: last * shrink },
    ].filter((slice) => slice.size > 0);
  const box = { x: -anchor.x * width, y: -anchor.y * height, width, height };
  return {
    columns: cut({ from: frame.x, span: frame.width, to: box.x, size: width }, leftWidth, rightWidth),
    rows: cut({ from: frame.y, span: frame.height, to: box.y, size: height }, topHeight, bottomHeight),
    box,
    key: [width, height, leftWidth, rightWidth, topHeight, bottomHeight].join(),
  };
}

export function drawSlices(context: CanvasDrawImage, picture: CanvasImageSource, { columns, rows }: Slices): void {
  for (const x of columns) {
    for (const y of rows) context.drawImage(picture, x.from, y.from, x.span, y.span, x.to, y.to, x.size, y.size);
  }
}
