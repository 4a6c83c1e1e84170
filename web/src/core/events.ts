import type { Cell, PaidWin, SlotEvent } from "../generated/slot";
import type { Insets } from "./insets";
import type { StageEvent } from "./stageCommands";

/** The states of a round, in the order that it passes through them. */
export type RoundState =
  "IDLE" | "SPIN_REQUESTED" | "RESULT_RECEIVED" | "REVEAL" | "WINS_APPLIED" | "FEATURES" | "ROUND_END";

/** A round, as much of it as is needed to show it again. */
export interface RecordedRound {
  roundId: string;
  /** In money. */
  stake: number;
  /** In money. */
  payout: number;
  events: readonly SlotEvent[];
  /** What it cost, in money. A bet mode makes that more than the stake. */
  price?: number;
  /** What the player may choose, while it waits for that. Its events then end there, and its payout is 0. */
  choices?: readonly unknown[];
}

/** The built-in features; a studio's own feature uses its id. */
export type FeatureKind = "FREE_SPIN" | "WHEEL" | "HOLD_AND_SPIN" | "PICK" | "BONUS_BALLS" | (string & {});

/** Everything that travels on the bus. Amounts are money unless a field says credits. */
export type Events =
  // What the player asks for. The HUD and the input system emit these.
  | { type: "UI/SPIN" }
  | { type: "UI/SKIP" }
  | { type: "UI/CHOOSE"; payload: { choice: unknown } }
  | { type: "UI/REPLAY"; payload: RecordedRound }
  | { type: "UI/SET_THEME"; payload: { url: string } }
  | { type: "UI/OPEN_MODAL"; payload: { id: string } }
  | { type: "UI/HUD_INSETS"; payload: Insets }
  // What the round does. The round controller emits these.
  | { type: "ROUND_STATE"; payload: { from: RoundState; to: RoundState } }
  | { type: "SPIN_START" }
  | { type: "REEL_STOP"; payload: { index: number } }
  | { type: "SPIN_STOP"; payload: { stops: number[] } }
  | { type: "ANTICIPATION"; payload: { reel: number } }
  | { type: "WIN_EVALUATED"; payload: { total: number } }
  | { type: "WIN_SHOWN"; payload: { win: PaidWin; amount: number } }
  | { type: "BIG_WIN"; payload: { tier: "big" | "mega" | "epic"; amount: number } }
  | { type: "FEATURE_TRIGGERED"; payload: { kind: FeatureKind } }
  | { type: "FREE_SPIN_TRIGGERED"; payload: { spins: number; retrigger: boolean } }
  | { type: "JACKPOT_WON"; payload: { name: string; amount: number } }
  | { type: "CHOICE_REQUESTED"; payload: { choices: readonly unknown[] } }
  | { type: "CHOICE_MADE"; payload: { choice: unknown } }
  | { type: "ANNOUNCE"; payload: { text: string } }
  | { type: "ROUND_EVENT"; payload: { index: number; event: SlotEvent } }
  | { type: "ROUND_EVENT_SHOWN"; payload: { index: number; event: SlotEvent } }
  | { type: "ROUND_END"; payload: { roundId: string; stake: number; payout: number; replay: boolean } }
  | { type: "ROUND_FAILED"; payload: { error: unknown } }
  | { type: "feature:enter"; payload: { id: string } }
  | { type: "feature:exit"; payload: { id: string } }
  | { type: "row:highlight"; payload: { row: number; cells: readonly Cell[] } }
  // What the systems around the game do.
  | { type: "UI/MODAL_OPENED"; payload: { id: string } }
  | { type: "AUTOPLAY_STARTED"; payload: { rounds: number } }
  | { type: "AUTOPLAY_STOPPED"; payload: { reason: string } }
  | { type: "CONNECTION_CHANGED"; payload: { online: boolean } }
  // What the engine does.
  | StageEvent
  | { type: "CUE"; payload: { id: string; index?: number; loop?: boolean } }
  | { type: "CUE_STOP"; payload: { id: string } }
  | { type: "MUSIC"; payload: { id: string | null } }
  | { type: "LOAD_PROGRESS"; payload: { bundle: string; share: number } }
  | { type: "SCENE_CHANGED"; payload: { id: string } }
  | { type: "THEME_CHANGED"; payload: { id: string } }
  | { type: "RESIZE"; payload: { width: number; height: number } }
  | { type: "QUALITY_CHANGED"; payload: { level: number; maxFps: number } }
  | { type: "FPS"; payload: { fps: number; scriptMs: number } }
  | { type: "ERROR"; payload: { code: string; error: unknown } };

export type EventOf<T extends Events["type"]> = Extract<Events, { type: T }>;
