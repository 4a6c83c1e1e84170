import { violations } from "./accessibility";
import { newContext } from "./browser";
import { type GameOptions, GamePage, gameUrl } from "./game";
import { mute } from "./hurry";
import { faultyNetwork } from "./proxy";
import type { TestServer } from "./server";

export interface ArcadeOptions extends Omit<GameOptions, "speed"> {
  game: string;
  /** Hex. It makes the run practice: no rank, and no earnings. */
  seed?: string;
  /** How many times faster than life the server and the view run. */
  speed?: number;
  /** The profile to start from. */
  carry?: unknown;
  /** Added to every round trip. */
  delayMs?: number;
  /** Pages are muted otherwise, which spares them the making of their music. */
  hasSound?: boolean;
}

/** An arcade game's page. `oddsmith.arcade` in it has the `phase`, the `run` and the `view` on show. */
export class ArcadeGamePage extends GamePage {
  /** Waits for the title screen, also after a reload. */
  override async ready(): Promise<void> {
    await this.until("window.oddsmith?.arcade.phase === 'title'");
    // Drawing without a GPU is most of a test's work. Time still passes on every frame.
    await this.page.evaluate(`{
      const { app } = oddsmith;
      const render = app.render.bind(app);
      let due = 0;
      app.render = () => {
        if (performance.now() < due) return;
        render();
        due = performance.now() + 500;
      };
    }`);
  }

  /** Joins the open run again, with the server's clock and the view's this many times faster than life. */
  override async setSpeed(speed: number): Promise<void> {
    await this.page.evaluate(`oddsmith.arcade.page.query.set("speed", ${speed}); oddsmith.arcade.start()`);
    await this.until("oddsmith.arcade.view");
  }

  /** Clicks the middle of something as it is now, as a player would, whether or not it is moving. */
  async clickOn(selector: string, place = 0): Promise<void> {
    const box = await this.page.evaluate<DOMRect | undefined>(
      `document.querySelectorAll(${JSON.stringify(selector)})[${place}]?.getBoundingClientRect().toJSON()`,
    );
    if (box?.width) await this.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
  }

  /** Presses Play, and waits for the first view. */
  async start(): Promise<void> {
    await this.page.getByTestId("play").click();
    await this.until("oddsmith.arcade.view");
  }

  /** The latest view that was handed to the game's `show`. */
  view<View = unknown>(): Promise<View> {
    return this.page.evaluate("oddsmith.arcade.view");
  }

  /** Where a point in the view's design units is on the screen. */
  onScreen(x: number, y: number): Promise<{ x: number; y: number }> {
    return this.page.evaluate(`({ ...oddsmith.arcade.presenter.scene.board.toGlobal({ x: ${x}, y: ${y} }) })`);
  }

  /** Clicks a point in design units with the mouse. */
  async clickBoard(x: number, y: number): Promise<void> {
    const point = await this.onScreen(x, y);
    await this.page.mouse.click(point.x, point.y);
  }

  /** Waits for the end screen. */
  async ended(): Promise<void> {
    await this.until("oddsmith.arcade.phase === 'ended'");
  }

  violations(): Promise<string[]> {
    return violations(this.page);
  }
}

/** Opens an arcade game at its title screen. */
export async function openArcade(server: TestServer, options: ArcadeOptions): Promise<ArcadeGamePage> {
  const { seed, speed, carry, delayMs } = options;
  const origin = options.origin ?? (delayMs ? (await faultyNetwork(server, delayMs)).origin : server.url);
  const query = {
    ...(seed && { seed }),
    ...(speed && { speed: String(speed) }),
    ...(carry !== undefined && { carry: JSON.stringify(carry) }),
    ...options.query,
  };
  const page = await (options.context ?? (await newContext(options.device))).newPage();
  const game = new ArcadeGamePage(page, server);
  if (!options.hasSound) await page.addInitScript(mute);
  await options.prepare?.(page);
  await page.goto(gameUrl(origin, { ...options, query }));
  await game.ready();
  return game;
}
