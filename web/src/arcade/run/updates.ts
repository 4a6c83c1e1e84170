import type { RunUpdate } from "../../generated/server";
import type { Update } from "../contract";

/** Fills in what the server left out because it has not changed since `last`. */
export function completed(wire: RunUpdate, last: Update | undefined): Update {
  const hasView = wire.view !== undefined && wire.view !== null;
  // The replay of a run that was given up ends before the game does.
  const over = wire.end?.reason === "over" && wire.end.entry?.status !== "abandoned";
  return {
    tick: wire.tick,
    view: hasView ? wire.view : last?.view,
    frame: wire.frame ?? undefined,
    choices: over ? [] : (wire.choices ?? (hasView ? [] : (last?.choices ?? []))),
    events: wire.events ?? [],
    fresh: Boolean(wire.run),
    over,
  };
}
