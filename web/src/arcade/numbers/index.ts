import type { ArcadeGame } from "../contract";
import { Board } from "./Board";
import card from "./card";
import { INK } from "./look";
import { help, receiptPaper } from "./papers";
import { sounds } from "./sounds";
import type { Types } from "./terms";
import "./numbers.css";

export default {
  ...card,
  colors: {
    background: INK.ground,
    surface: "#141920",
    text: INK.paper,
    muted: "#a4b1c0",
    accent: INK.plus,
    accentText: INK.ground,
    danger: "#ff8a9a",
  },
  sounds,
  help,
  createView: (context) => new Board(context),
  ending: (view, context) => ({
    title: context.t(view.receipt ? `numbers.end.${view.receipt.verdict}` : "arcade.over"),
    body: view.receipt && receiptPaper(view, view.receipt, context),
  }),
  progress: ({ entropy, points, debts }, { t, i18n }) => [
    [t("numbers.entropy"), i18n.number(entropy)],
    [t("numbers.points"), i18n.number(points)],
    [t("numbers.debts"), i18n.number(debts)],
  ],
} satisfies ArcadeGame<Types>;
