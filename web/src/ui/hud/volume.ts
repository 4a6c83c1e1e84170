import type { I18n } from "../../systems/i18n/I18n";
import type { Scope } from "../../systems/Scope";
import type { AudioControls } from "../../systems/services";
import { h } from "../dom";
import { relabel, roundButton } from "./roundButton";

export function volumeSlider(scope: Scope, audio: AudioControls): HTMLInputElement {
  const slider = h("input", { type: "range", min: 0, max: 100, step: 5 });
  const show = () => {
    slider.valueAsNumber = audio.volume * 100;
  };
  show();
  scope.add(audio.subscribe(show));
  scope.listen(slider, "input", () => audio.setVolume(slider.valueAsNumber / 100));
  return slider;
}

export function muteButton(scope: Scope, audio: AudioControls, t: I18n["t"]): HTMLElement {
  const mute = roundButton("sound", "", () => audio.setMuted(!audio.muted));
  const show = () => (audio.muted ? relabel(mute, "muted", t("hud.unmute")) : relabel(mute, "sound", t("hud.mute")));
  show();
  scope.add(audio.subscribe(show));
  return mute;
}

/** The mute button, with a slider that appears under a pointer or the focus. */
export function volumeControl(scope: Scope, audio: AudioControls, t: I18n["t"]): HTMLElement {
  const mute = muteButton(scope, audio, t);
  const slider = Object.assign(volumeSlider(scope, audio), { title: t("settings.volume") });
  slider.setAttribute("aria-label", slider.title);
  return h("div", { class: "volume" }, mute, h("div", { class: "volume-panel" }, slider));
}
