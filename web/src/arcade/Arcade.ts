import type { Profile, RunEnd } from "../generated/server";
import { Audio } from "../systems/audio";
import { explain } from "../ui/dialogs/connection";
import { insist } from "../ui/dialogs/insist";
import { button, h, setChildren } from "../ui/dom";
import type { ArcadePage } from "./ArcadePage";
import type { Update } from "./contract";
import { Bars } from "./page/Bars";
import type { Commands, Start, Watched } from "./page/commands";
import { registerDialogs } from "./page/dialogs";
import { endScreen, titleScreen } from "./page/screens";
import { LiveRun } from "./run/LiveRun";
import { Presenter } from "./run/Presenter";
import { Replay } from "./run/Replay";
import { RunLink } from "./run/RunLink";

type Phase = "title" | "waiting" | "playing" | "watching" | "ended";

/** Leads the player from the title screen through runs and replays. */
export class Arcade implements Commands {
  phase: Phase = "waiting";
  profile!: Profile;
  presenter: Presenter | undefined;
  private readonly link: RunLink;
  private readonly bars: Bars;
  private readonly screen = h("div", { class: "arcade-screen" });
  private draw: (() => HTMLElement) | undefined;
  private latest: Update | undefined;
  private end: RunEnd | undefined;
  private lastStart: Start = {};
  private failureTitle = "";

  constructor(private readonly page: ArcadePage) {
    const { scope, modals, root } = page;
    this.link = new RunLink(page.client, page.socket, {
      began: (run) => this.began(run),
      updated: (update) => {
        this.latest = update;
        this.presenter?.show([update]);
      },
      ended: (end) => {
        this.end = end;
      },
      lost: (reason) => this.fail(reason),
    });
    this.link.wantsChoices = page.plugin.wantsChoices === true;
    this.bars = new Bars(page, this);
    root.append(this.screen);
    registerDialogs(page, this);

    let isDialogOpen = false;
    const cover = () => this.link.cover(isDialogOpen || document.hidden);
    modals.onChange = (anyOpen) => {
      isDialogOpen = anyOpen;
      // One dialog often opens as another closes, and the run should not stir between them.
      if (anyOpen) cover();
      else queueMicrotask(cover);
    };
    scope.listen(document, "visibilitychange", () => {
      cover();
      const { run } = this;
      if (run instanceof LiveRun && run.isPaused && !run.info.endless && !isDialogOpen) modals.open("pause");
    });
    scope.listen<KeyboardEvent>(document, "keydown", (event) => isDialogOpen || this.press(event));
    scope.every(1000, () => this.link.checkPulse());
    scope.add(
      page.app.clock.add((seconds) => this.frame(seconds)),
      () => this.clear(),
      () => this.screen.remove(),
    );
    page.onRestyle = () => this.restyle();
  }

  get run(): LiveRun | Replay | undefined {
    return this.link.run;
  }

  /** The latest view on show. */
  get view(): unknown {
    return this.presenter?.shown?.view;
  }

  async showTitle(): Promise<void> {
    const { client, modals, i18n } = this.page;
    this.clear();
    this.profile = await insist(modals, i18n, () => client.enqueue("profile", {}));
    if (this.phase === "waiting" && !this.run) this.enter("title", () => titleScreen(this.page, this));
  }

  start(start: Start = {}): void {
    const { query } = this.page;
    this.clear();
    this.lastStart = start;
    this.failureTitle = "error.startTitle";
    const send = async () => {
      // Only a server in development mode accepts these two.
      const [speed, carry] = ["speed", "carry"].map((name) => JSON.parse(query.get(name) ?? "null") ?? undefined);
      await this.link.play({ ...start, speed, carry });
    };
    send().catch((error: unknown) => this.fail(error));
  }

  again(restart = false): void {
    this.start({ ...this.lastStart, options: this.run?.options ?? this.lastStart.options, restart });
  }

  watch(what: Watched): void {
    this.clear();
    this.failureTitle = "arcade.cannotWatch";
    this.link.watch(what).catch((error: unknown) => this.fail(error));
  }

  async giveUp(): Promise<void> {
    this.clear();
    await this.page.client.enqueue("giveUp", {}).then(
      () => this.showTitle(),
      (error: unknown) => this.fail(error),
    );
  }

