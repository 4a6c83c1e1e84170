import { CanvasTextGenerator, type Text } from "pixi.js";
import { whenIdle } from "../whenIdle";
import { makeBitmap } from "./bitmap";

/** 8 MB of pictures are kept for texts that may come again. Past it each is kept only by the texts that have it. */
const MAX_PIXELS = 2_000_000;

/** A text's picture, and its box in the text's own units. */
export interface Lettering {
  picture: ImageBitmap;
  x: number;
  y: number;
  width: number;
  height: number;
}

const ofText = new WeakMap<Text, { tick: number; zoom: number; lettering: Lettering | undefined }>();
const pictures = new Map<string, ImageBitmap | undefined>();
const queued = new WeakSet<Text>();
let pixels = 0;

/**
 * Draws `text`, unless it or its like has been drawn. `zoom` is the resolution of one that sets none. A text that asks
 * for more than plain letters has no lettering.
 */
export function letteringOf(text: Text, zoom: number): Lettering | undefined {
  const tick = text._didViewChangeTick;
  const known = ofText.get(text);
  if (known?.tick === tick && known.zoom === zoom) return known.lettering;
  const lettering = letter(text, resolutionOf(text, zoom));
  ofText.set(text, { tick, zoom, lettering });
  return lettering;
}

/** Draws `text` in idle time, as it is by then. */
export function letterSoon(text: Text, zoom: () => number): void {
  if (queued.has(text)) return;
  queued.add(text);
  whenIdle(() => {
    queued.delete(text);
    if (!text.destroyed) letteringOf(text, zoom());
  });
}

/** Draws `words` in idle time, as `text` would show them. */
export function letterAhead(text: Text, words: string, zoom: () => number): void {
  whenIdle(() => {
    if (!text.destroyed) pictureOf(text, words, resolutionOf(text, zoom()));
  });
}

function resolutionOf(text: Text, zoom: number): number {
  return text._autoResolution ? zoom : text.resolution;
}

function letter(text: Text, resolution: number): Lettering | undefined {
  const picture = pictureOf(text, text.text, resolution);
  if (!picture) return undefined;
  const width = picture.width / resolution;
  const height = picture.height / resolution;
  // The anchor is a share of the text without its padding.
  const padding = text.style._getFinalPadding();
  const x = -text.anchor.x * (width - 2 * padding) - padding;
  const y = -text.anchor.y * (height - 2 * padding) - padding;
  return { picture, x, y, width, height };
}

function pictureOf({ style, textureStyle }: Text, text: string, resolution: number): ImageBitmap | undefined {
  if (style.trim || style.filters || textureStyle) return undefined;
  const key = `${style.styleKey}:${resolution}:${text}`;
  if (pictures.has(key)) return pictures.get(key);

  const { canvasAndContext, frame } = CanvasTextGenerator.getCanvasAndContext({ text, style, resolution });
  const picture = makeBitmap(frame.width, frame.height, (context) =>
    context.drawImage(canvasAndContext.canvas as HTMLCanvasElement, 0, 0),
  );
  CanvasTextGenerator.returnCanvasAndContext(canvasAndContext);
  if (pixels > MAX_PIXELS) {
    pictures.clear();
    pixels = 0;
  }
  pixels += frame.width * frame.height;
  pictures.set(key, picture);
  return picture;
}
