import type { LobbyCard } from "../contract";
import { shortAmount } from "./amounts";
import type { Types } from "./types";

/** The names of 10^3, 10^6 and so on. Where a language has no more short ones that people know, exponents follow. */
function units(gap: string, names: string): Record<string, string> {
  const known = names.split(" ");
  const suffix = (index: number) => (known[index] ? `${gap}${known[index]}` : `e${3 * (index + 1)}`);
  return Object.fromEntries(
    Array.from({ length: 12 }, (_, index) => [`chests.unit.${index + 1}`, `{n}${suffix(index)}`]),
  );
}

export default {
  messages: {
    en: {
      "game.tagline": "Press the button. Smash the chests. Get absurdly rich.",
      "game.score": "Coins earned",
      ...units("", "K M B T Qa Qi Sx Sp Oc No Dc Ud"),
    },
    de: {
      "game.tagline": "Knopf drücken. Truhen knacken. Unverschämt reich werden.",
      "game.score": "Verdiente Münzen",
      ...units("\u00a0", "Tsd. Mio. Mrd. Bio. Brd. Trio. Trd."),
    },
    ar: {
      "game.tagline": "اضغط الزر، حطّم الصناديق، واجمع ثروة لا تُصدَّق.",
      "game.score": "العملات المكتسبة",
      ...units("\u00a0", "ألف مليون مليار"),
    },
  },
  // The score is a thousand times the logarithm of the earnings, which the outcome holds exactly.
  formatScore: (score, { i18n }, outcome) =>
    shortAmount(outcome?.lifetime ?? String(BigInt(Math.round(10 ** (score / 1000))) - 1n), i18n),
} satisfies LobbyCard<Types>;
