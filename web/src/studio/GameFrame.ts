import { h, setChildren } from "../ui/dom";
import { job } from "./api";
import type { Draft } from "./Draft";
import { Runner } from "./widgets";

/** The draft, played in a frame on a game server of its own. */
export class GameFrame {
  private readonly holder = h("div", { class: "game" });
  readonly runner = new Runner();
  readonly element = h("div", {}, this.runner.element, this.holder);
  private served = { version: "", url: "" };
  private asked = "";

  constructor(private readonly draft: Draft) {}

  /** Restarts the game if the draft has changed. */
  follow(): void {
    if (this.asked !== this.version()) void this.open();
  }

  /** Opens the game afresh. `seed` forces its first round. */
  async open({ seed, hash = "" }: { seed?: string; hash?: string } = {}): Promise<void> {
    const { text, profile, reading } = this.draft;
    const version = this.version();
    this.asked = version;
    if (!reading.game) return this.runner.fail("The game can be played again once its errors are mended.");
    if (this.served.version !== version) {
      this.served.version = "";
      const task = { task: "serve", profile: profile || null };
      const server = await this.runner.run("Starting the game…", (options) =>
        job<{ url: string }>(text, task, options),
      );
      if (!server) return;
      this.served = { version, url: server.url };
    }
    const query = new URLSearchParams({ tutorial: "0", ...(seed && { seed }) });
    const src = `${this.served.url}/play/${reading.game.id}?${query}${hash}`;
    const frame = h("iframe", { src, title: reading.game.title, allow: "fullscreen; autoplay" });
    const mode = this.draft.mode && ` in the bet mode ${this.draft.mode}`;
    setChildren(
      this.holder,
      seed && h("p", { class: "callout" }, `The next spin${mode} plays the round below.`),
      frame,
    );
  }

  private version(): string {
    return JSON.stringify([this.draft.text, this.draft.profile, this.draft.generation]);
  }
}
