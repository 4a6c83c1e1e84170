let easel: OffscreenCanvasRenderingContext2D | null | undefined;

/** Whether this browser can make bitmaps. Safari can from 16.4. */
export function canMakeBitmaps(): boolean {
  easel ??= typeof OffscreenCanvas === "function" ? new OffscreenCanvas(1, 1).getContext("2d") : null;
  return easel !== null;
}

/** Draws a picture that never changes. Canvas2D takes a snapshot of a canvas each time it draws one, but not of this. */
export function makeBitmap(
  width: number,
  height: number,
  draw: (context: OffscreenCanvasRenderingContext2D) => void,
): ImageBitmap | undefined {
  if (!canMakeBitmaps() || !easel) return undefined;
  easel.canvas.width = width;
  easel.canvas.height = height;
  draw(easel);
  return easel.canvas.transferToImageBitmap();
}
