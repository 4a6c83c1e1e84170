import type { Tile } from "../../generated/slot";
import type { FeatureOf } from "../../sheet/features";
import { dotted, type PrizeWords } from "../../sheet/prize";

/** The index that one of the server's choices picks, if it is a pick. */
export function pickedIndex(choice: unknown): number | undefined {
  const { type, index } = (choice ?? {}) as { type?: string; index?: number };
  return type === "pick" ? index : undefined;
}

/** What the player is to do, with these tiles open. */
export function pickStatus({ picks, matches }: FeatureOf<"pick">, opened: readonly Tile[], words: PrizeWords): string {
  const { t, prize } = words;
  const found = opened.reduce((sum, tile) => sum + tile.prize.credits, 0);
  const parts = [
    matches ? t("stage.pickMatch", { count: matches }) : !picks && t("stage.pickOn"),
    picks && t("stage.picksLeft", { count: picks - opened.length }),
    !matches && found > 0 && t("stage.pickFound", { amount: prize(found) }),
  ];
  return dotted(...parts);
}
