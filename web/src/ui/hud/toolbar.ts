import type { Scope } from "../../systems/Scope";
import type { Services } from "../../systems/services";
import { type Child, h } from "../dom";
import { relabel, roundButton } from "./roundButton";
import { volumeControl } from "./volume";

export function toolbar(scope: Scope, { i18n: { t }, modals, audio, leave }: Services): Child {
  const opener = (id: string, tour: string) => [() => modals.open(id), { "data-tour": tour }] as const;
  return [
    h(
      "div",
      { class: "hud-group" },
      leave && roundButton("home", t("hud.leave"), leave),
      roundButton("menu", t("hud.menu"), ...opener("settings", "menu")),
      roundButton("info", t("menu.paytable"), ...opener("paytable", "paytable")),
    ),
    h(
      "div",
      { class: "hud-group" },
      audio && volumeControl(scope, audio, t),
      document.fullscreenEnabled && fullscreenButton(scope, t("hud.fullscreen"), t("hud.exitFullscreen")),
    ),
  ];
}

function fullscreenButton(scope: Scope, enter: string, exit: string): HTMLElement {
  const toggle = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // A browser that refuses leaves the window as it is, which is all there is to say.
  const element = roundButton("expand", enter, () => toggle().catch(() => {}));
  const show = () =>
    document.fullscreenElement ? relabel(element, "shrink", exit) : relabel(element, "expand", enter);
  show();
  scope.listen(document, "fullscreenchange", show);
  return element;
}
