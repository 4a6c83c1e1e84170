import type { GameEntry } from "../generated/server";
import type { I18n } from "../systems/i18n/I18n";
import { facts, h } from "../ui/dom";
import { icon } from "../ui/icons";

/** A word for how much one round's win varies, by its standard deviation in stakes. */
function volatilityOf(stdDev: number): "low" | "medium" | "high" {
  return stdDev < 3 ? "low" : stdDev < 7 ? "medium" : "high";
}

export function gameCard({ id, title, figures }: GameEntry, isPlayable: boolean, i18n: I18n): HTMLElement {
  const { t, percent } = i18n;
  const path = encodeURIComponent(id);
  const language = new URLSearchParams(location.search).get("lang");
  const href = `/play/${path}${language ? `?${new URLSearchParams({ lang: language })}` : ""}`;
  const picture = h("img", { src: `/themes/${path}/lobby.webp`, alt: "", onerror: () => picture.remove() });
  return h(
    "article",
    { class: "game" },
    h("div", { class: "cover" }, picture),
    h(
      "div",
      { class: "about" },
      h("h2", {}, h("bdi", {}, title)),
      figures &&
        facts([
          [t("lobby.rtp"), percent(figures.rtp)],
          [t("rules.hitRate"), percent(figures.hitRate)],
          [t("lobby.volatility"), t(`lobby.${volatilityOf(figures.stdDev)}`)],
        ]),
      figures && h("p", { class: "method" }, icon("shield"), t(`lobby.${figures.method}`)),
      isPlayable &&
        h(
          "a",
          { class: "button primary", href },
          icon("play"),
          t("lobby.play"),
          h("span", { class: "unseen" }, ` ${title}`),
        ),
    ),
  );
}
