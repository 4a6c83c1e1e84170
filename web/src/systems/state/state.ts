import type { RoundState } from "../../core/events";
import type { Activity, Figures, FreeRounds, ModeOffer, Round, Rules, Session } from "../../generated/server";
import type { Store } from "./Store";
import type { Settings } from "./settings";

/** The limits that a player sets before autoplay starts. Amounts are money. */
export interface AutoplayPlan {
  rounds: number;
  /** Autoplay stops before a round that could take its net loss past this. */
  lossLimit: number;
  /** Autoplay stops after a round that wins at least this. */
  winLimit: number | null;
  stopOnFeature: boolean;
}

export interface AutoplayRun extends AutoplayPlan {
  /** Rounds that have not started. */
  left: number;
  /** Wins less stakes since autoplay started. */
  net: number;
}

/** The server's countdowns, as times on this device's clock. */
export interface Clocks {
  startedAt: number;
  realityCheckAt: number | null;
  nextRoundAt: number;
}

/** What a round will change once it has been shown. Until then, the meters must not give its result away. */
interface Settlement {
  roundId: string;
  /** How many events it has. */
  events: number;
  balance: number;
  netPosition: number;
  payout: number;
  /** The wallet refused the win, so `balance` does not hold it. */
  isOwed: boolean;
}

/** What the systems know. Amounts are millionths of a currency unit. */
export interface State {
  game: string;
  playMoney: boolean;
  currency: string;
  stakes: readonly number[];
  rules: Rules;
  /** The player's variant of each A/B toggle. */
  toggles: Readonly<Record<string, string>>;
  figures: Figures | null;
  freeRounds: readonly FreeRounds[];
  balance: number;
  netPosition: number;
  clocks: Clocks;
  /** The stake that the player chose. A free round brings its own. */
  stake: number;
  /** The bet modes that this session may play, and the credits that a stake buys. */
  offers: { modes: readonly ModeOffer[]; cost: number };
  /** The bet mode that the player has switched on. It is not remembered, so no visit starts at a higher price. */
  mode: string | null;
  /** The mode of a confirmed bonus buy, until that one round is over. */
  purchase: string | null;
  /** The least money that the wallet holds. */
  smallestUnit: number;
  /** The game's meters, by stake. */
  carry: Session["carry"];
  /** What the round on screen, or the last one, cost; for a free round, its stake. */
  roundStake: number;
  /** Whether a bet mode made that more or less than its stake. */
  roundHasMode: boolean;
  win: number;
  round: RoundState;
  settlement: Settlement | null;
  replaying: boolean;
  /** The meters that a replay has borrowed. They come back after it, or an old win would read as a new one. */
  beforeReplay: Pick<State, "win" | "roundStake"> | null;
  inputsLocked: boolean;
  /** The round waits for the player. */
  choosing: boolean;
  /** Set by the framing page. */
  paused: boolean;
  modalOpen: boolean;
  online: boolean;
  autoplay: AutoplayRun | null;
  locale: string;
  settings: Settings;
  /** What the operating system asks for. */
  prefers: { reducedMotion: boolean; highContrast: boolean };
}

type Flag = "inputsLocked" | "choosing" | "paused" | "modalOpen" | "online";

export type Action =
  | { type: "session"; session: Session; now: number }
  | { type: "activity"; activity: Activity; now: number }
  | { type: "break"; until: number }
  | { type: "balance"; balance: number }
  | { type: "figures"; figures: Figures | null }
  | { type: "stake"; stake: number }
  | { type: "modes"; change: Partial<Pick<State, "offers" | "mode" | "purchase">> }
  | { type: "carry"; stake: number; carry: unknown }
  | { type: "roundState"; round: RoundState }
  | { type: "roundReceived"; round: Round; freeRounds?: string; now: number }
  | { type: "roundShown" }
  | { type: "replay"; stake: number; price?: number | undefined }
  | { type: "win"; win: number }
  | { type: "flag"; flag: Flag; on: boolean }
  | { type: "autoplay"; run: AutoplayRun | null }
  | { type: "locale"; locale: string }
  | { type: "settings"; change: Partial<Settings> }
  | { type: "prefers"; prefers: State["prefers"] };

export type GameStore = Store<State, Action>;

function clocksOf(activity: Activity, now: number): Clocks {
  return {
    startedAt: now - activity.elapsedMs,
    realityCheckAt: activity.realityCheckInMs === null ? null : now + activity.realityCheckInMs,
    nextRoundAt: now + activity.nextRoundInMs,
  };
}

/** The highest stake on offer that is no more than `wanted`, or else the lowest. */
function offeredStake(stakes: readonly number[], wanted: number): number {
  return stakes.findLast((stake) => stake <= wanted) ?? stakes[0] ?? 0;
}

/** A stake chosen in play money, or in another currency, must never become one in this currency. */
function stakeKey({ game, playMoney, currency }: Pick<Session, "game" | "playMoney" | "currency">): string {
  return playMoney ? game : `${game}/${currency}`;
}

