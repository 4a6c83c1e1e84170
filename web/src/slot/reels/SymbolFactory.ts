import { type Container, Sprite, Texture } from "pixi.js";
import type { ResourceManager } from "../../core/ResourceManager";

/** A symbol in motion while it wins. A Spine skeleton fits this shape. */
export interface SymbolRig {
  /** Centred on its origin, and about a cell in size. It is destroyed when the win is over. */
  view: Container;
  /** Called every frame, on the stage's clock. */
  update(seconds: number): void;
}

export type RigMaker = (symbol: string, resources: ResourceManager) => SymbolRig;

const makers = new Map<string, RigMaker>();

/** Plays the theme's win frames, if it has them and they have loaded. */
function sheetRig(symbol: string, resources: ResourceManager): SymbolRig | undefined {
  const { frames: ids = [], fps = 0 } = resources.theme.symbols[symbol]?.win ?? {};
  const frames = ids.flatMap((id) => resources.findTexture(id) ?? []);
  if (frames.length === 0 || frames.length < ids.length) return undefined;
  const view = new Sprite({ texture: frames[0], anchor: 0.5 });
  let time = 0;
  return {
    view,
    update(seconds) {
      time += seconds;
      view.texture = frames[Math.floor(time * fps) % frames.length] ?? view.texture;
    },
  };
}

/** From a symbol's name to what draws it. */
export const SymbolFactory = {
  /** Animates a symbol with a rig in place of its sprite sheet. Returns the function that undoes this. */
  register(symbol: string, make: RigMaker): () => void {
    makers.set(symbol, make);
    return () => void makers.delete(symbol);
  },

  /** @internal */
  rig(symbol: string, resources: ResourceManager): SymbolRig | undefined {
    return (makers.get(symbol) ?? sheetRig)(symbol, resources);
  },

  /** A symbol that the theme lacks, as in the replay of an older game, draws nothing. @internal */
  texture(symbol: string, look: "still" | "blur" | "glow", resources: ResourceManager): Texture {
    const id = resources.theme.symbols[symbol]?.[look];
    return (id && resources.findTexture(id)) || Texture.EMPTY;
  },
};
