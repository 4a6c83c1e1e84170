import { button, h, setChildren } from "../../ui/dom";
import type { ViewContext } from "../contract";
import { stoneIcon } from "./paint";
import { type Context, type Types, tierName, tierOf } from "./types";

/** Every tier with its picture, its name and what making it pays. The lowest is never made, so it pays nothing. */
export function ladder(context: Context): HTMLOListElement {
  const { sheet, t, highContrast } = context;
  const rungs = sheet.tiers.map(({ stone }, tier) =>
    h(
      "li",
      {},
      h(
        "span",
        { class: "pebbles-socket" },
        stoneIcon(stone, 28 + Math.round((16 * tier) / (sheet.tiers.length - 1)), highContrast),
      ),
      h("span", { class: "pebbles-name" }, tierName(context, tier)),
      tier > 0 && h("bdi", { class: "pebbles-points", dir: "ltr" }, `+${context.i18n.number(sheet.ladder[tier] ?? 0)}`),
    ),
  );
  return h("ol", { class: "pebbles-ladder", "aria-label": t("pebbles.ladder") }, rungs);
}

/** The words and numbers round the jar, and controls for those who cannot point. */
export class Panels {
  readonly root: HTMLElement;
  readonly slider: HTMLInputElement;
  private readonly score = h("strong", { class: "pebbles-score" });
  private readonly best = h("span", { class: "pebbles-best", hidden: true });
  private readonly next = h("span", { class: "pebbles-socket" });
  private readonly nextName = h("span", { class: "pebbles-name" });
  private readonly ladder: HTMLOListElement;
  private readonly hint: HTMLElement;
  private readonly warning = h("p", { class: "pebbles-warning", hidden: true });
  private readonly banner = h("p", { class: "pebbles-banner", hidden: true });

  constructor(
    private readonly context: ViewContext<Types>,
    controls: { aim(x: number): void; release(): void } | undefined,
  ) {
    const { t, sheet } = context;
    const card = (name: string, title: string, ...content: HTMLElement[]) =>
      h("p", { class: `pebbles-card pebbles-${name}` }, h("span", { class: "pebbles-title" }, title), content);
    this.ladder = ladder(context);
    this.hint = h(
      "p",
      { class: "pebbles-hint", hidden: true },
      t(matchMedia("(hover: none)").matches ? "pebbles.hint.touch" : "pebbles.hint.mouse"),
    );
    this.slider = h("input", {
      ...{ type: "range", dir: "ltr", min: 0, max: sheet.jar.width, "aria-label": t("pebbles.aim") },
      oninput: () => controls?.aim(this.slider.valueAsNumber),
      onkeydown: (event) => event instanceof KeyboardEvent && ["Enter", " "].includes(event.key) && controls?.release(),
    });
    this.root = h(
      "div",
      { class: "pebbles", "data-still": context.reducedMotion },
      card("total", t("game.score"), this.score, this.best),
      card("next", t("pebbles.next"), this.next, this.nextName),
      controls && h("div", { class: "pebbles-controls" }, this.slider, button(t("pebbles.drop"), controls.release)),
      this.ladder,
      h("div", { class: "pebbles-notices" }, this.banner, this.warning, this.hint),
    );
  }

  showScore(score: number, pulse: boolean): void {
    const { t, i18n, best = 0 } = this.context;
    this.score.textContent = i18n.number(score);
    this.best.hidden = best === 0;
    this.best.textContent = score > best ? t("arcade.newBest") : `${t("arcade.best")} ${i18n.number(best)}`;
    if (pulse) this.pop(this.score, 1.18);
  }

  showNext(tier: number | undefined): void {
    const { sheet, highContrast } = this.context;
    setChildren(
      this.next,
      tier !== undefined && stoneIcon(tierOf(sheet, tier).stone, Math.min(76, 52 + tier * 6), highContrast),
    );
    this.nextName.textContent = tier === undefined ? "" : tierName(this.context, tier);
  }

  /** Lights the ladder up to `tier`. */
  showBest(tier: number): void {
    for (const [index, rung] of [...this.ladder.children].entries()) {
      rung.toggleAttribute("data-reached", index <= tier);
      rung.setAttribute("aria-current", String(index === tier));
    }
  }

  showMade(tier: number): void {
    const socket = this.ladder.children[tier]?.firstElementChild;
    if (socket) this.pop(socket, 1.3);
  }

  showHint(shown: boolean): void {
    this.hint.hidden = !shown;
  }

  showWarning(text: string | undefined): void {
    this.write(this.warning, text);
  }

  showBanner(text: string | undefined): void {
    this.write(this.banner, text);
  }

  private write(notice: HTMLElement, text = ""): void {
    if (notice.textContent === text) return;
    notice.textContent = text;
    notice.hidden = text === "";
  }

  private pop(element: Element, scale: number): void {
    if (!this.context.reducedMotion) element.animate({ scale: [scale, 1] }, { duration: 260, easing: "ease-out" });
  }
}
