import { EventBus } from "../../../src/core/EventBus";
import { Autoplay } from "../../../src/systems/autoplay";
import { Controls } from "../../../src/systems/Controls";
import { followRounds } from "../../../src/systems/followRounds";
import { Scope } from "../../../src/systems/Scope";
import { Store } from "../../../src/systems/state/Store";
import { parseSettings } from "../../../src/systems/state/settings";
import { initialState, reduce } from "../../../src/systems/state/state";

export const UNIT = 1_000_000;
export const SEEDED = { seed: 20, numRuns: 200 };

export const activity = (change = {}) => ({
  ...{ rounds: 0, staked: 0, won: 0, netPosition: 0, elapsedMs: 0, realityCheckInMs: null, nextRoundInMs: 0 },
  ...change,
});

export const session = ({ rules = {}, ...change } = {}) => ({
  ...{ player: "p", game: "g", currency: "FUN", decimals: 2, playMoney: true, balance: 100 * UNIT },
  ...{ stakes: [UNIT / 5, UNIT, 5 * UNIT], toggles: {}, freeRounds: [], activity: activity(), ...change },
  rules: {
    ...{ minRoundMs: 0, maxStake: null, lossLimit: null, timeLimitMs: null, realityCheckMs: null, breakEveryMs: null },
    ...{ autoplay: true, turbo: true, slamStop: true, celebrateLosses: true, ...rules },
  },
});

export const problem = (code, status, more = {}) => ({ code, status, title: code, detail: code, ...more });

/** The systems of a page, with no page. `before` subscribes ahead of the store. */
export function systems(change = {}, before = (_parts) => {}) {
  const [scope, bus] = [new Scope(), new EventBus()];
  const store = new Store(reduce, initialState(session(change), parseSettings({}), "en", Date.now()));
  before({ scope, bus, store });
  followRounds(scope, bus, store);
  const autoplay = new Autoplay(scope, bus, store);
  const heard = [];
  bus.onAny((event) => heard.push(event));
  const setRound = (to) => bus.emit({ type: "ROUND_STATE", payload: { from: store.getState().round, to } });

  /** The server's reply to a spin that wins `payout`. */
  const receive = (payout, more = {}) => {
    const { stake, balance, netPosition } = store.getState();
    setRound("SPIN_REQUESTED");
    bus.emit({ type: "SPIN_START" });
    const round = {
      ...{ roundId: "r", status: "settled", stake, payout, events: [1, 2, 3], balance: balance - stake + payout },
      ...{ activity: activity({ netPosition: netPosition - stake + payout }), ...more },
    };
    store.dispatch({ type: "roundReceived", round, now: Date.now() });
  };
  const finish = (payout, replay = false) => {
    bus.emit({ type: "ROUND_END", payload: { roundId: "r", stake: store.getState().stake, payout, replay } });
    setRound("IDLE");
  };
  const controls = new Controls(scope, bus, store, autoplay);
  return { scope, bus, store, autoplay, controls, heard, receive, finish, setRound };
}
