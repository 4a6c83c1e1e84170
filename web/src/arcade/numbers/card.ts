import type { LobbyCard } from "../contract";
import { ar, de, en } from "./messages";
import type { Types } from "./terms";

export default {
  messages: { en, de, ar },
  formatScore(score, { t, i18n }, outcome) {
    if (!outcome) return i18n.number(score);
    const { entropy, kept, verdict } = outcome;
    if (entropy > 0) return t("numbers.score.entropy", { entropy });
    return verdict === "debt" ? t("numbers.stamp.debt") : t("numbers.score.kept", { kept });
  },
} satisfies LobbyCard<Types>;
