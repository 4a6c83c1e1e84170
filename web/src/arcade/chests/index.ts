import { withMessages } from "../card";
import type { ArcadeGame } from "../contract";
import { ChestsScene } from "./ChestsScene";
import card from "./card";
import { help } from "./help";
import { ar } from "./messages/ar";
import { de } from "./messages/de";
import { en } from "./messages/en";
import { sounds } from "./sounds";
import type { Types } from "./types";
import { Words } from "./Words";

export default {
  ...card,
  messages: withMessages(card, { en, de, ar }),
  colors: { background: "#170c28", surface: "#2a1848", muted: "#d9c8f0", accent: "#ffcf3d", win: "#ffe066" },
  sounds,
  help,
  createView: (context) => new ChestsScene(context),
  ending: () => null,
  progress({ world }, context) {
    const words = new Words(context);
    return [
      [words.t("coins"), words.amount(world.coins)],
      [words.t("rebirths"), context.i18n.number(world.rebirths)],
    ];
  },
} satisfies ArcadeGame<Types>;
