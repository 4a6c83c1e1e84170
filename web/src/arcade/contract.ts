// What a kind of game gives the arcade shell, and what it gets from it.
import type { Host } from "../core/AbstractDrawable";
import type { Application } from "../core/Application";
import type { ThemeColors } from "../generated/theme";
import type { PlayOptions, Voice } from "../systems/audio";
import type { SoundBank } from "../systems/audio/notation";
import type { I18n, Messages } from "../systems/i18n/I18n";
import type { Child } from "../ui/dom";
import type { Modals } from "../ui/Modals";
import type { Toasts } from "../ui/Toasts";
import type { ArcadeView } from "./ArcadeView";

/** The JSON shapes of one kind of game, as its Rust rules write them. */
export interface GameTypes {
  view: unknown;
  action: unknown;
  event: unknown;
  sheet: unknown;
  carry: unknown;
  frame?: unknown;
  outcome?: unknown;
}

/** What the server has told of a run. */
export interface Update<T extends GameTypes = GameTypes> {
  /** Always 0 in a turn-based game. */
  tick: number;
  /** The latest view. It comes with every event, except in a game with frames, which gets it first and last. */
  view: T["view"];
  /** The game's compact frame, if it has frames and this one differs from the last. */
  frame?: T["frame"];
  /** The legal actions, in a turn-based game or one that `wantsChoices`. Empty in a replay. */
  choices: readonly T["action"][];
  /** What happened since the last update, in order. */
  events: readonly T["event"][];
  /** Set at the start, after a pause or a reconnection, and where an endless game's ticks begin again. Trust `view`. */
  fresh: boolean;
  over: boolean;
}

/** The run on show, live or replayed. */
export interface Run<T extends GameTypes = GameTypes> {
  /** The tick to draw now, with its fraction. It runs smoothly, about level with the updates as they arrive. */
  readonly tick: number;
  /** 0 in a turn-based game. */
  readonly ticksPerSecond: number;
  readonly isReplay: boolean;
  /** What the player chose on the title screen, such as a hero. */
  readonly options: Readonly<Record<string, string>>;
  /** Whether input counts now: not in a replay, a pause or a lost connection, nor after the end. */
  readonly isActive: boolean;
  /**
   * Sends an input, stamped with `Math.floor(tick)`. It gives true once the server has played it and its update is on
   * its way to `show`, and false if it was refused or lost. It never rejects.
   */
  act(action: T["action"]): Promise<boolean>;
}

/** The page around a game. */
export interface ArcadeContext<T extends GameTypes = GameTypes> {
  readonly app: Application;
  readonly game: { id: string; kind: string; title: string };
  /** The game's public numbers. */
  readonly sheet: T["sheet"];
  readonly i18n: I18n;
  readonly t: I18n["t"];
  readonly modals: Pick<Modals, "register" | "open" | "close">;
  readonly toasts: Pick<Toasts, "show">;
  readonly reducedMotion: boolean;
  readonly highContrast: boolean;
  /** Plays one of the game's `sounds`. */
  play(cue: string, options?: PlayOptions): Voice;
  /** Cross-fades to one of the game's `sounds` as a loop, or to silence. */
  music(cue: string | null): void;
  /** Tells a screen reader. */
  announce(text: string): void;
  /** Buzzes a phone, if the player allows it. */
  vibrate(milliseconds: number): void;
}

/** What a view lives on. Its clock stops in a pause, and follows a replay's speed. */
export interface ViewContext<T extends GameTypes = GameTypes> extends ArcadeContext<T>, Host {
  readonly run: Run<T>;
  /** The score to beat: the player's best before this run. A first run and a replay have none. */
  readonly best: number | undefined;
}

/** The game's own part of the end screen. The shell adds the score and the buttons. */
export interface Ending {
  title: string;
  body?: Child;
  /** The label of the button that starts the next run, in place of "Play again". */
  next?: string;
}

/** As much of a game as the lobby needs. */
export interface LobbyCard<T extends GameTypes = GameTypes> {
  /**
   * ICU messages by language. `game.tagline`, or `game.tagline.ID`, stands under the title, and `game.score` names the
   * score. The title screen offers the rules' options as `option.NAME` and `option.NAME.VALUE`.
   */
  messages?: Readonly<Record<string, Messages>>;
  /** A finished run's objective in words. By default, the number. */
  formatScore?(score: number, context: Pick<ArcadeContext, "t" | "i18n">, outcome: T["outcome"]): string;
}

/** The browser's side of one kind of game. */
export interface ArcadeGame<T extends GameTypes = GameTypes> extends Omit<LobbyCard<T>, "formatScore"> {
  /** The colours of the page, its bar and its dialogs. */
  colors?: Partial<ThemeColors>;
  /** `music`, if it is there, loops during a run. */
  sounds?: SoundBank;
  /** Set it to get `choices` in a game against a clock too. */
  wantsChoices?: boolean;
  /** Makes the view of one run or replay. It is made again when the language or the contrast changes. */
  createView(context: ViewContext<T>): ArcadeView<T>;
  /** How to play, with the keys. */
  help?(context: ArcadeContext<T>): Child;
  /** The end screen, from the last view. `null` starts the next run at once. */
  ending?(view: T["view"], context: ArcadeContext<T>): Ending | null;
  /** What the player has kept so far, as labelled values for the title screen and the profile. */
  progress?(carry: T["carry"], context: ArcadeContext<T>): readonly (readonly [label: string, value: string])[];
  /** As on the lobby's card, with the whole context. */
  formatScore?(score: number, context: ArcadeContext<T>, outcome: T["outcome"]): string;
}
