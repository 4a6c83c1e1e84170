import { serverUrl } from "../../core/serverUrl";
import type { Services } from "../../systems/services";
import { type Child, facts, h } from "../dom";
import { describeFeatures, describeMechanic, describeSymbol } from "./describe";
import { describeModes } from "./describeModes";
import { symbolPicture } from "./symbolPicture";
import { type Passage, wordingOf } from "./wording";

/** The game's figures, its rules in full, and its keys. */
export function rulesPage(services: Services): Child {
  const { i18n, store, game } = services;
  const { t, money, percent } = i18n;
  const { sheet } = game;
  const { figures, stakes, rules, playMoney } = store.getState();
  const words = wordingOf(services);
  const passage = ({ title, text, symbol }: Passage) =>
    text.length > 0 && [
      h("h3", {}, symbol !== undefined && h("span", { "aria-hidden": "true" }, symbolPicture(services, symbol)), title),
      h(
        "ul",
        { class: "sentences" },
        text.map((sentence) => h("li", {}, sentence)),
      ),
    ];
  const timesStake = (multiple: number) => t("rules.timesStake", { multiple });
  const topPrize = figures?.topPrize;
  const play = figures?.play;
  const general = [
    t("rules.general.play"),
    t("rules.general.random"),
    t("rules.reels.virtual"),
    figures && t(figures.rtpMargin === undefined ? "rules.general.exact" : "rules.general.simulated"),
    play && t("rules.play", { best: percent(play.best), worst: percent(play.worst) }),
    sheet.maxWin !== null && t("rules.general.cap", { prize: words.prize(sheet.maxWin) }),
    rules.minRoundMs > 0 && t("rules.general.shortest", { seconds: rules.minRoundMs / 1000 }),
    t("rules.general.interrupted"),
    playMoney && t("rules.general.playMoney"),
  ];
  const parSheets = document.querySelector("meta[name=oddsmith-par]")?.getAttribute("content");
  const par = parSheets && (game.profile ? `${parSheets}/${game.profile}` : parSheets);
  const key = (name: string, meaning: string) => [meaning, h("kbd", {}, name)] as const;

  return [
    facts([
      figures && [t("rules.rtp"), i18n.rtp(figures)],
      figures && [t("rules.hitRate"), i18n.hitRate(figures)],
      [t("rules.stakes"), `${money(stakes[0] ?? 0)} – ${money(stakes.at(-1) ?? 0)}`],
      sheet.maxWin !== null && [t("stage.maxWin"), timesStake(sheet.maxWin / sheet.cost)],
      !!topPrize && [t(topPrize.singleSpin ? "rules.topSpinPrize" : "rules.topPrize"), timesStake(topPrize.multiple)],
      !!topPrize?.probability && [t("rules.topPrizeOdds"), t("rules.oneIn", { odds: i18n.odds(topPrize.probability) })],
    ]),
    par && h("p", {}, h("a", { href: par, target: "_blank", rel: "noopener" }, t("rules.par"))),
    passage(describeMechanic(sheet, words)),
    sheet.symbols.map((symbol) =>
      passage({ title: words.symbol(symbol.name), symbol: symbol.name, text: describeSymbol(symbol, sheet, words) }),
    ),
    [...describeFeatures(sheet, words), ...describeModes(services, words)].map(passage),
    passage({ title: t("rules.general.title"), text: general.filter((sentence) => typeof sentence === "string") }),
    h("h3", {}, t("rules.keys")),
    facts([
      key(t("rules.space"), t("hud.spin")),
      key("↑ ↓", t("hud.stake")),
      rules.turbo && key("T", t("hud.turbo")),
      rules.autoplay && key("A", t("hud.autoplay")),
      key("M", t("hud.mute")),
      key("I", t("menu.paytable")),
      key("H", t("menu.history")),
    ]),
    h(
      "p",
      { class: "fine" },
      h("a", { href: serverUrl("/notices.txt"), target: "_blank", rel: "noopener" }, t("common.notices")),
    ),
  ];
}
