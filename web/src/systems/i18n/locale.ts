/** The shipped languages, each under its own name. */
export const LANGUAGES = { en: "English", de: "Deutsch", ar: "العربية" } as const;

const RIGHT_TO_LEFT = new Set(["ar", "fa", "he", "ur"]);

export const languageOf = (locale: string): string => locale.split("-")[0] ?? locale;

export const directionOf = (locale: string): "ltr" | "rtl" => (RIGHT_TO_LEFT.has(languageOf(locale)) ? "rtl" : "ltr");

function canonical(tag: string | null | undefined): string[] {
  try {
    // Platforms often write de_CH for de-CH.
    return tag ? Intl.getCanonicalLocales(tag.trim().replaceAll("_", "-")) : [];
  } catch {
    return [];
  }
}

/**
 * The first of `wanted` whose language is `available`, or else English. A region sets the number formats, so a bare
 * language takes the region of a later tag in that language: `de` with `de-CH` in the browser gives `de-CH`.
 */
export function chooseLocale(wanted: readonly (string | null | undefined)[], available: readonly string[]): string {
  const tags = wanted.flatMap(canonical);
  const language = tags.map(languageOf).find((candidate) => available.includes(candidate)) ?? "en";
  return tags.find((tag) => tag.startsWith(`${language}-`)) ?? language;
}
