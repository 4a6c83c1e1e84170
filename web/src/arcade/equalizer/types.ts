import type { Action, Carry, Enemy, Event, File, View } from "../../generated/equalizer";
import type { MessageValues } from "../../systems/i18n/I18n";
import type { ArcadeContext } from "../contract";

export interface Types {
  view: View;
  action: Action;
  event: Event;
  sheet: File;
  carry: Carry;
  outcome: { hero: string; wins: number; won: boolean } | null;
}

export type Context = ArcadeContext<Types>;

/** A message of this game. */
export function say({ t }: Pick<Context, "t">, key: string, values?: MessageValues): string {
  return t(`equalizer.${key}`, values);
}

/** An entry of the sheet that the server has named by its place. */
export function entry<T>(list: readonly T[], place: number): T {
  const found = list[place];
  if (found === undefined) throw new Error(`The game's sheet has no entry ${place}.`);
  return found;
}

/** Whoever stands on the other side: an enemy, or the teacher. */
export function opponent(sheet: File, view: View): Pick<Enemy, "name" | "look"> & Partial<Enemy> {
  if (view.lesson === null) return entry(sheet.fights, view.fight).enemy;
  return { name: sheet.tutorial?.name ?? "", look: "owl" };
}
