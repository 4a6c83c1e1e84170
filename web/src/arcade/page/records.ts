// The menu's pages of what the server keeps: runs, the leaderboard and the profile.
import type { Place, Profile, RunEntry } from "../../generated/server";
import { ApiError, isTransient } from "../../systems/net/errors";
import { explain } from "../../ui/dialogs/connection";
import { button, type Child, facts, h, setChildren } from "../../ui/dom";
import { saveJson } from "../../ui/download";
import { roundButton } from "../../ui/hud/roundButton";
import type { Modal } from "../../ui/Modals";
import { fillWith } from "../../ui/menu/loading";
import type { ArcadePage } from "../ArcadePage";
import type { Commands, Watched } from "./commands";

/** Far above an hour of any shipped game. */
const MOST_FILE_BYTES = 8_000_000;

/** The best score, and what the game says the player has kept. */
export function standing(page: ArcadePage, { best, carry }: Profile): (readonly [string, string])[] {
  const kept = carry === null || carry === undefined ? [] : (page.plugin.progress?.(carry, page) ?? []);
  return [...(best ? [[page.t("arcade.best"), page.score(best)] as const] : []), ...kept];
}

export async function exportRun({ client, toasts, t, game }: ArcadePage, runId: string): Promise<void> {
  await client.call("exportRun", { runId }).then(
    (file) => saveJson(`${game.id}-${runId}.json`, file),
    () => toasts.show(t("error.general")),
  );
}

function loading({ i18n }: ArcadePage, load: () => Promise<Child>): HTMLElement {
  const holder = h("div", { class: "arcade-column" });
  void fillWith(holder, i18n, load);
  return holder;
}

function watcher(commands: Commands, { close }: Modal): (what: Watched) => void {
  return (what) => {
    commands.watch(what);
    close();
  };
}

function fileButton({ t }: ArcadePage, watch: (what: Watched) => void): Child {
  const problem = h("p", { class: "problem", role: "alert" });
  const read = async () => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > MOST_FILE_BYTES) throw new RangeError();
      watch({ transcript: JSON.parse(await file.text()) });
    } catch {
      problem.textContent = t("arcade.badFile", { name: file.name });
    }
    input.value = "";
  };
  const input = h("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: read });
  return [
    h(
      "div",
      { class: "arcade-actions" },
      button(t("arcade.watchFile"), () => input.click()),
      input,
    ),
    problem,
  ];
}

export function historyPage(page: ArcadePage, commands: Commands, modal: Modal): Child {
  const { t, i18n, client } = page;
  const watch = watcher(commands, modal);
  const row = (run: RunEntry) => {
    const when = i18n.dateTime(run.startedAt);
    const note = run.status !== "finished" ? t(`arcade.${run.status}`) : run.practice && t("arcade.practice");
    return h(
      "li",
      { "data-run": run.id },
      h("div", {}, run.status !== "open" && h("b", {}, page.score(run)), h("bdi", { class: "fine" }, when)),
      note && h("span", { class: "arcade-badge" }, note),
      run.status !== "open" && [
        roundButton("eye", `${t("arcade.watch")}: ${when}`, () => watch({ runId: run.id })),
        roundButton("download", `${t("arcade.export")}: ${when}`, () => exportRun(page, run.id)),
      ],
    );
  };
  const from = async (before?: string): Promise<Child> => {
    const { runs, next } = await client.call("runs", { before });
    if (runs.length === 0) return !before && h("p", { class: "arcade-empty" }, t("arcade.noRuns"));
    const more = h("div", { class: "arcade-column" });
    if (next) more.append(button(t("arcade.earlier"), () => fillWith(more, i18n, () => from(next))));
    return [h("ol", { class: "arcade-rows" }, runs.map(row)), more];
  };
  return [loading(page, from), fileButton(page, watch)];
}

export function leaderboardPage(page: ArcadePage, commands: Commands, modal: Modal): Child {
  const { t, i18n, client } = page;
  const watch = watcher(commands, modal);
  const row = (place: Place) =>
    h(
      "li",
      { "aria-current": place.isYou && "true" },
      h("b", { class: "arcade-rank" }, i18n.number(place.rank)),
      h("div", {}, h("bdi", {}, place.name), place.isYou && h("span", { class: "fine" }, t("arcade.you"))),
      h("b", {}, page.score(place)),
      roundButton("eye", `${t("arcade.watch")}: ${place.name}`, () => watch({ runId: place.runId })),
    );
  const load = async () => {
    const { places, you } = await client.call("leaderboard", {});
    if (places.length === 0) return h("p", { class: "arcade-empty" }, t("arcade.noPlaces"));
    const all = you && !places.some(({ isYou }) => isYou) ? [...places, you] : places;
    return h("ol", { class: "arcade-rows" }, all.map(row));
  };
  return [loading(page, load), h("p", { class: "fine arcade-empty" }, t("arcade.boardNote"))];
}

export function profilePage(page: ArcadePage, commands: Commands, modal: Modal): Child {
  const { t, i18n, client, modals } = page;
  return loading(page, async () => {
    const profile = await client.call("profile", {});
    commands.profile = profile;
    const name = h("input", {
      type: "text",
      value: profile.name,
      dir: "auto",
      required: true,
      autocomplete: "nickname",
    });
    const status = h("div", { role: "status" });
    const rename = (event: Event) => {
      event.preventDefault();
      client.call("setName", { name: name.value }).then(
        (renamed) => {
          name.value = renamed.name;
          setChildren(status, t("arcade.saved"));
        },
        (error: unknown) => {
          const isBadName = error instanceof ApiError && !isTransient(error) && error.status !== 401;
          setChildren(status, h("div", { class: "problem" }, isBadName ? t("arcade.nameRule") : explain(i18n, error)));
        },
      );
    };
    const erase = () => {
      modals.open("erase");
      modal.close();
    };
    return [
      h(
        "form",
        { class: "seed-form", onsubmit: rename },
        h("label", {}, t("arcade.name"), name),
        h("button", { class: "button primary" }, t("arcade.save")),
      ),
      status,
      facts([[t("arcade.runs"), i18n.number(profile.runs)], ...standing(page, profile)]),
      h("div", { class: "arcade-actions" }, button(t("arcade.erase"), erase)),
    ];
  });
}
