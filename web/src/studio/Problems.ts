import { button, h, setChildren } from "../ui/dom";
import { job, type Problem } from "./api";
import type { Draft } from "./Draft";
import { type Path, pathKey } from "./json";
import { Latest } from "./Latest";

/** The full check can take seconds, so it waits for a pause in the typing. */
const FULL_CHECK_AFTER_MS = 700;

/** The element of `pane` that shows the value at `path`, or else the nearest that holds it. */
export function elementAt(pane: HTMLElement, path: Path): HTMLElement | undefined {
  for (let depth = path.length; depth > 0; depth--) {
    const found = pane.querySelector<HTMLElement>(`[data-path="${CSS.escape(pathKey(path.slice(0, depth)))}"]`);
    if (found) return found;
  }
  return undefined;
}

const wording = ({ message, fix }: Problem) => [h("b", {}, message), " ", h("span", {}, `Fix: ${fix}`)];

/** What `check` says of the draft: as a list, and at the cells that it concerns. */
export class Problems {
  readonly element = h("section", { class: "problems", "aria-label": "Problems" });
  readonly bubble = h("div", { class: "bubble", id: "problem-bubble", role: "tooltip", hidden: true });
  private marked = new Map<HTMLElement, Problem[]>();
  private listed: Problem[] | undefined;
  private readonly latest = new Latest();

  constructor(
    private readonly draft: Draft,
    private readonly goTo: (problem: Problem) => void,
  ) {
    for (const type of ["focusin", "focusout", "scroll"]) addEventListener(type, () => this.point(), true);
    addEventListener("pointerover", ({ target }) => this.point(target));
  }

  update(pane: HTMLElement): void {
    this.checkFully();
    const { problems } = this.draft;
    for (const element of this.marked.keys()) {
      for (const name of ["data-problem", "aria-invalid", "aria-describedby"]) element.removeAttribute(name);
    }
    this.marked = new Map();
    for (const problem of problems) {
      const element = elementAt(pane, problem.path);
      if (!element) continue;
      this.marked.set(element, [...(this.marked.get(element) ?? []), problem]);
      element.dataset.problem ??= problem.severity;
      element.setAttribute("aria-describedby", this.bubble.id);
      if (element instanceof HTMLInputElement && problem.severity === "error") element.ariaInvalid = "true";
    }
    this.point();
    if (problems === this.listed) return;
    this.listed = problems;
    const item = (problem: Problem) => {
      const label = [
        h("i", {}, `${problem.severity}${problem.line ? `, line ${problem.line}` : ""}`),
        wording(problem),
      ];
      return h(
        "li",
        {},
        button(label, () => this.goTo(problem), { class: `problem ${problem.severity}` }),
      );
    };
    setChildren(this.element, problems.length > 0 && h("ul", {}, problems.map(item)));
  }

  /** Shows the messages of the cell under the pointer, or else of the one with the focus. */
  private point(hovered?: EventTarget | null): void {
    const element = [hovered, document.activeElement].find((it) => it instanceof HTMLElement && this.marked.has(it));
    this.bubble.hidden = !element;
    if (!(element instanceof HTMLElement)) return;
    setChildren(
      this.bubble,
      this.marked.get(element)?.map((problem) => h("p", {}, wording(problem))),
    );
    const { left, bottom } = element.getBoundingClientRect();
    this.bubble.style.left = `${Math.max(8, Math.min(left, innerWidth - this.bubble.offsetWidth - 8))}px`;
    this.bubble.style.top = `${bottom + 6}px`;
  }

  private checkFully(): void {
    const { text, generation, reading } = this.draft;
    const signal = this.latest.begin([text, generation]);
    if (!signal) return;
    const check = async () => {
      const problems = await job<Problem[]>(text, { task: "check" }, { signal });
      if (signal.aborted) return;
      this.draft.problems = problems;
      this.draft.changed();
    };
    // If it fails, the quick problems stand, and the figures say what went wrong.
    if (reading.game) setTimeout(() => signal.aborted || check().catch(() => undefined), FULL_CHECK_AFTER_MS);
  }
}
