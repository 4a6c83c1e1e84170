import type { Scope } from "../../systems/Scope";
import type { Services } from "../../systems/services";
import { selectCanSkip, selectIdle, selectTurbo } from "../../systems/state/selectors";
import type { State } from "../../systems/state/state";
import { button, h, setEnabled } from "../dom";
import { icon } from "../icons";
import { relabel, roundButton } from "./roundButton";

function selectMode(state: State): "spin" | "skip" | "wait" | "stop" {
  if (state.autoplay) return "stop";
  if (selectIdle(state)) return state.paused ? "wait" : "spin";
  return selectCanSkip(state) ? "skip" : "wait";
}

/** Turbo, spin and autoplay. What the jurisdiction bars is not there at all. */
export function playButtons(scope: Scope, services: Services): HTMLElement {
  const { rules } = services.store.getState();
  return h(
    "div",
    { class: "play-buttons" },
    rules.turbo && turboButton(scope, services),
    spinButton(scope, services),
    rules.autoplay && autoplayButton(scope, services),
  );
}

function spinButton(scope: Scope, { store, i18n, controls }: Services): HTMLElement {
  const count = h("span", { class: "spin-count", "aria-hidden": "true" });
  const face = [icon("spin"), icon("skip"), icon("stop"), count];
  const element = button(face, () => controls.primary(), { class: "spin", "data-testid": "spin", "data-tour": "spin" });
  scope.add(
    store.bind(selectMode, (mode) => {
      element.dataset.mode = mode;
      element.title = i18n.t(mode === "stop" ? "hud.stopAutoplay" : mode === "skip" ? "hud.skip" : "hud.spin");
      element.setAttribute("aria-label", element.title);
      setEnabled(element, mode !== "wait");
    }),
    store.bind(
      (state) => state.autoplay?.left,
      (left) => count.replaceChildren(left === undefined ? "" : i18n.number(left)),
    ),
  );
  return element;
}

function turboButton(scope: Scope, { store, i18n, controls }: Services): HTMLElement {
  const element = roundButton("turbo", i18n.t("hud.turbo"), () => controls.toggleTurbo(), { class: "round turbo" });
  scope.add(store.bind(selectTurbo, (on) => element.setAttribute("aria-pressed", String(on))));
  return element;
}

function autoplayButton(scope: Scope, { store, i18n: { t }, modals, autoplay }: Services): HTMLElement {
  const isRunning = (state: State) => state.autoplay !== null;
  const press = () => (store.select(isRunning) ? autoplay.stop("player") : modals.open("autoplay"));
  const element = roundButton("autoplay", "", press, { class: "round autoplay", "data-tour": "autoplay" });
  scope.add(
    store.bind(isRunning, (running) => {
      relabel(element, "autoplay", t(running ? "hud.stopAutoplay" : "hud.autoplay"));
      element.classList.toggle("on", running);
    }),
  );
  return element;
}
