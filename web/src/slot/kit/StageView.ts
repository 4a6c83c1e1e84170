import { type Container, NineSliceSprite, Texture } from "pixi.js";
import { AbstractDrawable } from "../../core/AbstractDrawable";
import type { Box } from "../../core/Layout";
import type { StageCommands } from "../../core/stageCommands";
import type { Panels } from "../../generated/theme";
import type { Stage } from "./Stage";

/** The base of a slot's views. */
export abstract class StageView extends AbstractDrawable {
  constructor(
    protected readonly stage: Stage,
    zIndex = 0,
  ) {
    super(stage, zIndex);
  }

  /**
   * Runs `draw` now, and again when the window, theme, language or contrast changes. Take textures here: those of a
   * theme that has been swapped out are destroyed.
   */
  protected redraws(draw: () => void): void {
    this.listen("STAGE/REDRAW", () => draw());
    draw();
  }

  /** Takes up a command. The round waits for the promise. @internal */
  protected handle<T extends keyof StageCommands>(type: T, run: (payload: StageCommands[T]) => unknown): void {
    type Command = { payload: StageCommands[T]; waitUntil(done: Promise<unknown>): void };
    this.listen(type as keyof StageCommands, (event) => {
      const { payload, waitUntil } = event as unknown as Command;
      waitUntil((async () => run(payload))());
    });
  }

  protected addPanel(parent: Container = this): NineSliceSprite {
    return parent.addChild(new NineSliceSprite({ texture: Texture.EMPTY }));
  }

  /** Stretches one of the theme's panels around a box. */
  protected fitPanel(panel: NineSliceSprite, name: keyof Panels, box: Box): void {
    const { resources } = this.stage;
    const { texture, corner, outset } = resources.theme.panels[name];
    panel.texture = resources.getTexture(texture);
    panel.leftWidth = panel.rightWidth = panel.topHeight = panel.bottomHeight = corner;
    panel.position.set(box.x - outset, box.y - outset);
    panel.setSize(box.width + 2 * outset, box.height + 2 * outset);
  }
}
