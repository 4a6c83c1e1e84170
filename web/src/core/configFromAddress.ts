import type { EngineConfig } from "./EngineConfig";

/** What the `renderer` and `quality` parameters of the page's address ask for. */
export function configFromAddress(): EngineConfig {
  const query = new URLSearchParams(location.search);
  const backend = (["webgl2", "canvas"] as const).find((name) => name === query.get("renderer"));
  return { renderer: { backend, adaptive: query.get("quality") !== "fixed" } };
}
