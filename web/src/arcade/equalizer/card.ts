import type { LobbyCard } from "../contract";
import type { Types } from "./types";

export default {
  messages: {
    en: {
      "game.tagline": "A card duel of plus, minus, times and divide. Get closest to the goal.",
      "game.tagline.equalizer-classic":
        "The duel with no chip damage and no heal. Can you find the trick that breaks it?",
      "game.score": "Score",
      "equalizer.result": "{score, number} ({hero}, {wins, plural, one {# win} other {# wins}})",
    },
    de: {
      "game.tagline": "Ein Kartenduell mit Plus, Minus, Mal und Geteilt. Komm dem Ziel am nächsten.",
      "game.tagline.equalizer-classic": "Das Duell ohne Kratzer und Heilung. Findest du den Trick, der es aushebelt?",
      "game.score": "Punkte",
      "equalizer.result": "{score, number} ({hero}, {wins, plural, one {# Sieg} other {# Siege}})",
    },
    ar: {
      "game.tagline": "مبارزة بطاقات بالجمع والطرح والضرب والقسمة. كن الأقرب إلى الهدف.",
      "game.tagline.equalizer-classic": "المبارزة بلا خدوش ولا شفاء. هل تجد الحيلة التي تكسرها؟",
      "game.score": "النقاط",
      "equalizer.result": "{score, number} (الانتصارات: {wins, number})",
    },
  },
  formatScore: (score, { t, i18n }, outcome) =>
    outcome ? t("equalizer.result", { score, hero: outcome.hero, wins: outcome.wins }) : i18n.number(score),
} satisfies LobbyCard<Types>;
