/** Credits as money, rounded down as the server rounds. The product can pass 2^53. */
export function creditsToMoney(credits: number, stake: number, cost: number): number {
  return Number((BigInt(credits) * BigInt(stake)) / BigInt(cost));
}
