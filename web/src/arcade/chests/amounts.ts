// Amounts come as strings of digits and stay whole numbers here, because a float is wrong past 2^53.
import type { Amount } from "../../generated/chests";
import type { I18n } from "../../systems/i18n/I18n";

const LONGEST_IN_FULL = 4;
const SHOWN_DIGITS = 3;

/**
 * An amount to three digits and a unit, such as 12.3M. What the player owns is rounded down and a price up, so that a
 * price which looks affordable is.
 */
export function shortAmount(amount: Amount, i18n: Pick<I18n, "t" | "number">, round: "down" | "up" = "down"): string {
  if (amount.length <= LONGEST_IN_FULL) return i18n.number(Number(amount));
  const step = 10n ** BigInt(amount.length - SHOWN_DIGITS);
  const digits = String(((BigInt(amount) + (round === "up" ? step - 1n : 0n)) / step) * step);
  const unit = Math.floor((digits.length - 1) / 3);
  const lead = Number(digits.slice(0, SHOWN_DIGITS)) / 10 ** (SHOWN_DIGITS - (digits.length - unit * 3));
  return i18n.t(`chests.unit.${unit}`, { n: i18n.number(lead) });
}

/** How much of `whole` is reached, from 0 to 1. */
export function shareOf(part: Amount, whole: Amount): number {
  return covers(part, whole) ? 1 : Number((BigInt(part) * 1000n) / BigInt(whole)) / 1000;
}

export function covers(purse: Amount, price: Amount): boolean {
  return BigInt(purse) >= BigInt(price);
}
