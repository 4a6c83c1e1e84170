import type { Figures } from "../../generated/server";
import { lossLeft, timeLeftMs } from "../../systems/compliance";
import type { I18n } from "../../systems/i18n/I18n";
import type { Scope } from "../../systems/Scope";
import type { Services } from "../../systems/services";
import { selectFreeRounds, selectStake } from "../../systems/state/selectors";
import type { State } from "../../systems/state/state";
import { h, setChildren } from "../dom";

interface Item {
  id: string;
  label?: string;
  value: string;
  tone?: "warning" | "gift" | false;
}

const WARN_WITHIN_MS = 5 * 60_000;
const WARN_WITHIN_STAKES = 5;

export function oddsText({ t, rtp, odds }: I18n, figures: Figures): string {
  const { topPrize } = figures;
  const parts = [t("status.rtp", { rtp: rtp(figures) })];
  if (topPrize?.probability) {
    const key = topPrize.singleSpin ? "status.topSpinPrize" : "status.topPrize";
    parts.push(t(key, { multiple: topPrize.multiple, odds: odds(topPrize.probability) }));
  }
  return parts.join(" · ");
}

/** What the jurisdiction, the session's limits and the operator's gifts put on screen. */
function statusItems(state: State, i18n: I18n, now: number): Item[] {
  const { t } = i18n;
  const { rules, figures, clocks, netPosition } = state;
  const [timeLeft, mayLose, gift] = [timeLeftMs(state, now), lossLeft(state), selectFreeRounds(state)];
  const items: (Item | false | null | undefined)[] = [
    !state.online && { id: "offline", value: t("status.reconnecting"), tone: "warning" },
    gift && { id: "freeRounds", value: t("status.freeRounds", { count: gift.remaining }), tone: "gift" },
    rules.showSessionTime && {
      id: "sessionTime",
      label: t("status.sessionTime"),
      value: i18n.clock(now - clocks.startedAt),
    },
    rules.showNetPosition && {
      id: "netPosition",
      label: t("status.netPosition"),
      value: i18n.signedMoney(netPosition),
    },
    timeLeft !== null && {
      id: "timeLeft",
      label: t("status.timeLeft"),
      value: i18n.clock(timeLeft),
      tone: timeLeft <= WARN_WITHIN_MS && "warning",
    },
    mayLose !== null && {
      id: "lossLeft",
      label: t("status.lossLeft"),
      value: i18n.money(mayLose),
      tone: mayLose <= WARN_WITHIN_STAKES * selectStake(state) && "warning",
    },
    rules.showOdds && figures && { id: "odds", value: oddsText(i18n, figures) },
  ];
  return items.filter((item): item is Item => Boolean(item));
}

/** The line under the meters. */
export function statusLine(scope: Scope, { store, i18n }: Services): HTMLElement {
  const element = h("ul", { class: "status" });
  let shown = "";
  const render = () => {
    const items = statusItems(store.getState(), i18n, Date.now());
    if (JSON.stringify(items) === shown) return;
    shown = JSON.stringify(items);
    const entry = ({ id, label, value, tone }: Item) =>
      h("li", { class: tone, "data-testid": id }, label && `${label} `, h("bdi", {}, value));
    setChildren(element, items.map(entry));
  };
  scope.add(store.bind((state) => state, render));
  scope.every(500, render);
  return element;
}
