import type { RunEnd } from "../../generated/server";
import { button, type Child, facts, h } from "../../ui/dom";
import { choices } from "../../ui/fields";
import { type IconName, icon } from "../../ui/icons";
import type { ArcadePage } from "../ArcadePage";
import { coverOf, taglineOf } from "../card";
import type { Ending } from "../contract";
import type { Commands } from "./commands";
import { exportRun, standing } from "./records";

function action(name: IconName, label: string, run: () => unknown, id: string, isPrimary = false): HTMLElement {
  const attributes = { class: isPrimary ? "button primary" : "button", "data-testid": id };
  return button([icon(name), label], run, attributes);
}

/** Radio rows for the rules' options, which write the player's choice into `chosen`. */
function optionRows(
  { t, i18n }: ArcadePage,
  offered: Commands["profile"]["options"],
  chosen: Record<string, string>,
): Child {
  const label = (key: string, otherwise: string) => (i18n.has(key) ? t(key) : otherwise);
  return Object.entries(offered).map(([name, values = []]) => {
    const labelled = values.map((value) => [value, label(`option.${name}.${value}`, value)] as const);
    if (values[0] !== undefined) chosen[name] = values[0];
    return choices(name, label(`option.${name}`, name), labelled, values[0], (value = "") => {
      chosen[name] = value;
    });
  });
}

export function titleScreen(page: ArcadePage, commands: Commands): HTMLElement {
  const { t, game, modals, query } = page;
  const { profile } = commands;
  const options: Record<string, string> = {};
  const seed = query.get("seed") ?? undefined;
  const cover = h("img", { src: coverOf(game.id), alt: "", onerror: () => cover.remove() });
  const label = t(profile.openRun ? "arcade.continue" : seed ? "arcade.playSeed" : "lobby.play");
  const play = action("play", label, () => commands.start({ options, seed }), "play", true);
  play.toggleAttribute("data-focus");
  const rows = standing(page, profile);
  return h(
    "section",
    { class: "arcade-panel arcade-title" },
    h("div", { class: "arcade-cover" }, cover),
    h(
      "div",
      { class: "arcade-column" },
      h("h2", {}, h("bdi", {}, game.title)),
      h("p", { class: "arcade-tagline" }, taglineOf(page.i18n, game.id)),
      rows.length > 0 && facts(rows),
      !profile.openRun && optionRows(page, profile.options, options),
      play,
      h(
        "div",
        { class: "arcade-actions" },
        action("rules", t("arcade.help"), () => modals.open("help"), "help"),
        action("paytable", t("arcade.leaderboard"), () => modals.open("leaderboard"), "leaderboard"),
        action("clock", t("arcade.history"), () => modals.open("history"), "history"),
        action("seed", t("arcade.seed"), () => modals.open("seed"), "seed"),
      ),
    ),
  );
}

export function endScreen(
  page: ArcadePage,
  commands: Commands,
  { end, ending, isReplay }: { end: RunEnd; ending: Ending | undefined; isReplay: boolean },
): HTMLElement {
  const { t, i18n, modals } = page;
  const { entry, rank, isBest } = end;
  const { best } = commands.profile;
  const next = isReplay
    ? action("spin", t("arcade.watchAgain"), () => commands.seek(0), "again", true)
    : action("play", ending?.next ?? t("arcade.again"), () => commands.again(), "again", true);
  // The focus starts on the heading, where a Space that was meant for the game does nothing.
  const onkeydown = (event: Event) => {
    const { key, repeat } = event as KeyboardEvent;
    if (key === "Enter" && !repeat) next.click();
  };
  const heading = h("h2", { tabindex: -1, "data-focus": true, onkeydown }, ending?.title ?? t("arcade.over"));
  const isOwn = !isReplay && entry;
  return h(
    "section",
    { class: "arcade-panel arcade-end", "data-testid": "end" },
    heading,
    ending?.body && h("div", { class: "arcade-ending" }, ending.body),
    h(
      "div",
      { class: "arcade-column" },
      isOwn && isBest && entry.score !== "0" && h("p", { class: "arcade-badge" }, t("arcade.newBest")),
      entry &&
        facts([
          [t("game.score"), h("span", { "data-testid": "score", "data-score": entry.score }, page.score(entry))],
          !isReplay && !isBest && best && [t("arcade.best"), page.score(best)],
          !isReplay && typeof rank === "number" && [t("arcade.rank"), i18n.number(rank)],
        ]),
      isOwn && entry.practice && h("p", { class: "fine" }, t("arcade.practiceNote")),
      next,
      h(
        "div",
        { class: "arcade-actions" },
        isOwn && action("eye", t("arcade.watch"), () => commands.watch({ runId: entry.id }), "watch"),
        isOwn && action("download", t("arcade.export"), () => exportRun(page, entry.id), "export"),
        action("paytable", t("arcade.leaderboard"), () => modals.open("leaderboard"), "leaderboard"),
        action("back", t("arcade.title"), () => commands.showTitle(), "title"),
      ),
      entry?.seed &&
        h("p", { class: "fine arcade-seed" }, `${t("arcade.seedLabel")} `, h("code", { dir: "ltr" }, entry.seed)),
    ),
  );
}
