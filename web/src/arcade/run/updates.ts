import type { PatchStep, RunUpdate } from "../../generated/server";
import type { Update } from "../contract";

/** A copy with one step made. It shares what has not changed, so a long replay keeps all its views in little memory. */
function stepped(node: unknown, keys: readonly string[], step: PatchStep): unknown {
  const [key, ...deeper] = keys;
  if (key === undefined) return step.value;
  if (!Array.isArray(node)) {
    const fields = node as Record<string, unknown>;
    return { ...fields, [key]: stepped(fields[key], deeper, step) };
  }
  const place = Number(key);
  if (deeper.length > 0 || step.op === "replace") return node.with(place, stepped(node[place], deeper, step));
  return step.op === "add" ? node.toSpliced(place, 0, step.value) : node.toSpliced(place, 1);
}

function patched(view: unknown, step: PatchStep): unknown {
  const keys = step.path.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return stepped(view, keys.slice(1), step);
}

/** Fills in what the server left out because it has not changed since `last`. */
export function completed(wire: RunUpdate, last: Update | undefined): Update {
  const view = wire.patch ? wire.patch.reduce(patched, last?.view) : wire.view;
  const hasView = view !== undefined && view !== null;
  // The replay of a run that was given up ends before the game does.
  const over = wire.end?.reason === "over" && wire.end.entry?.status !== "abandoned";
  return {
    tick: wire.tick,
    view: hasView ? view : last?.view,
    frame: wire.frame ?? undefined,
    choices: over ? [] : (wire.choices ?? (hasView ? [] : (last?.choices ?? []))),
    events: wire.events ?? [],
    fresh: Boolean(wire.run),
    over,
  };
}
