import type { ProblemCode } from "../../generated/server";
import { type Obstacle, timedObstacle } from "../../systems/compliance";
import { ApiError } from "../../systems/net/errors";
import type { Scope } from "../../systems/Scope";
import type { Services } from "../../systems/services";
import { selectFreeRounds, selectIdle } from "../../systems/state/selectors";
import type { State } from "../../systems/state/state";
import { button } from "../dom";
import { MENU_PAGES } from "../menu/pages";
import { explain } from "./connection";
import { notices } from "./notices";

const OBSTACLES: Partial<Record<ProblemCode, Obstacle>> = {
  insufficient_funds: "noFunds",
  loss_limit: "lossLimit",
  time_limit: "timeLimit",
  reality_check_due: "realityCheck",
  on_break: "break",
};

/** Registers every shipped dialog, and opens those that the game itself calls for. */
export function registerDialogs(scope: Scope, services: Services): void {
  const { bus, store, modals, toasts, i18n, autoplay } = services;
  for (const [id, factory] of Object.entries(notices(services))) modals.register(id, factory);

  const lazy = () => import("./lazy");
  for (const page of MENU_PAGES) modals.register(page, async (modal) => (await lazy()).menu(services, page, modal));
  modals.register("autoplay", async (modal) => (await lazy()).autoplayDialog(services, modal));
  modals.register("stakes", async (modal) => (await lazy()).stakesDialog(services, modal));
  modals.register("modes", async (modal) => (await lazy()).modesDialog(services, modal));
  modals.register("tutorial", async (modal) => (await lazy()).tutorial(services, modal));
  modals.onFailure = (error) => {
    toasts.show(i18n.t("error.dialog"));
    bus.emit({ type: "ERROR", payload: { code: "dialog_failed", error } });
  };

  const checkClock = () => {
    const state = store.getState();
    const id = selectIdle(state) && timedObstacle(state, Date.now());
    if (!id) return;
    autoplay.stop("interrupted");
    modals.open(id);
  };
  // A round that has been paid plays on through an outage. The dialog waits until the game has to.
  const isStalled = (state: State) => !state.online && (state.round === "IDLE" || state.round === "SPIN_REQUESTED");

  const hasGift = () => store.select(selectFreeRounds) !== undefined;
  let isGiftRound = false;

  scope.every(500, checkClock);
  // After the first round the rest is fetched ahead, so that the menu opens at once, and in an outage too.
  const stopPrefetching = bus.on("ROUND_END", () => {
    if (!store.getState().online) return;
    stopPrefetching();
    lazy().catch(() => {});
  });
  scope.add(
    stopPrefetching,
    store.watch(isStalled, (stalled) => (stalled ? modals.open("connection") : modals.close("connection"))),
    bus.on("ROUND_FAILED", ({ payload }) => explainRefusal(services, payload.error)),
    store.watch(
      (state) => state.settlement?.isOwed,
      (isOwed) => isOwed && toasts.show(i18n.t("notice.owed")),
    ),
    bus.on("SPIN_START", () => {
      isGiftRound = hasGift();
    }),
    bus.on("ROUND_END", ({ payload }) => {
      if (!payload.replay && isGiftRound && !hasGift()) toasts.show(i18n.t("notice.freeRoundsOver"));
    }),
    bus.on("AUTOPLAY_STOPPED", ({ payload: { reason } }) => {
      if (i18n.has(`autoplay.end.${reason}`)) toasts.show(i18n.t(`autoplay.end.${reason}`));
    }),
  );
}

async function explainRefusal(services: Services, error: unknown): Promise<void> {
  const { bus, store, modals, i18n } = services;
  const refusal = error instanceof ApiError ? error : undefined;
  const isOver = refusal?.status === 401;
  bus.emit({ type: "CUE", payload: { id: "error" } });
  // The refusal shows that what this page knew was out of date.
  if (!isOver) await services.refresh();
  if (refusal?.code === "on_break") store.dispatch({ type: "break", until: Date.now() + (refusal.retryAfterMs ?? 0) });
  const known = refusal && OBSTACLES[refusal.code];
  if (known) return modals.open(known);
  modals.register("error", ({ close }) => ({
    title: i18n.t(isOver ? "error.sessionTitle" : "error.roundTitle"),
    icon: "warning",
    required: isOver,
    body: explain(i18n, error),
    actions: isOver
      ? services.leave && button(i18n.t("hud.leave"), services.leave, { class: "button primary" })
      : button(i18n.t("common.ok"), close, { class: "button primary" }),
  }));
  modals.open("error");
}
