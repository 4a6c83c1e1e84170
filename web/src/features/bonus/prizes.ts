import type { Prize } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { jackpotName, type PrizeWords, prizeText } from "../../sheet/prize";
import type { Stage } from "../../slot/kit/Stage";
import type { Feature, RoundCtx } from "../Feature";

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

/** Lights the jackpot on its ladder, and shows what it is worth. */
export async function showJackpot(stage: Stage, name: string, amount: number, celebrate: boolean): Promise<void> {
  const { banner, player, bus, clock } = stage;
  const text = { title: player.t("stage.jackpot", { name: jackpotName(player, name) }), value: player.money(amount) };
  stage.say(`${text.title} ${text.value}`);
  if (!celebrate || clock.instant) return;
  bus.emit({ type: "JACKPOT_WON", payload: { name, amount } });
  stage.cue("jackpot");
  const shown = banner.show({ ...text, grand: true }, 2.2);
  banner.fountain(60);
  await shown;
}

/** Presents jackpots, and the prizes of meters and trails. A bonus shows its other prizes itself. */
export function prizes(stage: Stage): Feature {
  return {
    id: "prizes",
    canEnter: ({ event }) => event.type === "prizeWon",
    async enter(ctx) {
      if (ctx.event.type !== "prizeWon") return;
      const { feature, prize } = ctx.event;
      // What is paid comes next, with any multiplier and the cap.
      const paid = ctx.round.events[ctx.index + 1];
      const amount = ctx.money(paid?.type === "wins" ? paid.credits : prize.credits);
      if (prize.jackpot) return showJackpot(stage, prize.jackpot, amount, ctx.celebrate);
      if (feature !== "meter" && feature !== "trail") return;
      const text = { title: stage.player.t(`stage.${feature}Prize`), value: prizeText(prize, wordsOf(stage, ctx)) };
      stage.say(`${text.title} ${text.value}`);
      if (!ctx.celebrate) return;
      stage.cue("prize");
      await stage.banner.show({ ...text, symbol: featureOf(ctx.sheet, feature)?.symbol ?? undefined }, 1.1);
    },
    async exit() {},
  };
}
