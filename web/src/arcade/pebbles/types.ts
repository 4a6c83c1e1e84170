import type {
  PebblesAction,
  PebblesCollection,
  PebblesEvent,
  PebblesFrame,
  PebblesRecord,
  PebblesSheet,
  PebblesView,
} from "../../generated/pebbles";
import type { ArcadeContext } from "../contract";

export interface Types {
  view: PebblesView;
  action: PebblesAction;
  event: PebblesEvent;
  sheet: PebblesSheet;
  carry: PebblesCollection;
  frame: PebblesFrame;
  outcome: PebblesRecord;
}

export type Context = ArcadeContext<Types>;

export const TICKS_PER_SECOND = 60;

/** A tier of the sheet. One that the sheet lacks, as in a profile from an earlier game file, counts as the top one. */
export function tierOf({ tiers }: PebblesSheet, tier: number): PebblesSheet["tiers"][number] {
  return tiers[Math.min(tier, tiers.length - 1)] ?? { stone: "sand", radius: 1 };
}

export function tierName({ sheet, t }: Context, tier: number): string {
  const { name, stone } = tierOf(sheet, tier);
  return name ?? t(`pebbles.stone.${stone}`);
}
