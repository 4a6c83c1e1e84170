import { button, type Child, h, setChildren } from "../ui/dom";
import { flags, job } from "./api";
import type { Draft } from "./Draft";
import type { Json } from "./json";
import { labelled, type Pane, Runner, setOptions } from "./widgets";

interface Finding {
  message: string;
  isFlaw: boolean;
  replay?: { transcript: Json };
}

/** What the page reads of `oddsmith lab --json`, with the address of the report that it wrote. */
interface Study {
  url: string;
  exploits: { findings: Finding[] } | null;
  audit: { findings: Finding[] } | null;
  intentions: { says: string; met: boolean; shown: string }[];
}

export class LabPane implements Pane {
  readonly title = "Lab";
  readonly element: HTMLElement;
  private readonly budget = h("select");
  private readonly runner = new Runner();
  private readonly outdated = h("p", { class: "callout", hidden: true }, "The game has changed since this run.");
  private readonly results = h("div");
  private studied: string | undefined;

  constructor(
    private readonly draft: Draft,
    private readonly watch: (transcript: Json) => void,
  ) {
    setOptions(this.budget, [
      ["30", "Usual, about 30 CPU-seconds"],
      ["4", "A first look"],
      ["300", "Thorough, about 5 CPU-minutes"],
    ]);
    const start = button("Run the lab", () => this.run(), { class: "button primary" });
    const about =
      "The lab hunts for cheap ways to win, audits the numbers, checks the intentions and draws the charts.";
    this.results.append(h("p", { class: "hint" }, about));
    const tools = h("div", { class: "toolbar" }, labelled("Effort", this.budget), start);
    this.element = h("div", {}, tools, this.runner.element, this.outdated, this.results);
  }

  update(): void {
    this.outdated.hidden = this.studied === undefined || this.studied === this.draft.text;
    // A replay belongs to the rules that it was played on.
    for (const watch of this.results.querySelectorAll("button")) watch.disabled = !this.outdated.hidden;
  }

  private async run(): Promise<void> {
    await this.draft.settled();
    const { text, profile, mode, game } = this.draft;
    const task = { task: "lab", flags: flags({ profile, mode, budget: this.budget.value }) };
    const study = await this.runner.run("Studying…", (options) => job<Study>(text, task, options));
    if (!study) return;
    this.studied = text;
    const findings = [study.exploits, study.audit].flatMap((part) => part?.findings ?? []);
    const flaw = ({ message, replay }: Finding) => {
      const transcript = replay?.transcript;
      return h("li", {}, message, transcript ? button("Watch", () => this.watch(transcript)) : null);
    };
    const intentions = study.intentions.map(({ says, met, shown }) =>
      h("li", { class: met ? "met" : "missed" }, h("span", {}, h("b", {}, met ? "Met: " : "Missed: "), says), shown),
    );
    const list = (title: string, items: HTMLElement[], none: string): Child => [
      h("h2", {}, title),
      items.length > 0 ? h("ul", { class: "findings", "aria-label": title }, items) : h("p", { class: "hint" }, none),
    ];
    setChildren(
      this.results,
      list("Flaws", findings.filter(({ isFlaw }) => isFlaw).map(flaw), "None was found with this effort."),
      list("Intentions", intentions, "The file states none."),
      h("h2", {}, "Report ", h("a", { class: "link", href: study.url, download: `${game?.id}-lab.html` }, "Download")),
      h("iframe", { class: "report", src: study.url, title: "The lab's report, with its charts" }),
    );
    this.update();
  }
}
