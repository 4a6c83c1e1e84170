import { announce, CELL, customData, type Feature, type Stage, Timeline, ZLayers } from "oddsmith";
import { type Container, Graphics } from "pixi.js";

/** What the Rust feature sends. */
interface FullScreen {
  symbol: string;
  multiplier: number;
}

/** The animation: tiles flash in a wave from the middle of the grid. */
export function ripple({ tiles }: { tiles: Container[] }): Timeline {
  const wave = Timeline();
  for (const tile of tiles) {
    wave.to(tile, { alpha: 0.7, dur: 0.18, repeat: 3, yoyo: true }, Math.hypot(tile.x, tile.y) / CELL / 8);
  }
  return wave;
}

/** The view: the wave, then a banner. The round waits for both, and then shows the doubled wins. */
export function fullScreen(stage: Stage): Feature {
  let tiles: Graphics[] = [];
  return {
    id: "fullScreen",

    canEnter: (ctx) => customData(ctx, "fullScreen") !== undefined,

    async enter(ctx) {
      const { multiplier } = customData(ctx, "fullScreen") as FullScreen;
      const { grid, player, resources } = stage;
      announce(ctx, "fullScreen");
      stage.cue("full_screen");
      tiles = grid.cells.map((cell) =>
        new Graphics({ position: grid.centre(cell), alpha: 0, zIndex: ZLayers.LINES, label: "tile" })
          .roundRect(-CELL / 2, -grid.pitch / 2, CELL, grid.pitch, 20)
          .fill(resources.theme.colors.win),
      );
      stage.board.addChild(...tiles);
      if (!player.reducedMotion()) await stage.summon("ripple", { tiles });
      await stage.banner.show({
        title: () => player.t("fullScreen.title"),
        value: `×${multiplier}`,
        note: () => player.t("fullScreen.note", { multiplier }),
      });
    },

    async exit() {
      for (const tile of tiles) tile.destroy();
    },
  };
}
