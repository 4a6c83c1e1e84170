import type { I18n } from "./I18n";

/** Sets the page's language to the first of `wanted` that is on offer, or else to the browser's. */
export async function usePageLanguage(i18n: I18n, wanted: readonly (string | null | undefined)[]): Promise<void> {
  // Messages that fail to load leave the language as it was, which is better than no game.
  await i18n.use([...wanted, ...navigator.languages]).catch(() => {});
  document.documentElement.lang = i18n.locale;
  document.documentElement.dir = i18n.dir;
}

/** Drops `lang` from the address, so that it does not overrule the player's own choice after a reload. */
export function forgetLanguageParameter(): void {
  const url = new URL(location.href);
  url.searchParams.delete("lang");
  history.replaceState(history.state, "", url);
}
