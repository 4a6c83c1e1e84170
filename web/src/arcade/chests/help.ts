import type { Effect } from "../../generated/chests";
import { type Child, h } from "../../ui/dom";
import type { ArcadeContext } from "../contract";
import { art, chestArt } from "./art";
import type { Types } from "./types";
import { Words } from "./Words";

/** How to play, with this game's own numbers. */
export function help(context: ArcadeContext<Types>): Child {
  const { sheet, i18n } = context;
  const words = new Words(context);
  const effects = (Object.keys(sheet.effects) as Effect[]).filter((effect) => sheet.effects[effect].chance > 0);
  const describe = (effect: Effect) => {
    const { healthPercent, valuePercent, blastPercent } = sheet.effects[effect];
    const traits = [
      healthPercent !== 100 && words.t("help.health", { times: words.times(healthPercent) }),
      valuePercent !== 100 && words.t("help.value", { times: words.times(valuePercent) }),
      blastPercent > 0 && words.t("help.blast"),
      effect === "jeweled" && words.t("help.gem"),
    ];
    return [h("b", {}, words.t(`effect.${effect}`)), ": ", i18n.list(traits.filter((trait) => trait !== false))];
  };
  const rows: [Child, Child][] = [
    [chestArt(0), words.t("help.loop", { taps: sheet.tapsPerSecond })],
    [art("damage"), words.t("help.hits", { percent: sheet.oneShotAbovePercent })],
    ...effects.map((effect): [Child, Child] => [chestArt(0, [effect]), describe(effect)]),
    [art("fury"), words.t("help.frenzy", { chests: sheet.frenzyChests })],
    [art("hourglass"), words.t("help.offers")],
    [art("stars"), words.t("rebirth.about")],
  ];
  return [
    h(
      "div",
      { class: "chests-legend" },
      rows.map(([picture, text]) => [picture, h("p", {}, text)]),
    ),
    h("p", { class: "fine" }, words.t("help.away")),
    h("p", { class: "fine" }, words.t("help.keys")),
  ];
}
