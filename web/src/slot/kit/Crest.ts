import { Container } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import type { SymbolSheet } from "../../generated/slot";
import { SymbolView } from "../reels/SymbolView";
import type { Stage } from "./Stage";
import { StageView } from "./StageView";

/** The middle, and then pairs that fan out behind it. */
const PLACES = [
  { x: 0, y: 0, scale: 1, rotation: 0 },
  ...[-1, 1].map((side) => ({ x: side * 116, y: 24, scale: 0.7, rotation: side * 0.2 })),
  ...[-1, 1].map((side) => ({ x: side * 182, y: 62, scale: 0.48, rotation: side * 0.42 })),
];

/** Up to five symbols in their winning motion, to crown a banner. */
export class Crest extends StageView {
  private readonly faces: SymbolView[];

  constructor(stage: Stage) {
    super(stage);
    this.faces = PLACES.map((place) =>
      this.addChildAt(new Container(place), 0).addChild(new SymbolView(stage.resources)),
    );
    this.show([]);
    this.redraws(() => {
      for (const face of this.faces) face.refresh();
    });
    this.everyFrame((seconds) => {
      for (const face of this.faces) face.update(seconds);
    });
  }

  /** The game's symbols that pay, the richest first. */
  get richest(): string[] {
    const best = ({ pays }: SymbolSheet) => Math.max(0, ...pays.map(({ value }) => value));
    const paying = this.stage.sheet.symbols.filter((symbol) => best(symbol) > 0);
    return paying.sort((a, b) => best(b) - best(a)).map(({ name }) => name);
  }

  /** Those that were not on show spring up. */
  show(symbols: readonly string[]): void {
    const calm = this.stage.player.reducedMotion();
    for (const [place, target] of this.faces.entries()) {
      const symbol = symbols[place];
      const isNew = symbol !== undefined && !target.visible;
      target.visible = symbol !== undefined;
      target.show(symbol ?? "");
      target.light(symbol === undefined ? "no" : calm ? "glowing" : "moving");
      if (!isNew || calm || place === 0) continue;
      target.scale.set(0);
      this.animate(Timeline().add(Animations.build("pop", { target }), 0.25));
    }
  }
}
