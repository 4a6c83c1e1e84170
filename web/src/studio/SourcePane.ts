import { h } from "../ui/dom";
import type { Draft } from "./Draft";
import type { Pane } from "./widgets";

/** Typing that pauses for this long begins a new step of undo. */
const PAUSE_MS = 1000;

/** The file's own text, for whatever the other tabs do not reach. */
export class SourcePane implements Pane {
  readonly title = "Source";
  readonly element = h("textarea", {
    class: "source",
    "aria-label": "The game file",
    spellcheck: "false",
    wrap: "off",
  });
  private unsent = 0;

  constructor(private readonly draft: Draft) {
    let burst = { last: 0 };
    this.element.addEventListener("input", async () => {
      if (performance.now() - burst.last > PAUSE_MS) burst = { last: 0 };
      burst.last = performance.now();
      this.unsent++;
      await draft.replace(this.element.value, burst);
      this.unsent--;
    });
  }

  update(): void {
    const { element } = this;
    if (this.unsent > 0 || element.value === this.draft.text) return;
    const caret = element.selectionStart;
    element.value = this.draft.text;
    element.setSelectionRange(caret, caret);
  }

  showLine(line: number): void {
    const lines = this.element.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    this.element.focus();
    this.element.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.element.scrollTo(0, (this.element.scrollHeight * (line - 4)) / lines.length);
  }
}
