import type { Cell, PaidWin, Placed } from "../generated/slot";
import type { Box } from "./Layout";

/** What one reel does when it is told to stop. */
export interface ReelStop {
  /** The strip index of its top row. */
  stop: number;
  /** From the top. */
  symbols: readonly string[];
  /** Whether the reels before it have left a feature one symbol away. */
  anticipated: boolean;
  /** Its rows that count towards a feature. */
  triggerRows: readonly number[];
  /** The first row and the height of each stack that it shows. */
  stacks: readonly (readonly [number, number])[];
}

/** Where on the canvas the player presses for one of a round's choices. */
export interface ChoiceTarget {
  choice: unknown;
  label: string;
  /** In CSS pixels. */
  box: Box;
  /** Whether the button shows its label. If not, it is clear, over what the canvas draws. */
  labelled?: boolean;
}

/** A win, and what it is worth in money. */
export interface PricedWin {
  win: PaidWin;
  amount: number;
}

/** What controllers and features ask of the views, which they never hold. */
export interface StageCommands {
  "STAGE/START_REELS": { reelSet: string };
  "STAGE/STOP_REELS": { reelSet: string; reels: readonly ReelStop[] };
  "STAGE/SET_SCREEN": { screen: readonly (readonly string[])[] };
  "STAGE/EXPAND_WILD": { cell: Cell; symbol: string };
  "STAGE/CHANGE_SYMBOLS": { feature: string; symbols: readonly Placed[] };
  /** Before a spin: these stay, or walk, while the reels turn. */
  "STAGE/HOLD_SYMBOLS": { symbols: readonly Placed[] };
  /** How many of a tower's rows, from the top, do not play. */
  "STAGE/LOCK_ROWS": { locked: number };
  /** `stakes` is the amount in stakes. */
  "STAGE/HIGHLIGHT": { wins: readonly PricedWin[]; amount: number; stakes: number; celebrate: boolean };
  "STAGE/PULSE": { cells: readonly Cell[] };
  "STAGE/CASCADE": { removed: readonly Cell[]; screen: readonly (readonly string[])[] };
  /** Hides the reels while a feature draws a board of its own. */
  "STAGE/COVER": { covered: boolean };
  /** `id` names one of the theme's backgrounds. */
  "STAGE/BACKDROP": { id: string };
}

type WaitUntil = (done: PromiseLike<unknown>) => void;

export type StageEvent =
  | { [T in keyof StageCommands]: { type: T; payload: StageCommands[T]; waitUntil: WaitUntil } }[keyof StageCommands]
  // Just before a redraw, so that views are laid out around their new words.
  | { type: "STAGE/REWORD" }
  // The window, the theme, the language or the contrast has changed.
  | { type: "STAGE/REDRAW" }
  // All reels are at rest, also while a round catches up.
  | { type: "STAGE/LANDED" }
  // Between rounds: the stake of the next one, and what the player's meters hold at that stake.
  | { type: "STAGE/STAKE"; payload: { stake: number; meters: Readonly<Record<string, number>> } }
  | { type: "STAGE/CHOICE_TARGETS"; payload: { title: string; targets: readonly ChoiceTarget[] } }
  | { type: "STAGE/TRACE_ROW"; payload: { row: number; share: number } };

/** Emits a command, and resolves when every view that took it up has finished. */
export async function perform<T extends keyof StageCommands>(
  bus: { emit(event: StageEvent): void },
  type: T,
  payload: StageCommands[T],
): Promise<void> {
  const waits: PromiseLike<unknown>[] = [];
  const waitUntil: WaitUntil = (done) => waits.push(done);
  bus.emit({ type, payload, waitUntil } as StageEvent);
  await Promise.all(waits);
}
