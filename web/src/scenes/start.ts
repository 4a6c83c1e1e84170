import { Application } from "../core/Application";
import type { EngineConfig } from "../core/EngineConfig";
import { SceneManager } from "../core/SceneManager";
import type { Shell } from "../systems/shell";
import { LoadingPage } from "./LoadingPage";
import { explainLoadFailure } from "./loadFailure";
import { Platform } from "./Platform";
import { SlotMachine } from "./SlotMachine";

/** A running game. */
export interface Runtime {
  app: Application;
  scenes: SceneManager;
  shell: Shell;
}

/**
 * Boots, loads and shows a slot. `setup` runs once the session and the theme are ready, before anything is shown: add
 * messages and cues there. If the game cannot start, the player is told why and the promise rejects.
 */
export async function start(config: EngineConfig = {}, setup?: (runtime: Runtime) => unknown): Promise<Runtime> {
  try {
    const app = await Application.boot(config);
    const scenes = new SceneManager(app);
    await scenes.push(new LoadingPage(app));
    const runtime = { app, scenes, shell: (await Platform.of(app)).shell };
    await setup?.(runtime);
    await scenes.replace(new SlotMachine(app));
    return runtime;
  } catch (error) {
    await explainLoadFailure(error);
    throw error;
  }
}
