import type { Box, Size } from "../../core/Layout";

/** Lays `count` tiles in the rows and columns that show them largest in a room of this aspect, around the origin. */
export function tiling(count: number, tile: Size, aspect: number): Size & { boxes: Box[] } {
  const worth = (columns: number) => {
    const rows = Math.ceil(count / columns);
    const scale = Math.min(aspect / (columns * tile.width), 1 / (rows * tile.height));
    // Full rows are worth a little size.
    return scale * (count % columns === 0 ? 1.2 : 1);
  };
  const columns = Array.from({ length: count }, (_, index) => index + 1).reduce(
    (best, next) => (worth(next) > worth(best) ? next : best),
    1,
  );
  const height = Math.ceil(count / columns) * tile.height;
  const boxes = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    return { ...tile, x: ((index % columns) - inRow / 2) * tile.width, y: row * tile.height - height / 2 };
  });
  return { width: columns * tile.width, height, boxes };
}
