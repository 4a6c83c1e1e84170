import type { Profile } from "../../generated/server";
import type { Params } from "../../systems/net/transport";
import type { LiveRun } from "../run/LiveRun";
import type { Replay } from "../run/Replay";

export type Start = Pick<Params<"play">, "restart" | "options" | "seed">;
export type Watched = Omit<Params<"watch">, "speed">;

/** What the bars, screens and dialogs may know and ask for. */
export interface Commands {
  readonly phase: string;
  readonly run: LiveRun | Replay | undefined;
  profile: Profile;
  showTitle(): Promise<void>;
  /** Resumes the open run, or starts one. */
  start(start?: Start): void;
  /** Starts a run like the last, after giving that up if `restart` is set. */
  again(restart?: boolean): void;
  giveUp(): Promise<void>;
  watch(what: Watched): void;
  seek(index: number): void;
}
