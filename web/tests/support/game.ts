import type { BrowserContext, BrowserContextOptions, Frame, Page } from "playwright-core";
import { newContext } from "./browser";
import { hurry, mute } from "./hurry";
import { SHIPPED_SLOT, type TestServer } from "./server";

export interface GameOptions {
  game?: string;
  /** URL parameters, over the defaults: Canvas2D, fixed quality, the developer hooks and no tutorial. */
  query?: Record<string, string>;
  /** Opens the page with this session's token, as an operator's launch does. */
  token?: string;
  /** How many times faster than life the stage runs. */
  speed?: number;
  /** Whether a slot starts with its sound on. */
  sound?: boolean;
  /** Another way to the same server, such as a proxy. */
  origin?: string;
  /** A profile to share with other pages, or the options of a new one. */
  context?: BrowserContext;
  device?: BrowserContextOptions;
  /** Runs before the page loads, to add routes or listeners. */
  prepare?(page: Page): unknown;
}

export function gameUrl(origin: string, { game = SHIPPED_SLOT, query, token }: GameOptions = {}): string {
  const parameters = new URLSearchParams({
    renderer: "canvas",
    quality: "fixed",
    devtools: "",
    tutorial: "0",
    ...query,
  });
  return `${origin}/play/${game}?${parameters}${token ? `#token=${token}` : ""}`;
}

/** A game in a page or a frame, seen as a player sees it. */
export class GamePage {
  /** Uncaught errors and breaches of the Content-Security-Policy. */
  readonly errors: string[] = [];

  constructor(
    readonly page: Page,
    readonly server: TestServer,
    private speed = 20,
    readonly frame: Frame = page.mainFrame(),
  ) {
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && this.errors.push(line.text()));
  }

  /** Waits until an expression is true in the page. `waitForFunction` needs `eval`, which the page's policy forbids. */
  async until(expression: string): Promise<void> {
    const soon = `(async () => {
      for (let turn = 0; turn < 100; turn++) {
        if (${expression}) return true;
        await new Promise((next) => setTimeout(next, 10));
      }
    })()`;
    const unlessReloading = (error: Error) =>
      /context was destroyed/.test(error.message) ? false : Promise.reject(error);
    for (const deadline = Date.now() + 80_000; !(await this.frame.evaluate(soon).catch(unlessReloading)); ) {
      if (Date.now() > deadline) throw new Error(`This never came true: ${expression}\n${this.errors.join("\n")}`);
    }
  }

  /** Waits for the HUD and the reels, also after a reload. */
  async ready(): Promise<void> {
    await this.until("window.oddsmith?.rounds && document.querySelector('[data-testid=spin]')");
    // The HUD appears while the scene still fades in, and a press counts only once that change is over.
    await this.frame.evaluate(`{
      const { app, scenes } = oddsmith;
      if (scenes.current.id !== "SlotMachine") app.clock.advance(1);
      scenes.queue.then(() => { app.clock.speed = ${this.speed}; (${hurry})(); });
    }`);
  }

  async setSpeed(speed: number): Promise<void> {
    this.speed = speed;
    await this.frame.evaluate(`oddsmith.app.clock.speed = ${speed}`);
  }

  /** Waits until a spin could start. */
  async idle(): Promise<void> {
    await this.until("document.querySelector('[data-testid=spin][data-mode=spin]')");
  }

  /** Lets the next press through, as the guard against double clicks would after a moment. */
  async dropGuard(): Promise<void> {
    await this.frame.evaluate("oddsmith.shell?.ui.guard.hold(-Infinity)");
  }

  async press(): Promise<void> {
    await this.dropGuard();
    await this.frame.getByTestId("spin").click({ force: true });
  }

  /** Plays one round to its end. */
  async spin(): Promise<void> {
    await this.idle();
    await this.frame.evaluate(`window.roundEnded = false; {
      const stop = oddsmith.app.bus.on("ROUND_END", () => { window.roundEnded = true; stop(); });
    }`);
    await this.press();
    await this.until("window.roundEnded");
    await this.idle();
  }

  /** The money that a meter shows. */
  async amount(meter: "balance" | "win" | "stake"): Promise<number> {
    return Number(await this.frame.getByTestId(meter).getAttribute("data-amount"));
  }

  dialog(id: string) {
    return this.frame.locator(`dialog[data-modal=${id}]`);
  }

  token(): Promise<string> {
    return this.frame.evaluate("history.state.oddsmith.token");
  }

  /** Asks the server, as this page's player: `api("session")` has the ledger's balance and the last round. */
  async api(path: string, body?: object) {
    return this.server.api(path, await this.token(), body);
  }
}

/** Opens a game, and waits until it can be played. */
export async function openGame(server: TestServer, options: GameOptions = {}): Promise<GamePage> {
  const page = await (options.context ?? (await newContext(options.device))).newPage();
  const game = new GamePage(page, server, options.speed);
  if (!options.sound) await page.addInitScript(mute);
  await options.prepare?.(page);
  await page.goto(gameUrl(options.origin ?? server.url, options));
  await game.ready();
  return game;
}
