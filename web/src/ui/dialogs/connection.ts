import type { I18n } from "../../systems/i18n/I18n";
import type { Client } from "../../systems/net/Client";
import { ApiError, codeOf } from "../../systems/net/errors";
import { button, h } from "../dom";
import type { ModalFactory } from "../Modals";

/** A refusal in the player's language. Where there is no such message, the server's own words follow a general one. */
export function explain(i18n: I18n, error: unknown): HTMLElement[] {
  const key = `error.${codeOf(error)}`;
  if (i18n.has(key)) return [h("p", {}, i18n.t(key))];
  const detail = error instanceof ApiError ? [h("p", { class: "fine", lang: "en", dir: "ltr" }, error.message)] : [];
  return [h("p", {}, i18n.t("error.general")), ...detail];
}

export function connectionDialog({ t }: I18n, client: Client): ModalFactory {
  return () => ({
    title: t("connection.title"),
    icon: "offline",
    required: true,
    body: [h("p", {}, t("connection.body")), h("div", { class: "waiting" })],
    actions: button(t("connection.retry"), () => client.retryNow(), { class: "button primary" }),
  });
}

/** Every stake of the game is above the player's cap. */
export function noStakeDialog({ t }: I18n, leave: (() => void) | undefined, required = false): ModalFactory {
  return () => ({
    title: t("noStake.title"),
    icon: "shield",
    required,
    body: h("p", {}, t("noStake.body")),
    actions: leave && button(t("hud.leave"), leave),
  });
}

/** The game cannot start. */
export function fatalDialog(i18n: I18n, error: unknown, retry: () => void): ModalFactory {
  return ({ scope, close }) => {
    scope.add(retry);
    return {
      title: i18n.t("error.startTitle"),
      icon: "warning",
      required: true,
      body: explain(i18n, error),
      actions: button(i18n.t("common.retry"), close, { class: "button primary" }),
    };
  };
}
