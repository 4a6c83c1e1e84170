import { Container, Sprite, type Texture } from "pixi.js";
import type { ResourceManager } from "../../core/ResourceManager";
import { CELL } from "../Grid";
import { SymbolFactory, type SymbolRig } from "./SymbolFactory";

/** The share of its cell that a symbol takes, so that lines show between neighbours. */
const FILL = 0.93;

/** The scale of a theme's symbols in a row of this height. */
export function symbolScale(rowHeight: number, resources: ResourceManager): number {
  return Math.min(CELL * FILL, rowHeight * 0.97) / resources.theme.symbolSize;
}

/** One symbol, centred on its origin. Its owner calls `refresh` when the theme changes. */
export class SymbolView extends Container {
  symbol = "";
  private look: "still" | "blur" = "still";
  private readonly art = this.addChild(new Container());
  private readonly sprite = this.art.addChild(new Sprite({ anchor: 0.5, label: "face" }));
  private rowHeight = CELL;
  private tile?: Sprite;
  private halo?: Sprite;
  private rig?: SymbolRig;
  private lit: "no" | "glowing" | "moving" = "no";

  constructor(private readonly resources: ResourceManager) {
    super({ label: "symbol" });
  }

  show(symbol: string, look: "still" | "blur" = "still"): void {
    if (symbol === this.symbol && look === this.look) return;
    this.symbol = symbol;
    this.look = look;
    this.refresh();
  }

  /** Shrinks it into a low row. A `tile` fills the whole cell behind it. */
  fit(rowHeight: number, tile?: Texture): void {
    this.rowHeight = rowHeight;
    this.sizeArt();
    if (!tile) return;
    this.tile ??= this.addChildAt(new Sprite({ anchor: 0.5 }), 0);
    this.tile.texture = tile;
    this.tile.setSize(CELL, rowHeight);
  }

  /** Gives it a halo, and with `moving` its win animation. */
  light(lit: "no" | "glowing" | "moving"): void {
    this.lit = lit;
    this.refresh();
  }

  update(seconds: number): void {
    this.rig?.update(seconds);
  }

  /** Undoes whatever an animation did to it. */
  rest(): void {
    this.scale.set(1);
    this.pivot.set(0);
    this.alpha = 1;
    this.rotation = 0;
  }

  refresh(): void {
    const { symbol, resources } = this;
    this.sizeArt();
    this.sprite.texture = SymbolFactory.texture(symbol, this.look, resources);
    // Its reel has one tile behind all its blurs. This one turns clear: hiding it would have the scene listed anew.
    if (this.tile) this.tile.alpha = this.look === "blur" ? 0 : 1;
    if (this.lit !== "no") this.halo ??= this.art.addChildAt(new Sprite({ anchor: 0.5 }), 0);
    if (this.halo) {
      this.halo.visible = this.lit !== "no";
      this.halo.texture = SymbolFactory.texture(symbol, "glow", resources);
    }
    this.rig?.view.destroy({ children: true });
    this.rig = this.lit === "moving" ? SymbolFactory.rig(symbol, resources) : undefined;
    if (this.rig) this.art.addChild(this.rig.view);
    this.sprite.visible = !this.rig;
  }

  private sizeArt(): void {
    this.art.scale.set(symbolScale(this.rowHeight, this.resources));
  }
}
