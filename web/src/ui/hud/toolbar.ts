import type { Scope } from "../../systems/Scope";
import type { AudioControls, Services } from "../../systems/services";
import { type Child, h } from "../dom";
import { relabel, roundButton } from "./roundButton";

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
      audio && muteButton(scope, audio, t("hud.mute"), t("hud.unmute")),
      document.fullscreenEnabled && fullscreenButton(scope, t("hud.fullscreen"), t("hud.exitFullscreen")),
    ),
  ];
}

function muteButton(scope: Scope, audio: AudioControls, mute: string, unmute: string): HTMLElement {
  const element = roundButton("sound", mute, () => audio.setMuted(!audio.muted));
  const show = () => (audio.muted ? relabel(element, "muted", unmute) : relabel(element, "sound", mute));
  show();
  scope.add(audio.subscribe(show));
  return element;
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
