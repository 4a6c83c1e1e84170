import type { Stage } from "../slot/kit/Stage";
import { announce, type Feature } from "./Feature";

/** Tells a screen reader of the symbols that stay, walk or change. */
export function symbolNews(stage: Stage): Feature {
  const { t, symbol: nameOf } = stage.player;
  return {
    id: "symbolNews",
    canEnter: ({ event }) => event.type === "held" || event.type === "symbolsChanged",
    async enter({ event }) {
      if (event.type !== "held" && event.type !== "symbolsChanged") return;
      const names = event.symbols.map(({ symbol }) => symbol);
      const counts = [...new Set(names)].map(
        (name) => `${names.filter((other) => other === name).length} × ${nameOf(name)}`,
      );
      if (counts.length > 0) stage.say(t(`announce.${event.type}`, { symbols: counts.join(", ") }));
    },
    async exit() {},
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
        { title: () => stage.player.t("stage.maxWin"), value: () => stage.player.money(round.payout), grand: true },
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
      await stage.banner.show({ title: () => stage.player.t("stage.feature"), note }, 2);
    },
    async exit() {},
  };
}
