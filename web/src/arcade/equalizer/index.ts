import { withMessages } from "../card";
import type { ArcadeGame } from "../contract";
import card from "./card";
import { DuelView } from "./DuelView";
import { ar } from "./messages/ar";
import { de } from "./messages/de";
import { en } from "./messages/en";
import { ending, help } from "./pages";
import { sounds } from "./sounds";
import { retold } from "./story/retold";
import { say, type Types } from "./types";

export default {
  ...card,
  messages: withMessages(card, { en, de, ar }),
  colors: {
    background: "#1a1230",
    surface: "#2d2250",
    text: "#fff6e0",
    muted: "#cfc3f0",
    accent: "#ffd75e",
    accentText: "#221833",
  },
  sounds,
  createView: (context) => new DuelView(retold(context)),
  help,
  ending: (view, context) => ending(view, retold(context)),
  progress: (carry, context) =>
    retold(context).sheet.heroes.flatMap(({ name }, hero) => {
      const wins = carry.best[hero];
      return wins ? [[name, say(context, "best", { wins, fights: context.sheet.fights.length })] as const] : [];
    }),
} satisfies ArcadeGame<Types>;
