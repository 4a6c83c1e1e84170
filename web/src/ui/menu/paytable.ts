import type { ComboSheet, CountRow, SymbolSheet } from "../../generated/slot";
import type { Services } from "../../systems/services";
import { selectStake } from "../../systems/state/selectors";
import { type Child, h } from "../dom";
import { describeFeatures, describeMechanic, describeSymbol } from "./describe";
import { describeModes } from "./describeModes";
import { mechanicDiagrams } from "./diagrams";
import { symbolPicture } from "./symbolPicture";
import { countText, type Passage, wordingOf } from "./wording";

const paysOf = (symbol: SymbolSheet): CountRow[] => (symbol.scatterPays?.length ? symbol.scatterPays : symbol.pays);
const topPay = (symbol: SymbolSheet) => Math.max(0, ...paysOf(symbol).map((row) => row.value));

/** What everything pays at the player's stake, made from the game's sheet and the theme's art. */
export function paytablePage(services: Services): Child {
  const { sheet } = services.game;
  const words = wordingOf(services);
  const { t } = words;

  const prizes = (symbol: SymbolSheet) => {
    const rows = paysOf(symbol).filter((row) => row.value > 0);
    const entry = (row: CountRow) =>
      h(
        "div",
        {},
        h("dt", {}, h("bdi", { dir: "ltr" }, countText(words, row))),
        h("dd", {}, h("bdi", {}, words.prize(row.value))),
      );
    return rows.length > 0 && h("dl", { class: "prizes" }, rows.sort((a, b) => b.min - a.min).map(entry));
  };
  // The rules call symbols by name. A screen reader has it from the picture.
  const nameOf = ({ name }: SymbolSheet) =>
    h("bdi", { class: "fine symbol-name", "aria-hidden": "true" }, words.symbol(name));
  const card = (symbol: SymbolSheet) =>
    h(
      "li",
      { class: "card", "data-symbol": symbol.name },
      symbolPicture(services, symbol.name),
      nameOf(symbol),
      prizes(symbol),
    );
  const wideCard = ({ title, text, symbol }: Passage, pays?: SymbolSheet) =>
    h(
      "li",
      { class: "card wide", "data-symbol": pays?.name },
      symbol !== undefined && symbolPicture(services, symbol),
      pays && prizes(pays),
      h("div", {}, h("h4", {}, title), h("p", { dir: "auto" }, text.join(" "))),
    );
  const specialCard = (symbol: SymbolSheet) => {
    // The rules call the symbol by its name, so its card must say which one that is.
    const [kind, name] = [t(symbol.wild ? "paytable.wild" : "paytable.scatter"), words.symbol(symbol.name)];
    const title = name.toLowerCase() === kind.toLowerCase() ? kind : `${kind}: ${name}`;
    return wideCard({ title, text: describeSymbol(symbol, sheet, words), symbol: symbol.name }, symbol);
  };
  const comboCard = ({ reels, pay, anyOrder, multiplied }: ComboSheet) => {
    const reel = (names: string[] | null) =>
      h("span", {}, names ? names.map((name) => symbolPicture(services, name)) : t("paytable.any"));
    const isUnmultiplied = !multiplied && sheet.symbols.some(({ wild }) => wild && wild.multiplier > 1);
    const notes = [
      reels.some((names) => names && names.length > 1) && t("paytable.oneOf"),
      anyOrder && t("paytable.anyOrder"),
      isUnmultiplied && t("paytable.notMultiplied"),
    ];
    return h(
      "li",
      { class: "card wide" },
      h("div", { class: "combo", dir: "ltr" }, reels.map(reel)),
      h("div", {}, h("h4", {}, h("bdi", {}, words.prize(pay))), h("p", {}, notes.filter(Boolean).join(" "))),
    );
  };
  const section = (title: string, cards: HTMLElement[]) =>
    cards.length > 0 && [h("h3", {}, title), h("ul", { class: "cards" }, cards)];

  const special = sheet.symbols.filter((symbol) => describeSymbol(symbol, sheet, words).length > 0);
  const plain = sheet.symbols.filter((symbol) => !special.includes(symbol) && topPay(symbol) > 0);
  const features = describeFeatures(sheet, words);
  const mechanic = describeMechanic(sheet, words);
  return [
    h(
      "p",
      { class: "fine" },
      t("paytable.atStake", { stake: services.i18n.money(services.store.select(selectStake)) }),
    ),
    section(t("paytable.special"), special.map(specialCard)),
    section(t("paytable.symbols"), plain.sort((a, b) => topPay(b) - topPay(a)).map(card)),
    section(t("paytable.combos"), sheet.mechanic.type === "lines" ? sheet.mechanic.combos.map(comboCard) : []),
    section(
      t("paytable.features"),
      features.map((feature) => wideCard(feature)),
    ),
    section(
      t("modes.title"),
      describeModes(services, words).map((mode) => wideCard(mode)),
    ),
    h("h3", {}, mechanic.title),
    h("p", {}, mechanic.text.join(" ")),
    mechanicDiagrams(sheet, words),
  ];
}
