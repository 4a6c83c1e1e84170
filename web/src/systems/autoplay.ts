import type { EventBus } from "../core/EventBus";
import { obstacle } from "./compliance";
import type { Scope } from "./Scope";
import { selectFreeRounds, selectPrice, selectReady, selectTurbo } from "./state/selectors";
import type { AutoplayPlan, AutoplayRun, GameStore, State } from "./state/state";

export type AutoplayEnd = "done" | "lossLimit" | "winLimit" | "feature" | "player" | "interrupted";

/** Why autoplay must end after a round that paid `payout`, if it must. `run` already counts that round. */
function autoplayEnd(run: AutoplayRun, payout: number, nextPrice: number): AutoplayEnd | null {
  if (run.winLimit !== null && payout >= run.winLimit) return "winLimit";
  if (run.left <= 0) return "done";
  return nextPrice - run.net > run.lossLimit ? "lossLimit" : null;
}

const PAUSE_MS = { turbo: 100, normal: 350, afterWin: 900 };

/** Presses the spin button for the player, within the limits that they set. */
export class Autoplay {
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The price of the round that autoplay started, while that round lasts. */
  private charged: number | undefined;

  constructor(
    scope: Scope,
    private readonly bus: EventBus,
    private readonly store: GameStore,
  ) {
    const isDue = (state: State) => state.autoplay !== null && selectReady(state);
    scope.add(
      () => clearTimeout(this.timer),
      store.watch(isDue, (due) => {
        clearTimeout(this.timer);
        if (due) this.timer = setTimeout(() => this.spin(), this.pause());
      }),
      bus.on("ROUND_END", ({ payload }) => this.count(payload.payout)),
      bus.on("FEATURE_TRIGGERED", () => store.getState().autoplay?.stopOnFeature && this.stop("feature")),
      // Free rounds may come, run out or lapse at any time, and autoplay must not slide from them into paid ones.
      store.watch(
        (state) => selectFreeRounds(state) === undefined,
        (isPaid) => isPaid && this.stop("interrupted"),
      ),
      bus.on("ROUND_FAILED", () => this.stop("interrupted")),
      store.watch(
        (state) => state.online,
        (online) => online || this.stop("interrupted"),
      ),
    );
  }

  start(plan: AutoplayPlan): void {
    const state = this.store.getState();
    if (!state.rules.autoplay || state.autoplay) return;
    this.charged = undefined;
    this.store.dispatch({ type: "autoplay", run: { ...plan, left: plan.rounds, net: 0 } });
    this.bus.emit({ type: "AUTOPLAY_STARTED", payload: { rounds: plan.rounds } });
  }

  stop(reason: AutoplayEnd): void {
    if (!this.store.getState().autoplay) return;
    this.store.dispatch({ type: "autoplay", run: null });
    this.bus.emit({ type: "AUTOPLAY_STOPPED", payload: { reason } });
  }

  private pause(): number {
    const state = this.store.getState();
    if (selectTurbo(state)) return PAUSE_MS.turbo;
    return state.win > 0 ? PAUSE_MS.afterWin : PAUSE_MS.normal;
  }

  private spin(): void {
    const state = this.store.getState();
    const run = state.autoplay;
    if (!run) return;
    const price = selectPrice(state);
    const end = autoplayEnd({ ...run, winLimit: null }, 0, price);
    const blocker = obstacle(state, Date.now());
    if (end || blocker) {
      this.stop(end ?? "interrupted");
      if (!end && blocker) this.bus.emit({ type: "UI/OPEN_MODAL", payload: { id: blocker } });
      return;
    }
    this.bus.emit({ type: "UI/SPIN" });
    if (this.store.select(selectReady)) {
      // The stage took no notice, as under another scene. The round is not counted, and is asked for again.
      this.timer = setTimeout(() => this.spin(), PAUSE_MS.normal);
    } else if (this.store.getState().autoplay) {
      this.charged = price;
      this.store.dispatch({ type: "autoplay", run: { ...run, left: run.left - 1 } });
    }
  }

  private count(payout: number): void {
    const state = this.store.getState();
    if (!state.autoplay || this.charged === undefined) return;
    const run = { ...state.autoplay, net: state.autoplay.net + payout - this.charged };
    this.charged = undefined;
    this.store.dispatch({ type: "autoplay", run });
    const end = autoplayEnd(run, payout, selectPrice(state));
    if (end) this.stop(end);
  }
}
