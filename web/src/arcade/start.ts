// Pixi gives a renderer only the parts that are loaded when it is made, and a view comes later.
import "pixi.js/graphics";
import "pixi.js/sprite-nine-slice";
import "pixi.js/sprite-tiling";
import "pixi.js/text";
import { Application } from "../core/Application";
import type { EngineConfig } from "../core/EngineConfig";
import { explainLoadFailure } from "../scenes/loadFailure";
import { Arcade } from "./Arcade";
import { ArcadePage } from "./ArcadePage";
import type { ArcadeGame } from "./contract";

/** Each kind's view, or the way to load it. */
export type ArcadeGames = Readonly<Record<string, () => ArcadeGame | Promise<ArcadeGame>>>;

const linkedReplay = () => new URLSearchParams(location.hash.slice(1)).get("replay");

/** What is no JSON goes to the server as it is, and is refused there like any other bad transcript. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * Boots the page of a game without a stake, and shows its title screen. A kind that is not among `games` gets a plain
 * page. If the game cannot start, the player is told why and the promise rejects.
 */
export async function startArcade(games: ArcadeGames = {}, config: EngineConfig = {}): Promise<Application> {
  try {
    const app = await Application.boot(config);
    // Opening the session clears the address.
    const linked = linkedReplay();
    const wantsPlain = new URLSearchParams(location.search).get("view") === "plain";
    const page = await ArcadePage.open(app, async (kind) => {
      const load = !wantsPlain && Object.hasOwn(games, kind) ? games[kind] : undefined;
      return load ? load() : (await import("./plain/game")).plainGame;
    });
    const arcade = new Arcade(page);
    if (page.query.has("devtools")) Object.assign(window, { oddsmith: { app, arcade } });
    await arcade.showTitle();
    const watch = (text: string | null) => text !== null && arcade.watch({ transcript: parsed(text) });
    watch(linked);
    page.scope.listen(window, "hashchange", () => watch(linkedReplay()));
    return app;
  } catch (error) {
    await explainLoadFailure(error);
    throw error;
  }
}
