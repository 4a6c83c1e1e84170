import { Color, Sprite, Texture } from "pixi.js";
import { Still } from "../../core/Still";
import type { ThemeColors } from "../../generated/theme";
import type { Stage } from "./Stage";
import { StageView } from "./StageView";

/** From the middle of the reels outwards: a distance in board units, a colour, and its opacity. */
export type Shading = readonly (readonly [number, Exclude<keyof ThemeColors, "lines">, number])[];

/** The side of the picture that the shading is stretched from. */
const PIXELS = 256;

/** Shades the whole window. With `scenery` it hides the game behind a copy of the backdrop, and shades that. */
export class Veil extends StageView {
  private drawn?: { still: Still; release(): void };

  constructor(
    stage: Stage,
    private readonly shading: Shading,
    private readonly scenery = false,
  ) {
    super(stage);
    this.own(() => this.clear());
    this.listen("STAGE/REDRAW", () => this.clear());
  }

  /** Draws it, unless it is still right. Its owner calls this when it opens, and on each redraw while it is open. */
  draw(): void {
    if (this.drawn || !this.parent) return;
    const { app, resources, player } = this.stage;
    const { layout } = app;
    const still = this.addChild(new Still(app));
    const stark = player.highContrast();
    let letGo = () => {};
    if (this.scenery) {
      const { width, height, orientation } = layout;
      const tint = stark ? 0 : resources.theme.colors.background;
      still.content.addChild(new Sprite({ texture: Texture.WHITE, tint, width, height }));
      app.coverWith(still);
      const id = this.pictureOf("freeGames") ? "freeGames" : "base";
      const texture = this.pictureOf(id);
      if (!texture && !stark) this.fetchScenery(still);
      if (texture && !stark) {
        letGo = resources.retain(`${id}/${orientation}`);
        const middle = { anchor: 0.5, x: width / 2, y: height / 2 };
        still.content.addChild(new Sprite({ texture, scale: layout.cover(texture), ...middle }));
      }
    }
    const shade = still.content.addChild(this.shade(stark));
    still.refresh();
    const { texture } = shade;
    this.drawn = {
      still,
      release() {
        texture.destroy(true);
        letGo();
      },
    };
    // Its own units are the window's pixels.
    this.position = this.parent.toLocal({ x: 0, y: 0 });
    this.scale.set(this.parent.toLocal({ x: 1, y: 0 }).x - this.x);
  }

  /** Gives its memory back. */
  clear(): void {
    this.drawn?.still.destroy();
    this.drawn?.release();
    this.drawn = undefined;
  }

  private pictureOf(id: string): Texture | undefined {
    const { app, resources } = this.stage;
    return resources.findTexture(resources.theme.backgrounds[id]?.[app.layout.orientation] ?? "");
  }

  /** A window that has just been turned has no picture of its shape yet. `standIn` is what shows meanwhile. */
  private fetchScenery(standIn: Still): void {
    const { app, bus, resources } = this.stage;
    const { orientation } = app.layout;
    const id = resources.affords(`freeGames/${orientation}`) ? "freeGames" : "base";
    const arrive = () => {
      if (this.drawn?.still !== standIn || !this.pictureOf(id)) return;
      this.clear();
      this.draw();
    };
    resources
      .loadBundle(`${id}/${orientation}`)
      .then(arrive, (error) => bus.emit({ type: "ERROR", payload: { code: "asset_failed", error } }));
  }

  private shade(stark: boolean): Sprite {
    const { app, board, resources, uiScale } = this.stage;
    const { x, y } = board;
    const reach = Math.max(x, y, app.layout.width - x, app.layout.height - y) + 8;
    const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
    const ink = canvas.getContext("2d");
    if (ink) {
      const [middle, farthest] = [PIXELS / 2, this.shading.at(-1)?.[0] ?? 1];
      const radius = (farthest * uiScale * board.scale.x * middle) / reach;
      const gradient = ink.createRadialGradient(middle, middle, 0, middle, middle, radius);
      for (const [distance, token, alpha] of this.shading) {
        const color = new Color(stark ? 0 : resources.theme.colors[token]);
        gradient.addColorStop(distance / farthest, color.setAlpha(alpha).toRgbaString());
      }
      ink.fillStyle = gradient;
      ink.fillRect(0, 0, PIXELS, PIXELS);
    }
    return new Sprite({ texture: Texture.from(canvas, true), anchor: 0.5, x, y, scale: (2 * reach) / PIXELS });
  }
}
