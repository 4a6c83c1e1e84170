// What the lobby and the game's own page both make of a `LobbyCard`.
import { serverUrl } from "../core/serverUrl";
import type { RunEntry } from "../generated/server";
import type { I18n } from "../systems/i18n/I18n";
import type { LobbyCard } from "./contract";

export type Scored = Pick<RunEntry, "score" | "outcome">;
type Catalogs = NonNullable<LobbyCard["messages"]>;

export function addMessages(i18n: I18n, messages: Catalogs = {}): void {
  for (const [language, catalog] of Object.entries(messages)) i18n.add(language, catalog);
}

/** The card's few messages, which the lobby loads, with the rest of the game's. */
export function withMessages(card: Pick<LobbyCard, "messages">, rest: Catalogs): Catalogs {
  return Object.fromEntries(
    Object.entries(rest).map(([language, catalog]) => [language, { ...card.messages?.[language], ...catalog }]),
  );
}

export function taglineOf(i18n: I18n, gameId: string): string | undefined {
  const key = [`game.tagline.${gameId}`, "game.tagline"].find((candidate) => i18n.has(candidate));
  return key && i18n.t(key);
}

export function formatScore<C extends { i18n: I18n }>(
  game: { formatScore?(score: number, context: C, outcome: unknown): string },
  { score, outcome }: Scored,
  context: C,
): string {
  return game.formatScore?.(Number(score), context, outcome) ?? context.i18n.number(Number(score));
}

export const coverOf = (gameId: string): string => serverUrl(`/covers/${encodeURIComponent(gameId)}`);
