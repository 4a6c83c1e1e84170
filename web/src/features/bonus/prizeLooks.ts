import type { Prize } from "../../generated/slot";
import type { PrizeWords } from "../../sheet/prize";
import type { Stage } from "../../slot/kit/Stage";
import type { RoundCtx } from "../Feature";

/** Words prizes at a round's stake. */
export function wordsOf({ player }: Stage, { money }: Pick<RoundCtx, "money">): PrizeWords {
  return { t: player.t, prize: (credits) => player.money(money(credits)) };
}

/** A jackpot's colour, the same wherever it is shown. Other prizes have none. */
export function tierColor({ sheet, resources }: Stage, jackpot: Prize["jackpot"]): string | undefined {
  const rank = sheet.jackpots?.findIndex(({ name }) => name === jackpot) ?? -1;
  const { lines } = resources.theme.colors;
  // The richest gets the palette's first colour.
  const richer = sheet.jackpots?.filter(({ credits }) => credits > (sheet.jackpots?.[rank]?.credits ?? 0)).length;
  return rank < 0 ? undefined : lines[(richer ?? 0) % lines.length];
}
