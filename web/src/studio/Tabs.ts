import { button, h } from "../ui/dom";
import type { Pane } from "./widgets";

export class Tabs {
  readonly element: HTMLElement;
  private readonly parts: { pane: Pane; tab: HTMLElement; panel: HTMLElement }[];
  private index: number;

  constructor(
    readonly panes: Pane[],
    private readonly onSelect: () => void,
  ) {
    this.parts = panes.map((pane, index) => ({
      pane,
      tab: button(pane.title, () => this.select(pane), {
        role: "tab",
        class: "tab",
        id: `tab-${index}`,
        "aria-controls": `panel-${index}`,
      }),
      panel: h(
        "div",
        { role: "tabpanel", id: `panel-${index}`, "aria-labelledby": `tab-${index}`, tabindex: 0 },
        pane.element,
      ),
    }));
    const onKey = (event: Event) => {
      const step = event instanceof KeyboardEvent && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const next = step && this.parts.at((this.index + step) % panes.length);
      if (!next) return;
      this.select(next.pane);
      next.tab.focus();
    };
    const list = h("div", { role: "tablist", onkeydown: onKey }, ...this.parts.map(({ tab }) => tab));
    this.element = h("div", { class: "tabs" }, list, ...this.parts.map(({ panel }) => panel));
    this.index = Math.max(
      0,
      panes.findIndex(({ title }) => `#${title.toLowerCase()}` === location.hash),
    );
    this.mark();
  }

  get selected(): Pane {
    return this.panes[this.index] as Pane;
  }

  select(pane: Pane): void {
    this.index = this.panes.indexOf(pane);
    history.replaceState(null, "", `#${pane.title.toLowerCase()}`);
    this.mark();
    this.onSelect();
  }

  private mark(): void {
    for (const [index, { tab, panel }] of this.parts.entries()) {
      tab.ariaSelected = String(index === this.index);
      tab.tabIndex = index === this.index ? 0 : -1;
      panel.hidden = index !== this.index;
    }
  }
}
