import { selectHasStake, selectPrice } from "./state/selectors";
import type { State } from "./state/state";

/** Why no round may start. Each is also the id of the dialog that says so. */
export type Obstacle = "break" | "timeLimit" | "realityCheck" | "noStake" | "lossLimit" | "noFunds";

/** What is left of a forced break. A wait no longer than the shortest round is not one. */
function breakLeftMs({ clocks, rules }: State, now: number): number {
  const wait = clocks.nextRoundAt - now;
  return wait > rules.minRoundMs ? wait : 0;
}

export function timeLeftMs({ clocks, rules }: State, now: number): number | null {
  return rules.timeLimitMs === null ? null : Math.max(0, clocks.startedAt + rules.timeLimitMs - now);
}

/** What the session may still lose. */
export function lossLeft({ rules, netPosition }: State): number | null {
  return rules.lossLimit === null ? null : Math.max(0, rules.lossLimit + netPosition);
}

/** What the clock alone demands. These dialogs open by themselves between rounds. */
export function timedObstacle(state: State, now: number): Obstacle | null {
  if (breakLeftMs(state, now) > 0) return "break";
  if (timeLeftMs(state, now) === 0) return "timeLimit";
  return now >= (state.clocks.realityCheckAt ?? Infinity) ? "realityCheck" : null;
}

/** What the server would refuse the next spin for. It enforces all of these; asking first spares a false start. */
export function obstacle(state: State, now: number): Obstacle | null {
  const timed = timedObstacle(state, now);
  if (timed) return timed;
  if (!selectHasStake(state)) return "noStake";
  const price = selectPrice(state);
  if (price > (lossLeft(state) ?? Infinity)) return "lossLimit";
  return price > state.balance ? "noFunds" : null;
}
