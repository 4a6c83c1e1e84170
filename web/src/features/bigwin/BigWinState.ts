export type Tier = "big" | "mega" | "epic";

/** The least win of each tier, in stakes, from the lowest. */
export const TIERS: readonly { tier: Tier; stakes: number }[] = [
  { tier: "big", stakes: 15 },
  { tier: "mega", stakes: 50 },
  { tier: "epic", stakes: 150 },
];

export function tierOf(amount: number, stake: number): Tier | undefined {
  return stake > 0 ? TIERS.findLast(({ stakes }) => amount >= stakes * stake)?.tier : undefined;
}
