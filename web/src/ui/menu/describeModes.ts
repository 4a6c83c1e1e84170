import type { ModeSheet } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { prizeText } from "../../sheet/prize";
import type { Services } from "../../systems/services";
import { modeTitle } from "../hud/betModes";
import { type Passage, present, type Wording } from "./wording";

type Context = Pick<Services, "i18n" | "game" | "store">;

/** What a bet mode costs, changes and returns. */
export function describeMode(mode: ModeSheet, context: Context, words: Wording): Passage {
  const { t } = words;
  const { sheet } = context.game;
  const figures = context.store.getState().figures?.modes?.[mode.id];
  const cap =
    mode.maxWin === null ? t("rules.mode.uncapped") : t("rules.general.cap", { prize: words.prize(mode.maxWin) });
  const spins = mode.prize?.spins;
  const options = spins
    ? featureOf(sheet, "freeGames")?.options?.map(({ spinsTimes, multiplier }) =>
        t("rules.mode.option", { spins: spins * spinsTimes, multiplier }),
      )
    : [];
  return {
    title: modeTitle(context, mode.id),
    text: present([
      t("rules.mode.cost", { multiple: mode.cost / sheet.cost }),
      context.i18n.has(`mode.${mode.id}.text`) && t(`mode.${mode.id}.text`),
      mode.reelSet !== "base" && t("rules.mode.reels"),
      mode.prize !== undefined && t("rules.mode.prize", { prize: prizeText(mode.prize, words) }),
      !!options?.length && t("rules.mode.options", { options: words.list(options, "disjunction") }),
      !!options?.length && featureOf(sheet, "growingMultiplier") !== undefined && t("rules.freeGames.grows"),
      mode.maxWin !== sheet.maxWin && cap,
      !!figures && t("rules.mode.rtp", { rtp: context.i18n.rtp(figures) }),
    ]),
  };
}

/** The modes that this session may play. One that the jurisdiction bars is not mentioned. */
export function describeModes(context: Context, words: Wording): Passage[] {
  const { modes } = context.store.getState().offers;
  const offered = context.game.sheet.modes?.filter(({ id }) => modes.some((offer) => offer.id === id)) ?? [];
  return offered.map((mode) => describeMode(mode, context, words));
}
