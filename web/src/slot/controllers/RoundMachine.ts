import type { IEventBus } from "../../core/EventBus";
import type { RoundState } from "../../core/events";

const NEXT: Record<RoundState, readonly RoundState[]> = {
  // A replay or a resumed round has its result already.
  IDLE: ["SPIN_REQUESTED", "RESULT_RECEIVED"],
  // The server may refuse.
  SPIN_REQUESTED: ["RESULT_RECEIVED", "IDLE"],
  RESULT_RECEIVED: ["REVEAL"],
  REVEAL: ["WINS_APPLIED"],
  WINS_APPLIED: ["FEATURES"],
  FEATURES: ["ROUND_END"],
  ROUND_END: ["IDLE"],
};

/** The state of the round on screen. Every change is checked, and emitted as `ROUND_STATE`. */
export class RoundMachine {
  private current: RoundState = "IDLE";

  constructor(private readonly bus: IEventBus) {}

  get state(): RoundState {
    return this.current;
  }

  go(to: RoundState): void {
    const from = this.current;
    if (!NEXT[from].includes(to)) throw new Error(`A round cannot go from ${from} to ${to}.`);
    this.current = to;
    this.bus.emit({ type: "ROUND_STATE", payload: { from, to } });
  }
}
