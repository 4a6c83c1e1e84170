import type { ChestsAction, ChestsEvent, ChestsSheet, ChestsView, Save } from "../../generated/chests";
import type { ViewContext } from "../contract";
import type { Fx } from "./Fx";
import type { Words } from "./Words";

export interface Types {
  view: ChestsView;
  action: ChestsAction;
  event: ChestsEvent;
  sheet: ChestsSheet;
  carry: Save;
  outcome: { lifetime: string; rebirths: number } | null;
}

/** What the parts of the view share. */
export interface Kit {
  readonly context: ViewContext<Types>;
  readonly words: Words;
  readonly fx: Fx;
  /** The world's time on show, in ticks. */
  now(): number;
  /** Counts a tap on the button or a chest. False if it is over the cap, or if input does not count now. */
  tap(): boolean;
}
