import { h, setChildren } from "../ui/dom";
import { improve, isComplete, type Progress, type Subject } from "./analysis";
import { explain } from "./api";
import type { Disk } from "./Disk";
import type { Draft } from "./Draft";
import { distribution, headline, mainFigures, split } from "./figureViews";
import { plain } from "./format";
import { Latest } from "./Latest";
import { labelled, setOptions } from "./widgets";

const MAX_REMEMBERED = 100;

/** A slot's figures as it is edited, beside those of the saved file or of the step before. */
export class SlotFigures {
  readonly element: HTMLElement;
  /** The RTP alone, for a screen too narrow to show the figures beside the grid. */
  readonly brief = h("span", { class: "brief", "aria-hidden": "true" });
  private readonly compared = h("select", { onchange: () => this.draft.changed() });
  private readonly body = h("div", { class: "figure-list" });
  private readonly state = h("p", { class: "hint", role: "status", "data-testid": "method" });
  private readonly known = new Map<string, Progress>();
  private readonly latest = new Latest();

  constructor(
    private readonly draft: Draft,
    private readonly disk: Disk,
  ) {
    setOptions(this.compared, [
      ["saved", "the saved file"],
      ["previous", "before the last edit"],
    ]);
    this.element = h("div", {}, this.body, this.state, labelled("Compare with", this.compared));
  }

  update(): void {
    const { text, profile, mode, generation, reading, previous } = this.draft;
    const baseline = this.compared.value === "saved" ? this.disk.base.text : previous;
    const now = { text, profile, mode };
    const before = baseline === undefined || baseline === text ? undefined : { ...now, text: baseline };
    const signal = this.latest.begin([now, before, generation]);
    if (!signal) return;
    this.body.classList.add("stale");
    if (reading.game) void this.work(now, before, signal);
    else {
      this.state.textContent = "These are the last figures. They follow again once the errors are mended.";
      // That line is far down the page.
      this.body.querySelector(".headline > span:last-child")?.replaceChildren("Out of date: the file has errors");
    }
  }

  private progressOf(subject: Subject): Progress {
    const key = JSON.stringify([subject, this.draft.generation]);
    const progress = this.known.get(key) ?? { efforts: 0 };
    this.known.delete(key);
    this.known.set(key, progress);
    for (const old of [...this.known.keys()].slice(0, -MAX_REMEMBERED)) this.known.delete(old);
    return progress;
  }

  private async work(subject: Subject, baseline: Subject | undefined, signal: AbortSignal): Promise<void> {
    const [now, before] = [this.progressOf(subject), baseline && this.progressOf(baseline)];
    const quick = !subject.profile && !subject.mode && this.draft.reading.game?.quickFigures;
    if (quick && now.efforts === 0) Object.assign(now, { analysis: quick, efforts: 1 });
    let canCompare = true;
    try {
      for (;;) {
        this.show(now, before);
        const isBehind =
          canCompare && before && !isComplete(before) && (isComplete(now) || before.efforts < now.efforts - 1);
        // The file before the edit may have had errors, or no such profile.
        if (isBehind && baseline)
          canCompare = await improve(before, baseline, signal).then(
            () => true,
            () => false,
          );
        else if (isComplete(now)) return;
        else await improve(now, subject, signal);
        if (signal.aborted) return;
      }
    } catch (error) {
      if (!signal.aborted) this.state.textContent = explain(error);
    }
  }

  private show(progress: Progress, earlier: Progress | undefined): void {
    const [now, before] = [progress.analysis, earlier?.analysis];
    if (!now) return;
    const lead = headline(now, before);
    this.brief.textContent = `RTP ${lead.querySelector("strong")?.textContent}`;
    this.body.classList.remove("stale");
    const bands = distribution(now, before) ?? this.body.querySelector("table[aria-label='Win distribution']");
    // The last distribution holds its place for the moment until the new one comes.
    if (bands instanceof Element) bands.classList.toggle("stale", !now.distribution);
    const [byFeature, bySymbol] = [
      split("Feature", now.byFeature, before?.byFeature),
      split("Symbol", now.bySymbol, before?.bySymbol),
    ];
    setChildren(this.body, lead, mainFigures(now, before), byFeature, bands, bySymbol);
    const isDone = isComplete(progress);
    const simulated = `Figures with ± are simulated over ${plain(now.rounds ?? 0)} rounds, with 95 % intervals${isDone ? "." : ", and are narrowing."}`;
    this.state.textContent = now.method === "simulated" ? simulated : isDone ? "Every figure is exact." : "Working…";
  }
}
