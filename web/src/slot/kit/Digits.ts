import { Container, Text } from "pixi.js";

/**
 * A number that changes every frame. Drawing text anew is the dearest thing that a frame can do, so each digit is
 * drawn once and then only placed. One that is not needed turns clear: hiding it would have Pixi list the scene anew.
 */
export class Digits extends Container {
  private readonly drawn = new Map<string, Text[]>();
  private shown: Text[] = [];

  /** It follows the style and resolution of `model`. */
  constructor(private readonly model: Text) {
    super();
  }

  /** Centres `text`, from left to right, and returns its width. */
  write(text: string): number {
    // Neighbours' outlines overlap, as they do in a word.
    const overlap = this.model.style.fontSize / 8;
    const glyphs = this.glyphsOf(text);
    for (const glyph of this.shown) if (!glyphs.includes(glyph)) glyph.alpha = 0;
    this.shown = glyphs;
    let width = 0;
    for (const glyph of glyphs) {
      const advance = glyph.bounds.width - overlap;
      glyph.alpha = 1;
      glyph.x = width + advance / 2;
      width += advance;
    }
    this.pivot.x = width / 2;
    return width;
  }

  /** A view for each digit of `text`, and for each run of other signs. */
  glyphsOf(text: string): Text[] {
    const { style, resolution } = this.model;
    const glyphs: Text[] = [];
    for (const piece of text.match(/\p{Nd}|\P{Nd}+/gu) ?? []) {
      const copies = this.drawn.get(piece) ?? [];
      let glyph = copies.find((copy) => !glyphs.includes(copy));
      if (!glyph) {
        glyph = this.addChild(new Text({ text: piece, style, anchor: 0.5, alpha: 0 }));
        this.drawn.set(piece, [...copies, glyph]);
      }
      if (glyph.resolution !== resolution) glyph.resolution = resolution;
      glyphs.push(glyph);
    }
    return glyphs;
  }
}