function fromSession(session: Session, wantedStake: number, now: number) {
  const { game, playMoney, currency, stakes, rules, toggles, freeRounds, balance, activity } = session;
  return {
    ...{ game, playMoney, currency, stakes, rules, toggles, freeRounds, balance },
    carry: session.carry,
    smallestUnit: 10 ** (6 - session.decimals),
    netPosition: activity.netPosition,
    clocks: clocksOf(activity, now),
    stake: offeredStake(stakes, wantedStake),
  };
}

export function initialState(session: Session, settings: Settings, locale: string, now: number): State {
  // Real money starts at the lowest stake; play money at one unit, where wins are easy to read.
  const wantedStake = settings.stakes[stakeKey(session)] ?? (session.playMoney ? 1_000_000 : 0);
  return {
    ...fromSession(session, wantedStake, now),
    figures: null,
    offers: { modes: [], cost: 1 },
    mode: null,
    purchase: null,
    roundStake: 0,
    roundHasMode: false,
    win: 0,
    round: "IDLE",
    settlement: null,
    replaying: false,
    beforeReplay: null,
    inputsLocked: false,
    choosing: false,
    paused: false,
    modalOpen: false,
    online: true,
    autoplay: null,
    locale,
    settings,
    prefers: { reducedMotion: false, highContrast: false },
  };
}

/** Shows `balance` and `netPosition` as they were before `payout`, until the round has been shown. */
function withheld(settlement: Settlement) {
  return {
    settlement,
    balance: Math.max(0, settlement.balance - (settlement.isOwed ? 0 : settlement.payout)),
    netPosition: settlement.netPosition - settlement.payout,
  };
}

function costOf({
  stake,
  price,
}: {
  stake: number;
  price?: number | undefined;
}): Pick<State, "roundStake" | "roundHasMode"> {
  const roundStake = price || stake;
  return { roundStake, roundHasMode: roundStake !== stake };
}

function receive(state: State, { round, freeRounds, now }: Extract<Action, { type: "roundReceived" }>): State {
  // A resumed round carries no activity: the session, read after it, already holds its win.
  const { roundId, activity, payout } = round;
  const { balance, netPosition } = activity ? { ...activity, balance: round.balance } : state;
  const isOwed = round.status === "owed";
  const settlement = { roundId, events: round.events.length, balance, netPosition, payout, isOwed };
  return {
    ...state,
    ...withheld(settlement),
    ...costOf(round),
    clocks: activity ? clocksOf(activity, now) : state.clocks,
    freeRounds: state.freeRounds
      .map((grant) => (grant.id === freeRounds ? { ...grant, remaining: grant.remaining - 1 } : grant))
      .filter((grant) => grant.remaining > 0),
  };
}

function withBalance(state: State, balance: number, netPosition: number): State {
  if (!state.settlement) return { ...state, balance, netPosition };
  return { ...state, ...withheld({ ...state.settlement, balance, netPosition }) };
}

export function reduce(state: State, action: Action): State {
  switch (action.type) {
    case "session": {
      const next = { ...state, ...fromSession(action.session, state.stake, action.now) };
      return withBalance(next, next.balance, next.netPosition);
    }
    case "activity":
      return { ...state, clocks: clocksOf(action.activity, action.now) };
    case "break":
      return { ...state, clocks: { ...state.clocks, nextRoundAt: action.until } };
    case "balance":
      return withBalance(state, action.balance, (state.settlement ?? state).netPosition);
    case "figures":
      return { ...state, figures: action.figures };
    case "stake": {
      const stake = offeredStake(state.stakes, action.stake);
      const stakes = { ...state.settings.stakes, [stakeKey(state)]: stake };
      return { ...state, stake, settings: { ...state.settings, stakes } };
    }
    case "modes":
      return { ...state, ...action.change };
    case "carry":
      return { ...state, carry: { ...state.carry, [action.stake]: action.carry } };
    case "roundState":
      if (action.round !== "IDLE") return { ...state, round: action.round };
      return {
        ...state,
        ...state.beforeReplay,
        round: "IDLE",
        replaying: false,
        beforeReplay: null,
        purchase: null,
        choosing: false,
      };
    case "replay": {
      if (state.round !== "IDLE" || state.replaying) return state;
      const beforeReplay = { win: state.win, roundStake: state.roundStake };
      return { ...state, replaying: true, beforeReplay, ...costOf(action), win: 0 };
    }
    case "roundReceived":
      return receive(state, action);
    case "roundShown": {
      const { balance, netPosition } = state.settlement ?? state;
      return { ...state, balance, netPosition, settlement: null };
    }
    case "win":
      return { ...state, win: action.win };
    case "flag":
      return { ...state, [action.flag]: action.on };
    case "autoplay":
      return { ...state, autoplay: action.run };
    case "locale":
      return { ...state, locale: action.locale };
    case "settings":
      return { ...state, settings: { ...state.settings, ...action.change } };
    case "prefers":
      return { ...state, prefers: action.prefers };
  }
}
