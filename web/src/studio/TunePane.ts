import { button, type Child, h, setChildren } from "../ui/dom";
import { type Edit, flags, job } from "./api";
import type { Draft } from "./Draft";
import { decimal, odds, percent } from "./format";
import { at, differences, type JsonObject } from "./json";
import { notify } from "./notices";
import { resolvedPays } from "./PaytablePane";
import { labelled, type Pane, Runner, symbolsOf, table } from "./widgets";

const FIGURES = [
  ["rtp", "RTP", (rtp: number) => percent(rtp, 4)],
  ["hitRate", "Hit rate", percent],
  ["stdDev", "Volatility (SD)", (deviation: number) => decimal(deviation, 3)],
  ["featureRate", "Feature", odds],
  ["featureShare", "Feature's share of RTP", percent],
] as const;

type Figures = Partial<Record<(typeof FIGURES)[number][0], number>>;
type Change<T> = { from: T; to: T };

/** `oddsmith tune --json`, with the file that it wrote. */
interface Tuning extends Figures {
  method: string;
  targets: Figures;
  before: Figures;
  loosened: string | null;
  changes: {
    reels: {
      set: string;
      reel: number;
      stops: (Change<string> & { stop: number })[];
      counts: (Change<number> & { symbol: string })[];
    }[];
    pays: (Change<number> & { prize: string })[];
  };
  tuned: JsonObject;
}

const TARGETS = [
  ["rtp", "RTP, %"],
  ["hit-rate", "Hit rate, %"],
  ["std-dev", "Volatility (SD)"],
  ["feature-every", "A feature every … rounds"],
  ["feature-share", "Feature's share of RTP, %"],
] as const;

const RANGES = [
  ["count", "Copies on a reel", "WILD=1-3"],
  ["stack", "Stacks", "WILD=3"],
  ["spacing", "Least spacing", "SCATTER=5"],
] as const;

const tick = (label: string, name: string, value = "") =>
  labelled(label, h("input", { type: "checkbox", name, value }));

export class TunePane implements Pane {
  readonly title = "Tune";
  readonly element: HTMLElement;
  private readonly form: HTMLFormElement;
  private readonly locks = h("div");
  private readonly preview = h("section", { class: "preview", "aria-label": "The tuner's proposal" });
  private readonly runner = new Runner();
  private lockable = "";
  /** The text, profile and bet mode that the preview was made from. */
  private previewed = "";

  constructor(private readonly draft: Draft) {
    const targets = TARGETS.map(([name, label]) => {
      const own = name === "rtp" ? { value: 96, required: true } : { placeholder: "any" };
      return labelled(label, h("input", { name, type: "number", step: "any", min: 0, ...own }));
    });
    const ranges = RANGES.map(([name, label, example]) => labelled(label, h("input", { name, placeholder: example })));
    const submit = (event: Event) => {
      event.preventDefault();
      void this.tune();
    };
    this.form = h(
      "form",
      { onsubmit: submit },
      h("fieldset", {}, h("legend", {}, "Targets"), h("div", { class: "row" }, targets)),
      h(
        "fieldset",
        {},
        h("legend", {}, "Constraints"),
        h("div", { class: "row" }, tick("Pays may change", "pays"), tick("Only rearrange the strips", "keep-counts")),
        this.locks,
        h("div", { class: "row" }, ranges, labelled("Seed", h("input", { name: "seed", value: "1", size: 6 }))),
      ),
      h("button", { class: "button primary" }, "Tune"),
    );
    this.element = h("div", {}, this.form, this.runner.element, this.preview);
  }

  update(): void {
    if (this.previewed !== this.subject() && this.preview.hasChildNodes()) {
      setChildren(
        this.preview,
        h("p", { class: "callout" }, "The game has changed since that proposal. Tune it again."),
      );
    }
    const [reels, symbols] = [Math.min(Number(this.draft.at(["grid", "reels"])) || 0, 20), symbolsOf(this.draft)];
    if (this.lockable === JSON.stringify([reels, symbols])) return;
    this.lockable = JSON.stringify([reels, symbols]);
    const numbers = Array.from({ length: reels }, (_, reel) => String(reel + 1));
    const group = (label: string, name: string, values: string[]) =>
      h(
        "div",
        { class: "row", role: "group", "aria-label": label },
        h("b", {}, label),
        values.map((it) => tick(it, name, it)),
      );
    setChildren(this.locks, group("Lock reels", "lock-reel", numbers), group("Lock symbols", "lock-symbol", symbols));
  }

