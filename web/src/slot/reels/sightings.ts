import type { Sighting } from "../../core/canvas/scaledCopies";
import { featureOf } from "../../sheet/features";
import { CELL } from "../Grid";
import type { Stage } from "../kit/Stage";
import { SymbolFactory } from "./SymbolFactory";
import { symbolScale } from "./SymbolView";

/** Every picture that the reels may show, at each of its sizes in CSS pixels. Those for the rows on show come first. */
export function reelSightings(stage: Stage): Sighting[] {
  const { board, grid, resources, sheet } = stage;
  const least = featureOf(sheet, "expandingReels")?.least;
  const rowHeights = new Set(grid.rows.map((_, reel) => grid.rowHeight(reel)));
  for (const [reel, most] of grid.rows.entries()) {
    for (let rows = least?.[reel] ?? most; rows <= most; rows++) rowHeights.add((most / rows) * grid.pitch);
  }
  const zoom = board.scale.x;
  const tiles = (height: number) =>
    least ? [{ texture: stage.prop("tile"), width: CELL * zoom, height: height * zoom }] : [];
  const symbols = (rowHeight: number) => {
    const scale = symbolScale(rowHeight, resources) * zoom;
    return (["blur", "still"] as const)
      .flatMap((look) => sheet.symbols.map(({ name }) => SymbolFactory.texture(name, look, resources)))
      .map((texture) => ({ texture, width: texture.width * scale, height: texture.height * scale }));
  };
  return [
    ...grid.rows.flatMap((_, reel) => tiles(grid.reelBox(reel).height)),
    ...[...rowHeights].flatMap((rowHeight) => [...tiles(rowHeight), ...symbols(rowHeight)]),
  ];
}
