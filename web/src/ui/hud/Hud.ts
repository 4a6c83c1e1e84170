import "../styles/hud.css";
import type { Insets } from "../../core/insets";
import { Scope } from "../../systems/Scope";
import type { Services } from "../../systems/services";
import { selectLocale } from "../../systems/state/selectors";
import { h, setChildren } from "../dom";
import { announcer } from "./announcer";
import { betModes } from "./betModes";
import { choiceButtons } from "./choices";
import { meters } from "./meters";
import { playButtons } from "./playButtons";
import { statusLine } from "./status";
import { toolbar } from "./toolbar";

const LOW_WINDOW = 460;

/** The controls and meters over the canvas. */
export class Hud {
  private readonly element = h("div", { class: "hud" });
  private readonly top = h("div", { class: "hud-top" });
  private readonly bottom = h("div", { class: "hud-bottom" });
  /** Everything that is made again when the language changes. */
  private readonly content = new Scope();
  private reported = "";
  private themeWords?: string;

  constructor(
    scope: Scope,
    private readonly root: HTMLElement,
    private readonly services: Services,
  ) {
    const { bus, store, game } = services;
    const { classList } = this.element;
    // The bottom comes first, so that the first Tab reaches the stake and the spin button.
    setChildren(this.element, h("h1", { class: "unseen" }, game.title), this.bottom, this.top);
    this.element.append(announcer(scope, services));
    this.bottom.before(choiceButtons(scope, services));
    root.append(this.element);

    const resizes = new ResizeObserver(() => this.reportInsets());
    for (const bar of [this.top, this.bottom]) resizes.observe(bar, { box: "border-box" });
    scope.listen<MouseEvent>(this.element, "click", ({ target, detail }) => {
      const pressed = target instanceof Element ? target.closest<HTMLElement>("button, input") : null;
      // After a click Space must spin, and not press this button again. A key's press keeps the focus.
      if (detail > 0) pressed?.blur();
      if (pressed?.hasAttribute("data-clicks")) bus.emit({ type: "CUE", payload: { id: "click" } });
    });
    scope.add(
      () => this.element.remove(),
      () => this.content.dispose(),
      () => resizes.disconnect(),
      store.bind(selectLocale, () => this.render()),
      // The Win meter would give the banner's count away.
      bus.on("BIG_WIN", () => classList.add("counting")),
      bus.on("feature:exit", ({ payload }) => payload.id === "bigWinCelebration" && classList.remove("counting")),
      bus.on("ROUND_STATE", () => classList.remove("counting")),
      // Sharper pictures are a change of theme too, and must not cost the player their focus.
      bus.on("THEME_CHANGED", () => this.themeWords === JSON.stringify(services.skin.messages) || this.render()),
    );
    this.reportInsets();
    this.offerTutorial(scope);
  }

  private render(): void {
    const { content, services } = this;
    content.dispose();
    this.themeWords = JSON.stringify(services.skin.messages);
    setChildren(this.top, toolbar(content, services));
    setChildren(
      this.bottom,
      meters(content, services),
      playButtons(content, services),
      betModes(content, services),
      statusLine(content, services),
    );
  }

  private reportInsets(): void {
    const style = getComputedStyle(this.element);
    const safe = (side: string) => Number.parseFloat(style.getPropertyValue(`padding-${side}`)) || 0;
    // On a wide screen the toolbar sits in the corners, beside the logo.
    const isToolbarBeside = style.getPropertyValue("--toolbar-beside").trim() === "1";
    const insets: Insets = {
      top: isToolbarBeside ? safe("top") : Math.round(this.top.getBoundingClientRect().bottom),
      right: safe("right"),
      bottom: Math.round(innerHeight - this.bottom.getBoundingClientRect().top),
      left: safe("left"),
    };
    if (JSON.stringify(insets) === this.reported) return;
    this.reported = JSON.stringify(insets);
    this.root.style.setProperty("--hud-bottom", `${insets.bottom}px`);
    this.services.bus.emit({ type: "UI/HUD_INSETS", payload: insets });
  }

  private offerTutorial(scope: Scope): void {
    const { bus, store, toasts, modals, i18n } = this.services;
    const { settings, settlement } = store.getState();
    // A round that resumes has the player's eye, so the offer keeps for another visit.
    if (settings.tutorialOffered || settlement || new URLSearchParams(location.search).get("tutorial") === "0") return;
    store.dispatch({ type: "settings", change: { tutorialOffered: true } });
    const action = { label: i18n.t("tutorial.start"), run: () => modals.open("tutorial") };
    // On a phone on its side, only the button fits between the gauges.
    const text = innerHeight > LOW_WINDOW ? i18n.t("tutorial.offer") : "";
    scope.add(bus.on("SPIN_START", toasts.show(text, action)));
  }
}