  seek(index: number): void {
    const { run } = this;
    if (!(run instanceof Replay)) return;
    this.present(run).show(run.seek(index), index > 0);
    if (this.phase === "ended") this.enter("watching");
  }

  private began(run: LiveRun | Replay): void {
    this.end = this.latest = undefined;
    if (!run.isReplay) this.failureTitle = "arcade.runStopped";
    this.page.music("music");
    this.enter(run.isReplay ? "watching" : "playing");
    this.present(run);
  }

  private present(run: LiveRun | Replay): Presenter {
    this.presenter?.destroy();
    const { best } = this.profile;
    this.presenter = new Presenter(this.page, run, best && !run.isReplay ? Number(best.score) : undefined);
    return this.presenter;
  }

  private frame(seconds: number): void {
    const { run, presenter } = this;
    if (!run || !presenter) return;
    if (run instanceof LiveRun) run.advance();
    else {
      presenter.show(run.due(seconds * run.speed, presenter.isIdle));
      this.bars.follow(run);
    }
    presenter.clock.advance(seconds * run.speed);
    const end = run instanceof Replay ? run.end : this.end;
    if (end && run.isOver && presenter.isIdle && this.phase !== "ended") this.finish(end, run.isReplay);
  }

  private finish(end: RunEnd, isReplay: boolean): void {
    const { page, view } = this;
    const isWhole = this.presenter?.shown?.over;
    const ending = () => (isWhole ? page.plugin.ending?.(view, page) : undefined);
    // Marked first, so that an ending that throws is not tried again on every frame.
    this.phase = "ended";
    if (!isReplay && end.carry !== undefined) this.profile = { ...this.profile, carry: end.carry, openRun: null };
    if (!isReplay && end.isBest && end.entry) this.profile = { ...this.profile, best: end.entry };
    let first = ending();
    if (first === null && !isReplay) {
      this.again();
      return;
    }
    page.music(null);
    page.modals.close("pause");
    this.enter("ended", () => {
      const content = first ?? ending() ?? undefined;
      first = undefined;
      return endScreen(page, this, { end, ending: content, isReplay });
    });
  }

  private restyle(): void {
    const { run, latest } = this;
    this.bars.draw();
    if (this.draw) setChildren(this.screen, this.draw());
    if (run instanceof Replay) this.present(run).show(run.seek(run.position - 1), true);
    else if (run && latest) this.present(run).show([{ ...latest, events: [], fresh: true }], true);
  }

  private press(event: KeyboardEvent): void {
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isTyping) return;
    const letter = this.page.preferences.getState().settings.shortcuts ? event.code : "";
    if (letter === "KeyM") Audio.setMuted(!Audio.muted);
    else if (this.phase === "playing" && (event.key === "Escape" || letter === "KeyP")) {
      // Or else the same Escape would close the dialog.
      event.preventDefault();
      this.page.modals.open("pause");
    }
  }

  private fail(reason: unknown): void {
    const { modals, i18n, t } = this.page;
    void this.showTitle();
    const body = typeof reason === "string" ? h("p", {}, t(reason)) : explain(i18n, reason);
    modals.register("notice", ({ close }) => ({
      ...{ title: t(this.failureTitle), icon: "warning", body },
      actions: button(t("common.ok"), close, { class: "button primary" }),
    }));
    modals.open("notice");
  }

  private clear(): void {
    this.link.leave();
    this.presenter?.destroy();
    this.presenter = undefined;
    this.page.music(null);
    this.enter("waiting");
  }

  private enter(phase: Phase, draw?: () => HTMLElement): void {
    const { root, t } = this.page;
    this.phase = phase;
    this.draw = draw;
    root.dataset.phase = phase;
    root.querySelector("#stage")?.toggleAttribute("inert", phase === "ended");
    const waiting =
      phase === "waiting" && h("div", { class: "waiting", role: "progressbar", "aria-label": t("stage.loading") });
    setChildren(this.screen, draw?.() ?? waiting);
    this.bars.draw();
    this.screen.querySelector<HTMLElement>("[data-focus]")?.focus({ preventScroll: true });
  }
}
