import { h } from "../ui/dom";
import type { Draft } from "./Draft";
import type { Pane } from "./widgets";

/** Typing that pauses for this long begins a new step of undo. */
const PAUSE_MS = 1000;

/** The file's own text, for whatever the other tabs do not reach. */
export class SourcePane implements Pane {
  readonly title = "Source";
  private readonly text = h("textarea", {
    "aria-label": "The game file",
    spellcheck: "false",
    wrap: "off",
  });
  private readonly gutter = h("pre", { "aria-hidden": "true" });
  readonly element = h("div", { class: "source" }, this.gutter, this.text);
  private unsent = 0;

  constructor(private readonly draft: Draft) {
    let burst = { last: 0 };
    this.text.addEventListener("scroll", () => this.gutter.scrollTo(0, this.text.scrollTop));
    this.text.addEventListener("input", async () => {
      this.numberLines();
      if (performance.now() - burst.last > PAUSE_MS) burst = { last: 0 };
      burst.last = performance.now();
      this.unsent++;
      await draft.replace(this.text.value, burst);
      this.unsent--;
    });
  }

  update(): void {
    const { text } = this;
    if (this.unsent > 0 || text.value === this.draft.text) return;
    const caret = text.selectionStart;
    text.value = this.draft.text;
    text.setSelectionRange(caret, caret);
    this.numberLines();
  }

  private numberLines(): void {
    const numbers = this.text.value.split("\n").map((_, index) => index + 1);
    this.gutter.textContent = numbers.join("\n");
  }

  showLine(line: number): void {
    const lines = this.text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    this.text.focus();
    this.text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.text.scrollTo(0, (this.text.scrollHeight * (line - 4)) / lines.length);
  }
}
