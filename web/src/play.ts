import type { EngineConfig } from "./core/EngineConfig";
import { openDevtools } from "./scenes/devtools";
import { start } from "./scenes/start";

const query = new URLSearchParams(location.search);
const backend = (["webgl2", "canvas"] as const).find((name) => name === query.get("renderer"));
const config: EngineConfig = { renderer: { backend, adaptive: query.get("quality") !== "fixed" } };

start(config, query.has("devtools") ? openDevtools : undefined).catch(console.error);
