import { addMessages, coverOf, formatScore, type Scored, taglineOf } from "../arcade/card";
import type { LobbyCard } from "../arcade/contract";
import { serverUrl } from "../core/serverUrl";
import type { GameEntry } from "../generated/server";
import { I18n } from "../systems/i18n/I18n";
import { type Child, facts, h } from "../ui/dom";
import { icon } from "../ui/icons";

const CARDS = import.meta.glob<LobbyCard>("../arcade/*/card.ts", { import: "default" });

/** A word for how much one round's win varies, by its standard deviation in stakes. */
function volatilityOf(stdDev: number): "low" | "medium" | "high" {
  return stdDev < 3 ? "low" : stdDev < 7 ? "medium" : "high";
}

function odds({ figures }: GameEntry, { t, hitRate, rtp }: I18n): Child {
  return (
    figures && [
      facts([
        [t("lobby.rtp"), rtp(figures)],
        [t("rules.hitRate"), hitRate(figures)],
        [t("lobby.volatility"), t(`lobby.${volatilityOf(figures.stdDev)}`)],
      ]),
      h(
        "p",
        { class: "method" },
        icon("shield"),
        t(figures.rtpMargin === undefined ? "lobby.exact" : "lobby.simulated"),
      ),
    ]
  );
}

/** An arcade game's tagline and the player's best run, in the game's own words once they have loaded. */
function record({ id, kind }: GameEntry, best: Scored | undefined, { t, locale }: I18n): Child {
  const tagline = h("p", { class: "tagline" });
  const score = h("span", { "data-testid": "best" }, !best && t("lobby.unplayed"));
  const describe = async () => {
    const card = (await CARDS[`../arcade/${kind}/card.ts`]?.().catch(() => undefined)) ?? {};
    // Games use the same keys, so each has its own messages.
    const i18n = new I18n();
    addMessages(i18n, card.messages);
    await i18n.use([locale]);
    tagline.textContent = taglineOf(i18n, id) ?? "";
    if (best) score.textContent = formatScore(card, best, { i18n, t: i18n.t });
  };
  describe().catch(console.error);
  return [tagline, facts([[t("lobby.best"), score]])];
}

export function gameCard(game: GameEntry, best: Scored | undefined, isPlayable: boolean, i18n: I18n): HTMLElement {
  const { id, title, hasStake } = game;
  const path = encodeURIComponent(id);
  const language = new URLSearchParams(location.search).get("lang");
  const href = `/play/${path}${language ? `?${new URLSearchParams({ lang: language })}` : ""}`;
  const src = hasStake ? serverUrl(`/themes/${path}/lobby.webp`) : coverOf(id);
  const picture = h("img", { src, alt: "", onerror: () => picture.remove() });
  return h(
    "article",
    { class: "game", "data-game": id },
    h("div", { class: "cover" }, picture),
    h(
      "div",
      { class: "about" },
      h("h3", {}, h("bdi", {}, title)),
      hasStake ? odds(game, i18n) : record(game, best, i18n),
      isPlayable &&
        h(
          "a",
          { class: "button primary", href },
          icon("play"),
          i18n.t("lobby.play"),
          h("span", { class: "unseen" }, ` ${title}`),
        ),
    ),
  );
}
