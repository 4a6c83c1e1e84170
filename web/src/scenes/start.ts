import { Application } from "../core/Application";
import { IntegrityError } from "../core/assets/integrity";
import type { EngineConfig } from "../core/EngineConfig";
import { EventBus } from "../core/EventBus";
import { SceneManager } from "../core/SceneManager";
import { I18n, type Shell } from "../systems";
import { LoadingPage } from "./LoadingPage";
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
    await explain(error);
    throw error;
  }
}

async function explain(error: unknown): Promise<void> {
  const tampered = error instanceof IntegrityError;
  EventBus.emit({ type: "ERROR", payload: { code: tampered ? "asset_tampered" : "load_failed", error } });
  const i18n = new I18n();
  await i18n.use([new URLSearchParams(location.search).get("lang"), ...navigator.languages]);
  const notice = Object.assign(document.createElement("p"), {
    role: "alert",
    dir: i18n.dir,
    textContent: i18n.t(tampered ? "stage.tampered" : "stage.loadFailed"),
  });
  notice.dataset.testid = "load-failure";
  Object.assign(notice.style, {
    position: "fixed",
    inset: "0",
    display: "grid",
    placeItems: "center",
    margin: "0",
    padding: "2rem",
    textAlign: "center",
    font: "1.25rem/1.5 system-ui, sans-serif",
    color: "#ffffff",
    background: "#14081f",
  });
  (document.getElementById("game") ?? document.body).append(notice);
}
