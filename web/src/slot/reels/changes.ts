import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import type { Placed } from "../../generated/slot";
import type { Stage } from "../kit/Stage";
import type { SymbolView } from "./SymbolView";

/** A symbol on the reels, and what it is about to become. */
export interface Change extends Placed {
  target: SymbolView;
}

/** Wilds shoot down from above the reels, one after another. */
function strike(stage: Stage, changes: readonly Change[]): Timeline {
  const all = Timeline();
  const gap = Math.min(0.22, 1.2 / changes.length);
  for (const [index, { cell, symbol, target }] of changes.entries()) {
    const place = stage.grid.centre(cell);
    const hit = () => {
      target.show(symbol);
      stage.sparks(place, 14);
      stage.cue("wild_land", index);
    };
    const flight = stage.comet({ x: 0, y: -stage.grid.height / 2 - 90 }, place);
    all.add(flight.call(hit).add(Animations.build("pop", { target })), index * gap);
  }
  return all;
}

/** Symbols tremble, and turn over like cards in a wave from the left. */
function turnOver(stage: Stage, changes: readonly Change[]): Timeline {
  const all = Timeline().call(() => stage.cue("symbol_change"), 0.4);
  for (const { cell, symbol, target } of changes) {
    const turn = () => {
      target.show(symbol);
      stage.sparks(stage.grid.centre(cell), 6);
    };
    const flip = Timeline()
      .add(Animations.build("shake", { target, strength: 9 }))
      .to(target.scale, { x: 0, dur: 0.12, ease: "inQuad", delay: cell[0] * 0.05 })
      .call(turn)
      .to(target.scale, { x: 1, dur: 0.25, ease: "outBack" });
    all.add(flip, 0);
  }
  return all;
}

function fade(stage: Stage, changes: readonly Change[]): Timeline {
  const fades = changes.map(({ symbol, target }) =>
    Timeline()
      .to(target, { alpha: 0, delay: 0.3 })
      .call(() => target.show(symbol))
      .to(target, { alpha: 1 }),
  );
  return Timeline.parallel(...fades).call(() => stage.cue("symbol_change"), 0.3);
}

/** The way that `feature` turns symbols into others. */
export function changeSymbols(stage: Stage, feature: string, changes: readonly Change[]): Timeline {
  const style = stage.player.reducedMotion() ? fade : feature === "randomWilds" ? strike : turnOver;
  return style(stage, changes).wait(0.25);
}
