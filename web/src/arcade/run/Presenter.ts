import { Clock } from "../../core/Clock";
import { SceneManager, Transitions } from "../../core/SceneManager";
import type { RunInfo } from "../../generated/server";
import type { ArcadePage } from "../ArcadePage";
import type { ArcadeView } from "../ArcadeView";
import type { Run, Update, ViewContext } from "../contract";

/** One view of a run, and the queue of updates that it has yet to show. */
export class Presenter {
  /** The view's own time. */
  readonly clock = new Clock();
  /** The latest update that the view was given. */
  shown: Update | undefined;
  readonly scene: ArcadeView;
  private readonly scenes: SceneManager;
  private readonly queue: { update: Update; isHushed: boolean }[] = [];
  private isBusy = true;

  constructor(
    private readonly page: ArcadePage,
    run: Run & { info: Pick<RunInfo, "sheet"> },
    best: number | undefined,
  ) {
    const { app } = page;
    const context: ViewContext = Object.assign(Object.create(page), { run, best, bus: app.bus, clock: this.clock });
    // An old run may have been played on other numbers than today's.
    if (run.info.sheet) Object.defineProperty(context, "sheet", { value: run.info.sheet });
    this.scene = page.plugin.createView(context);
    this.scenes = new SceneManager(app);
    this.scenes.push(this.scene, Transitions.none).then(
      () => this.drain(),
      (error: unknown) => this.report(error),
    );
  }

  get isIdle(): boolean {
    return !this.isBusy;
  }

  /** Hushed updates are shown without sound, words or animation. */
  show(updates: readonly Update[], isHushed = false): void {
    for (const update of updates) this.queue.push({ update, isHushed });
    if (!this.isBusy) this.drain();
  }

  destroy(): void {
    this.queue.length = 0;
    this.scene.destroy();
    this.scenes.destroy();
    this.clock.destroy();
  }

  private drain(): void {
    this.isBusy = true;
    for (let next = this.queue.shift(); next; next = this.queue.shift()) {
      this.shown = next.update;
      const showing = this.hand(next.update, next.isHushed);
      if (showing) {
        showing.catch((error: unknown) => this.report(error)).then(() => this.drain());
        return;
      }
    }
    this.isBusy = false;
  }

  private hand(update: Update, isHushed: boolean): Promise<void> | undefined {
    this.page.isHushed = this.clock.instant = isHushed;
    try {
      return this.scene.show(update) ?? undefined;
    } catch (error) {
      this.report(error);
      return undefined;
    } finally {
      this.page.isHushed = this.clock.instant = false;
    }
  }

  /** A view that fails must not hold up the run. */
  private report(error: unknown): void {
    if (this.scene.destroyed && this.shown) return;
    console.error(error);
    this.page.app.bus.emit({ type: "ERROR", payload: { code: "view_failed", error } });
  }
}
