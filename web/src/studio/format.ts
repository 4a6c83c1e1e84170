export function decimal(value: number, digits: number): string {
  const text = value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return /[1-9]/.test(text) ? text : text.replace("-", "");
}

/** With as many decimals as make it readable. */
export function plain(value: number): string {
  if (Math.abs(value) >= 1e12) return value.toExponential(2);
  return value.toLocaleString("en-US", { maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0 });
}

export const percent = (share: number, digits = 2): string => `${decimal(share * 100, digits)} %`;
export const odds = (chance: number): string => (chance > 0 ? `1 in ${plain(1 / chance)}` : "never");

/** `freeGames` as "Free games". */
export function words(name: string): string {
  const spaced = name.replace(/([a-z])([A-Z])/g, (_, before, capital) => `${before} ${capital.toLowerCase()}`);
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}
