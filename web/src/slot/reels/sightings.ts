import type { Texture } from "pixi.js";
import type { Sighting } from "../../core/canvas/Shelf";
import { featureOf } from "../../sheet/features";
import { CELL } from "../Grid";
import type { Stage } from "../kit/Stage";
import { SymbolFactory } from "./SymbolFactory";
import { symbolScale } from "./SymbolView";

/** Every picture that the reels may show, at each of its sizes in pixels: the long tiles, and then the lowest rows first. */
export function reelSightings(stage: Stage): Sighting[] {
  const { app, board, grid, resources, sheet } = stage;
  const least = featureOf(sheet, "expandingReels")?.least;
  const rowHeights = new Set<number>();
  for (const [reel, most] of grid.rows.entries()) {
    for (let rows = most; rows >= (least?.[reel] ?? most); rows--) rowHeights.add(grid.rowHeight(reel, rows));
  }
  const pixels = (units: number) => Math.round(units * board.scale.x * app.renderer.resolution);
  const at = (texture: Texture, width: number, height: number) => ({
    texture,
    width: pixels(width),
    height: pixels(height),
  });
  const tile = (height: number) => (least ? [at(stage.prop("tile"), CELL, height)] : []);
  const symbols = (rowHeight: number) => {
    const scale = symbolScale(rowHeight, resources);
    return (["blur", "still"] as const)
      .flatMap((look) => sheet.symbols.map(({ name }) => SymbolFactory.texture(name, look, resources)))
      .map((texture) => at(texture, texture.width * scale, texture.height * scale));
  };
  return [
    ...grid.rows.flatMap((_, reel) => tile(grid.reelBox(reel).height)),
    ...[...rowHeights].flatMap((rowHeight) => [...tile(rowHeight), ...symbols(rowHeight)]),
  ];
}
