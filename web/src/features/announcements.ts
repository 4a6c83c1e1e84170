import { Meter } from "../slot/kit/Meter";
import type { Stage } from "../slot/kit/Stage";
import { announce, type Feature } from "./Feature";

/** The multiplier of a run of cascades. */
export function cascades(stage: Stage): Feature {
  const meter = new Meter(stage, "top", "cascades").attach(stage.board);
  return {
    id: "cascades",
    canEnter: ({ event }) => event.type === "cascade",
    async enter() {},
    onRoundEvent(event) {
      if (event.type !== "cascade") return;
      const { multiplier } = event;
      meter.set(multiplier > 1 ? { text: stage.player.t("stage.multiplier", { multiplier }) } : null);
    },
    isOver: ({ round, index }) =>
      !/^(cascade|wins|wildExpanded|freeGamesAwarded|custom)$/.test(round.events[index + 1]?.type ?? ""),
    exit: async () => meter.set(null),
  };
}

/** The round has reached the game's cap. */
export function maxWin(stage: Stage): Feature {
  return {
    id: "maxWin",
    canEnter: ({ event }) => event.type === "maxWin",
    async enter({ round }) {
      stage.cue("max_win");
      const shown = stage.banner.show(
        { title: stage.player.t("stage.maxWin"), value: stage.player.money(round.payout), symbol: stage.topSymbol },
        3,
      );
      stage.banner.fountain(90);
      await shown;
    },
    async exit() {},
  };
}

/** Explains a studio's own rule in the words of its game file, when the page has no view for it. */
export function unclaimedCustom(stage: Stage, others: readonly Feature[]): Feature {
  return {
    id: "custom",
    canEnter: ({ event }) => event.type === "custom" && !others.some(({ id }) => id === event.feature),
    async enter(ctx) {
      const id = ctx.event.type === "custom" ? ctx.event.feature : "";
      const [note] = ctx.sheet.features.flatMap((rule) =>
        rule.type === "custom" && rule.id === id ? rule.description : [],
      );
      announce(ctx, id);
      stage.cue("feature_trigger");
      await stage.banner.show({ title: stage.player.t("stage.feature"), note }, 2);
    },
    async exit() {},
  };
}
