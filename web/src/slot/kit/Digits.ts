import { Container, Text } from "pixi.js";

/**
 * A number that changes every frame. Drawing text anew is the dearest thing that a frame can do, so each digit is
 * drawn once and then only placed. One that is not needed turns clear: hiding it would have Pixi list the scene anew.
 */
export class Digits extends Container {
  private readonly drawn = new Map<string, Text[]>();

  /** It follows the style and resolution of `model`. */
  constructor(private readonly model: Text) {
    super();
  }

  /** Centres `text`, from left to right, and returns its width. */
  write(text: string): number {
    const { style, resolution } = this.model;
    // Neighbours' outlines overlap, as they do in a word.
    const overlap = style.fontSize / 8;
    const used = new Map<string, number>();
    let width = 0;
    for (const child of this.children) child.alpha = 0;
    for (const piece of text.match(/\p{Nd}|\P{Nd}+/gu) ?? []) {
      const copies = this.drawn.get(piece) ?? [];
      const count = used.get(piece) ?? 0;
      const glyph = copies[count] ?? this.addChild(new Text({ text: piece, style, anchor: 0.5 }));
      copies[count] = glyph;
      this.drawn.set(piece, copies);
      used.set(piece, count + 1);
      if (glyph.resolution !== resolution) glyph.resolution = resolution;
      const advance = glyph.bounds.width - overlap;
      glyph.alpha = 1;
      glyph.x = width + advance / 2;
      width += advance;
    }
    this.pivot.x = width / 2;
    return width;
  }
}
