import type { RoundEntry } from "../../generated/server";
import type { Services } from "../../systems/services";
import { button, type Child, h } from "../dom";
import { modeTitle } from "../hud/betModes";
import { fillWith } from "./loading";
import { roundDetails } from "./round";

/** The player's rounds, newest first. Each opens to its details. */
export function historyPage(services: Services): Child {
  const { i18n, client, store } = services;
  const { t, money } = i18n;

  const row = (entry: RoundEntry) => {
    const body = h("div", { class: "round-details" });
    const isWin = entry.payout > (store.getState().rules.celebrateLosses ? 0 : entry.price);
    const cell = (label: string, value: string, tone?: string | false) =>
      h("span", { class: tone }, h("span", { class: "unseen" }, `${label} `), h("bdi", {}, value));
    const details = h(
      "details",
      {
        "data-round": entry.roundId,
        ontoggle: () => details.open && fillWith(body, i18n, () => roundDetails(services, entry.roundId, body)),
      },
      h(
        "summary",
        { class: "history-row" },
        cell(t("history.time"), i18n.dateTime(entry.startedAt)),
        cell(t("hud.cost"), entry.freeRounds ? t("history.free") : money(entry.price)),
        entry.status === "settled"
          ? cell(t("hud.win"), money(entry.payout), isWin && "won")
          : cell(t("history.status"), t(`history.${entry.status}`)),
      ),
      entry.mode !== null &&
        h("p", { class: "fine" }, `${modeTitle(services, entry.mode)} · ${t("hud.stake")} ${money(entry.stake)}`),
      body,
    );
    return details;
  };
  const page = (holder: HTMLElement, before?: number) =>
    fillWith(holder, i18n, async () => {
      const { rounds, next } = await client.call("history", { before });
      // The round on the reels is left out, or the list would give its end away.
      const showing = store.getState().settlement?.roundId;
      const rows = rounds.filter((entry) => entry.roundId !== showing).map(row);
      if (!rows.length && next === null) return h("p", { class: "empty" }, t("history.empty"));
      const more = h("div");
      if (next !== null) more.append(button(t("history.more"), () => page(more, next), { class: "button more" }));
      return [rows, more];
    });

  const list = h("div");
  page(list);
  const headings = [t("history.time"), t("hud.cost"), t("hud.win")].map((heading) => h("span", {}, heading));
  return [h("div", { class: "history-row history-head", "aria-hidden": "true" }, headings), list];
}
