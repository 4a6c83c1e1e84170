import type { FeatureSheet, SlotSheet } from "../generated/slot";

export type FeatureOf<T extends FeatureSheet["type"]> = Extract<FeatureSheet, { type: T }>;

/** The settings of one of the game's features, if it has that one. */
export function featureOf<T extends FeatureSheet["type"]>(sheet: SlotSheet, type: T): FeatureOf<T> | undefined {
  return sheet.features.find((feature): feature is FeatureOf<T> => feature.type === type);
}

/** The features that show a gauge beside the reels. */
export function gaugesOf(sheet: SlotSheet): FeatureOf<"meter" | "trail" | "symbolUpgrade">[] {
  return sheet.features.filter(
    (feature) => feature.type === "meter" || feature.type === "trail" || feature.type === "symbolUpgrade",
  );
}

/** How many rows of a tower are locked when a round starts; 0 without one. */
export function lockedAtFirst(sheet: SlotSheet): number {
  const open = featureOf(sheet, "tower")?.rows;
  return open === undefined ? 0 : Math.max(...sheet.rows) - open;
}
