import "./pebbles.css";
import { facts, h } from "../../ui/dom";
import type { ArcadeGame } from "../contract";
import card from "./card";
import { JarView } from "./JarView";
import { ladder } from "./Panels";
import { stoneIcon } from "./paint";
import { sounds } from "./sounds";
import { type Context, TICKS_PER_SECOND, type Types, tierName, tierOf } from "./types";

const topName = (context: Context) => tierName(context, context.sheet.tiers.length - 1);

export default {
  ...card,
  sounds,
  colors: { background: "#0d1533", surface: "#17224a", muted: "#b9c6ea", accent: "#ffd27a" },
  createView: (context) => new JarView(context),

  help(context) {
    const { t, sheet } = context;
    return h(
      "div",
      { class: "pebbles-help" },
      h("p", {}, t("pebbles.help.merge"), " ", t("pebbles.help.top", { stone: topName(context) })),
      ladder(context),
      h("p", {}, t("pebbles.help.line", { seconds: sheet.overflowTicks / TICKS_PER_SECOND })),
      h("p", {}, t("pebbles.help.tip")),
      h("p", {}, t("pebbles.help.keys")),
    );
  },

  ending({ record }, context) {
    const { t, i18n, sheet, highContrast } = context;
    const body = h(
      "div",
      { class: "pebbles-ending" },
      stoneIcon(tierOf(sheet, record.bestTier).stone, 120, highContrast),
      facts([
        [t("pebbles.best"), tierName(context, record.bestTier)],
        record.sunstones > 0 && [topName(context), i18n.number(record.sunstones)],
        [t("pebbles.merges"), i18n.number(record.merges)],
        [t("pebbles.drops"), i18n.number(record.drops)],
      ]),
    );
    return { title: t("pebbles.full"), body };
  },

  progress: (collection, context) => [
    [context.t("pebbles.best"), tierName(context, collection.bestTier)],
    [context.t("pebbles.merges"), context.i18n.number(collection.merges)],
    [topName(context), context.i18n.number(collection.sunstones)],
  ],
} satisfies ArcadeGame<Types>;
