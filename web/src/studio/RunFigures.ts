import { h, setChildren } from "../ui/dom";
import type { Interval } from "./analysis";
import { explain, flags, job } from "./api";
import type { Disk } from "./Disk";
import type { Draft } from "./Draft";
import { bars, margin } from "./figureViews";
import { percent, plain, words } from "./format";
import { Latest } from "./Latest";
import { labelled, setOptions, table } from "./widgets";

/** What the page reads of `oddsmith simulate --json`. */
interface Simulation {
  rounds: number;
  distributions: {
    name: string;
    mean: { value: number; interval: Interval };
    bins: { from: number; to: number; share: number }[];
  }[];
}

const FIRST_RUNS = 4;
/** Fewer runs than this give intervals too wide to judge an edit by. */
const FEWEST_RUNS = 20;
const MOST_RUNS = 100_000;
/** The runs grow fivefold until one go takes this long. */
const ENOUGH_MS = 1500;

/** How a bot fares in a game without a stake as it is edited, beside the saved file on the same seeds. */
export class RunFigures {
  readonly element: HTMLElement;
  readonly brief = h("span", { class: "brief", "aria-hidden": "true" });
  private readonly bot = h("select", { onchange: () => this.draft.changed() });
  private readonly body = h("div", { class: "figure-list" });
  private readonly state = h("p", { class: "hint", role: "status", "data-testid": "method" });
  private readonly latest = new Latest();

  constructor(
    private readonly draft: Draft,
    private readonly disk: Disk,
  ) {
    this.element = h("div", {}, labelled("Bot", this.bot), this.body, this.state);
  }

  update(): void {
    const { text, profile, generation, game, reading } = this.draft;
    const bots = game?.bots.toSorted((a, b) => Number(b === "human") - Number(a === "human")) ?? [];
    setOptions(
      this.bot,
      bots.map((bot) => [bot, bot]),
    );
    const signal = this.latest.begin([text, this.disk.base.text, profile, generation, this.bot.value]);
    if (!signal) return;
    this.body.classList.add("stale");
    if (!reading.game) this.state.textContent = "The figures follow again once the errors are mended.";
    else {
      this.work(signal).catch((error) => {
        if (!signal.aborted) this.state.textContent = explain(error);
      });
    }
  }

  private async work(signal: AbortSignal): Promise<void> {
    const { text, profile } = this.draft;
    const saved = this.disk.isDirty ? this.disk.base.text : undefined;
    for (let rounds = FIRST_RUNS, isLast = false; !isLast; rounds *= 5) {
      const began = performance.now();
      const task = { task: "simulate", flags: flags({ profile, bot: this.bot.value, rounds, seed: "1" }) };
      const [now, before] = await Promise.all([
        job<Simulation>(text, task, { signal }),
        saved === undefined ? undefined : job<Simulation>(saved, task, { signal }).catch(() => undefined),
      ]);
      if (signal.aborted) return;
      isLast = rounds * 5 > MOST_RUNS || (rounds >= FEWEST_RUNS && performance.now() - began > ENOUGH_MS);
      this.show(now, before);
      this.state.textContent = `Means simulated over ${plain(rounds)} runs, with 95 % intervals${isLast ? "." : ", and narrowing."}`;
    }
  }

  private show({ distributions }: Simulation, before: Simulation | undefined): void {
    const [objective, ...metrics] = distributions;
    if (!objective) return;
    const earlier = (name: string) => before?.distributions.find((other) => other.name === name)?.mean.value;
    const [mean, was] = [objective.mean, earlier(objective.name)];
    this.brief.textContent = `Score ${plain(mean.value)}`;
    const rows = metrics.map(({ name, mean }) => [
      words(name),
      [plain(mean.value), margin(mean.interval, plain)],
      ...(before ? [plain(earlier(name) ?? 0)] : []),
    ]);
    const tallest = Math.max(...objective.bins.map(({ share }) => share));
    const bins = objective.bins
      .filter(({ share }) => share > 0)
      .map(({ from, to, share }) => [
        from === to ? plain(from) : `${plain(from)} to ${plain(to)}`,
        bars(share / tallest, undefined),
        percent(share, 1),
      ]);
    this.body.classList.remove("stale");
    setChildren(
      this.body,
      h(
        "div",
        { class: "headline" },
        h("span", {}, "Mean score ", h("b", { class: "method simulated" }, "simulated")),
        h("strong", { "data-testid": "score" }, plain(mean.value), margin(mean.interval, plain)),
        was !== undefined && h("span", {}, `${plain(was)} in the saved file`),
      ),
      rows.length > 0 && table("Metrics", ["Mean of", "Now", ...(before ? ["Saved"] : [])], rows),
      table("Scores", ["Score", "Runs", "Share"], bins),
    );
  }
}
