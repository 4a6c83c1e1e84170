import type { EventBus } from "../core/EventBus";
import type { Autoplay } from "./autoplay";
import { obstacle } from "./compliance";
import { ClickGuard } from "./input/ClickGuard";
import type { Scope } from "./Scope";
import { selectCanChangeStake, selectCanSkip, selectIdle, selectReady, selectStake } from "./state/selectors";
import type { GameStore } from "./state/state";

/** What the round controller needs from the player's side. */
export interface RoundInputs {
  /** Whether a spin may start now. If a limit or the balance is in the way, it tells the player. */
  maySpin(): boolean;
  lockInputs(): Promise<void>;
  unlockInputs(): void;
  /** The stake of the next spin. */
  stake(): number;
}

/** Turns a press, key or swipe into an event, so that every way of asking meets the same rules. */
export class Controls implements RoundInputs {
  private readonly guard = new ClickGuard();

  constructor(
    scope: Scope,
    private readonly bus: EventBus,
    private readonly store: GameStore,
    private readonly autoplay: Autoplay,
  ) {
    // The second half of a double click on a dialog must not reach the spin button under it.
    scope.add(
      store.watch(
        (state) => state.modalOpen,
        () => this.guard.hold(),
      ),
    );
  }

  maySpin(): boolean {
    const state = this.store.getState();
    if (!selectReady(state)) return false;
    const id = obstacle(state, Date.now());
    if (id) this.bus.emit({ type: "UI/OPEN_MODAL", payload: { id } });
    return id === null;
  }

  async lockInputs(): Promise<void> {
    this.store.dispatch({ type: "flag", flag: "inputsLocked", on: true });
  }

  unlockInputs(): void {
    this.store.dispatch({ type: "flag", flag: "inputsLocked", on: false });
  }

  stake(): number {
    return this.store.select(selectStake);
  }

  /** The big button: it stops autoplay, starts a spin or cuts one short. */
  primary(): void {
    const state = this.store.getState();
    if (state.autoplay) {
      this.autoplay.stop("player");
      this.guard.hold();
    } else if (selectIdle(state)) this.spin();
    else this.skip();
  }

  spin(): void {
    const state = this.store.getState();
    if (state.autoplay || !selectReady(state) || !this.guard.allows()) return;
    this.bus.emit({ type: "UI/SPIN" });
  }

  skip(): void {
    const state = this.store.getState();
    if (selectIdle(state) || state.modalOpen || !selectCanSkip(state)) return;
    if (this.guard.allows()) this.bus.emit({ type: "UI/SKIP" });
  }

  /** Moves `rungs` up or down the ladder of stakes. */
  stepStake(rungs: number): void {
    const { stakes, stake } = this.store.getState();
    const next = stakes[stakes.indexOf(stake) + rungs];
    if (next !== undefined) this.setStake(next);
  }

  setStake(stake: number): void {
    if (!this.store.select(selectCanChangeStake)) return;
    this.store.dispatch({ type: "stake", stake });
    const index = this.store.getState().stakes.indexOf(stake);
    this.bus.emit({ type: "CUE", payload: { id: "stake_change", index } });
  }

  /** Switches a bet mode such as an ante on, in place of any other, or off again. */
  toggleMode(id: string): void {
    const state = this.store.getState();
    if (!selectCanChangeStake(state) || state.offers.modes.find((mode) => mode.id === id)?.buysFeature !== false)
      return;
    this.store.dispatch({ type: "modes", change: { mode: state.mode === id ? null : id } });
    this.bus.emit({ type: "CUE", payload: { id: "stake_change", index: state.mode === id ? 0 : 4 } });
  }

  /** Plays one round in a mode that buys a feature. The player must have confirmed its price. */
  buy(id: string): void {
    if (!this.store.select(selectCanChangeStake)) return;
    if (!this.store.getState().offers.modes.some((mode) => mode.id === id)) return;
    this.store.dispatch({ type: "modes", change: { purchase: id } });
    this.bus.emit({ type: "UI/SPIN" });
    // A purchase that did not start must not wait for the next press of the spin button.
    if (this.store.select(selectIdle)) this.store.dispatch({ type: "modes", change: { purchase: null } });
  }

  toggleTurbo(): void {
    const { rules, settings } = this.store.getState();
    if (rules.turbo) this.store.dispatch({ type: "settings", change: { turbo: !settings.turbo } });
  }
}
