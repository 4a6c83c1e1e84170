import { featureOf } from "../../sheet/features";
import { jackpotName, prizeText } from "../../sheet/prize";
import type { Stage } from "../../slot/kit/Stage";
import type { Feature } from "../Feature";
import { wordsOf } from "./prizeLooks";

/** Lights the jackpot on its ladder, and shows what it is worth. */
export async function showJackpot(stage: Stage, name: string, amount: number, celebrate: boolean): Promise<void> {
  const { banner, player, bus, clock } = stage;
  const text = {
    title: () => player.t("stage.jackpot", { name: jackpotName(player, name) }),
    value: () => player.money(amount),
  };
  stage.say(`${text.title()} ${text.value()}`);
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
      const text = {
        title: () => stage.player.t(`stage.${feature}Prize`),
        value: () => prizeText(prize, wordsOf(stage, ctx)),
      };
      stage.say(`${text.title()} ${text.value()}`);
      if (!ctx.celebrate) return;
      stage.cue("prize");
      await stage.banner.show({ ...text, symbol: featureOf(ctx.sheet, feature)?.symbol ?? undefined }, 1.1);
    },
    async exit() {},
  };
}
