import { Audio } from "../../systems/audio";
import { Scope } from "../../systems/Scope";
import { button, h, setChildren } from "../../ui/dom";
import { relabel, roundButton } from "../../ui/hud/roundButton";
import { muteButton } from "../../ui/hud/volume";
import type { ArcadePage } from "../ArcadePage";
import { LiveRun } from "../run/LiveRun";
import { Replay } from "../run/Replay";
import type { Commands } from "./commands";

const PACES = [1, 2, 4, 8];

/** The bar above every screen, and the one under a replay. The view gets the room between them. */
export class Bars {
  private readonly top = h("header", { class: "arcade-bar" });
  private readonly bottom = h("div", { class: "arcade-bar arcade-replay", role: "group" });
  private readonly drawn = new Scope();
  private readonly slider = h("input", { type: "range", min: 0, value: 0 });
  private isDragging = false;

  constructor(
    private readonly page: ArcadePage,
    private readonly commands: Commands,
  ) {
    const { scope, root } = page;
    root.prepend(this.top);
    root.append(this.bottom);
    const observer = new ResizeObserver(() => this.reportInsets());
    for (const bar of [this.top, this.bottom]) observer.observe(bar);
    scope.listen(this.slider, "input", () => {
      this.isDragging = true;
    });
    scope.listen(this.slider, "change", () => {
      this.isDragging = false;
      commands.seek(this.slider.valueAsNumber);
    });
    // A button that kept the focus after a click would swallow the game's Space and Enter.
    scope.listen(this.top, "mousedown", (event) => event.preventDefault());
    scope.add(() => {
      observer.disconnect();
      this.drawn.dispose();
      this.top.remove();
      this.bottom.remove();
    });
  }

  draw(): void {
    const { t, modals, game, leave } = this.page;
    const { run, phase } = this.commands;
    this.drawn.dispose();
    const badge = run instanceof Replay ? t("stage.replay") : run?.info.practice && t("arcade.practice");
    setChildren(
      this.top,
      leave && roundButton("home", t("arcade.lobby"), leave),
      h("h1", { dir: "auto" }, game.title),
      badge && h("span", { class: "arcade-badge" }, badge),
      h(
        "div",
        { class: "arcade-tools" },
        muteButton(this.drawn, Audio, t),
        roundButton("menu", t("hud.menu"), () => modals.open("help"), { "data-testid": "menu" }),
        run instanceof LiveRun &&
          phase === "playing" &&
          roundButton("pause", t("arcade.pause"), () => modals.open("pause"), { "data-testid": "pause" }),
      ),
    );
    this.bottom.hidden = !(run instanceof Replay && phase === "watching");
    if (run instanceof Replay) this.drawReplay(run);
  }

  follow(replay: Replay): void {
    if (this.isDragging) return;
    this.slider.max = String(replay.length - 1);
    this.slider.valueAsNumber = replay.position - 1;
  }

  private drawReplay(replay: Replay): void {
    const { t } = this.page;
    const show = () => {
      relabel(toggle, replay.isPlaying ? "pause" : "play", t(replay.isPlaying ? "arcade.pause" : "arcade.resume"));
      pace.textContent = t("arcade.times", { pace: replay.pace });
      pace.setAttribute("aria-label", t("arcade.speed", { pace: pace.textContent }));
    };
    const toggle = roundButton("pause", "", () => {
      replay.isPlaying = !replay.isPlaying;
      show();
    });
    const hurry = () => {
      replay.pace = PACES[PACES.indexOf(replay.pace) + 1] ?? 1;
      show();
    };
    const pace = button("", hurry, { class: "round", "data-testid": "pace" });
    show();
    this.bottom.setAttribute("aria-label", t("stage.replay"));
    this.slider.setAttribute("aria-label", t("arcade.position"));
    const stop = roundButton("close", t("arcade.stopWatching"), () => this.commands.showTitle());
    setChildren(this.bottom, toggle, this.slider, pace, stop);
  }

  private reportInsets(): void {
    const payload = { top: this.top.offsetHeight, right: 0, bottom: this.bottom.offsetHeight, left: 0 };
    this.page.app.bus.emit({ type: "UI/HUD_INSETS", payload });
  }
}