  private subject(): string {
    return JSON.stringify([this.draft.text, this.draft.profile, this.draft.mode, this.draft.generation]);
  }

  private async tune(): Promise<void> {
    await this.draft.settled();
    const data = new FormData(this.form);
    const all = (name: string) => data.getAll(name).map(String);
    const given = {
      ...flags({ profile: this.draft.profile, mode: this.draft.mode, seed: all("seed")[0] }),
      ...Object.fromEntries(TARGETS.map(([name]) => [name, all(name).filter(Boolean)])),
      ...Object.fromEntries(RANGES.map(([name]) => [name, all(name).flatMap((list) => list.match(/[^\s,;]+/g) ?? [])])),
      ...Object.fromEntries(["pays", "keep-counts", "lock-reel", "lock-symbol"].map((name) => [name, all(name)])),
    };
    const subject = this.subject();
    this.preview.replaceChildren();
    const tuning = await this.runner.run("Tuning…", (options) =>
      job<Tuning>(this.draft.text, { task: "tune", flags: given }, options),
    );
    if (!tuning) return;
    this.previewed = subject;
    this.show(tuning);
    this.update();
    this.preview.scrollIntoView({ block: "nearest" });
  }

  /** Only what the tuner changed, so that a table which the file names stays named unless it must be copied in. */
  private edits({ tuned, changes }: Tuning): Edit[] {
    const { draft } = this;
    const changed = differences(draft.game?.resolved, tuned).flatMap(({ path, to }): Edit[] => {
      if (path[0] === "intentions") return [];
      const depth = path.indexOf("strips") + 1;
      const set = path.slice(0, depth - 1);
      if (depth === 0 || Array.isArray(draft.at([...set, "strips"]))) return [{ path, value: to ?? null }];
      const copied = (field: string) => ({ path: [...set, field], value: at(tuned, [...set, field]) ?? null });
      return ["strips", "weights", "counts"].map(copied);
    });
    return changes.pays.length > 0 ? [...resolvedPays(draft, tuned), ...changed] : changed;
  }

  private show(tuning: Tuning): void {
    const { targets, before, changes, method, loosened } = tuning;
    const figures = FIGURES.filter(([key]) => tuning[key]).map(([key, label, show]) => [
      label,
      ...[targets, before, tuning].map((figures) => (figures[key] === undefined ? "" : show(figures[key]))),
    ]);
    const chips = (texts: string[]): Child => texts.map((text) => h("span", { class: "chip" }, text));
    const reels = changes.reels.map(({ set, reel, stops, counts }) => [
      `${set}, reel ${reel + 1}`,
      chips(stops.map(({ stop, from, to }) => `${stop}: ${from} → ${to}`)),
      chips(counts.map(({ symbol, from, to }) => `${symbol} ${from} → ${to}`)),
    ]);
    const replaced = this.edits(tuning).map(({ path }) => this.draft.at(path));
    const tables = [
      ...new Set(replaced.filter((old) => typeof old === "string" && /\.(csv|json|tsv|xlsx)\b/i.test(old))),
    ];
    const detached = `Apply copies the tuned tables into the game file, which then no longer follows ${tables.join(", ")}.`;
    const apply = async () => {
      this.preview.replaceChildren();
      await this.draft.edit(() => this.edits(tuning));
      notify("The tuned game is on the page. Save to write it, or undo.");
    };
    setChildren(
      this.preview,
      h("h2", {}, `Proposal (${method})`),
      table("Figures", ["Figure", "Target", "Now", "Tuned"], figures),
      h(
        "div",
        { class: "row" },
        button("Apply", apply, { class: "button primary" }),
        button("Discard", () => this.preview.replaceChildren()),
      ),
      tables.length > 0 && h("p", { class: "callout" }, detached),
      loosened && h("p", { class: "callout" }, loosened),
      reels.length > 0 && table("Changed stops", ["Reel", "Stops", "Counts"], reels),
      changes.pays.length > 0 &&
        h("p", {}, chips(changes.pays.map(({ prize, from, to }) => `${prize} pays ${from} → ${to}`))),
    );
  }
}
