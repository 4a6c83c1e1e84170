import { button, h } from "../ui/dom";
import { job, type Task } from "./api";
import { parseNumber } from "./clipboard";
import type { Draft } from "./Draft";
import { plain, words } from "./format";
import { GameFrame } from "./GameFrame";
import { at, type Json, listOf } from "./json";
import { Stepper } from "./Stepper";
import { labelled, type Pane, Runner, setOptions, symbolsOf } from "./widgets";

interface Round {
  events: Json[];
  seed?: string;
  /** Where a search goes on from. */
  number?: number;
  transcript?: Json;
  isOnDraft?: boolean;
}

/** The event that shows a feature at work, where no event names the feature itself. */
const EVENT_OF: Record<string, string> = {
  freeGames: "freeGamesStarted",
  holdAndSpin: "holdStarted",
  cascades: "cascade",
  tower: "rowsUnlocked",
  growingMultiplier: "multiplierChanged",
};
const EVENTLESS = ["bigWinCelebration", "expandingReels"];
const MAX_RECORD_BYTES = 16 << 20;

export class PlayPane implements Pane {
  readonly title = "Play";
  readonly element: HTMLElement;
  private readonly frame: GameFrame;
  private readonly stepper = new Stepper();
  private readonly runner = new Runner();
  private readonly wanted = h("select", { onchange: () => this.update() });
  private readonly times = h("input", { value: 500, size: 6, inputmode: "decimal" });
  private readonly timesField = labelled("Times the cost", this.times);
  private readonly seed = h("input", { size: 10, placeholder: "hex", spellcheck: "false" });
  private search = { query: "", after: 0 };

  constructor(private readonly draft: Draft) {
    this.frame = new GameFrame(draft);
    const form = (action: () => void, label: string, ...fields: HTMLElement[]) => {
      const submit = (event: Event) => {
        event.preventDefault();
        action();
      };
      return h("form", { class: "row", onsubmit: submit }, fields, h("button", { class: "button" }, label));
    };
    const file = h("input", { type: "file", accept: ".json,application/json", hidden: true });
    file.addEventListener("change", async () => {
      const [chosen] = file.files ?? [];
      if (chosen) await this.replay(chosen);
      file.value = "";
    });
    const slotTools = draft.kind === "slot" && [
      form(() => this.find(), "Find and force", labelled("A round with", this.wanted), this.timesField),
      form(() => this.force({ task: "round", seed: this.seed.value }), "Force seed", labelled("Seed", this.seed)),
    ];
    const tools = h(
      "div",
      { class: "toolbar" },
      slotTools,
      button(`Open a recorded ${draft.kind === "slot" ? "round" : "run"}…`, () => file.click()),
      file,
    );
    this.element = h(
      "div",
      { "data-kind": draft.kind },
      tools,
      this.runner.element,
      this.frame.element,
      this.stepper.element,
    );
  }

  update(): void {
    const entries = listOf(this.draft.at(this.draft.home("features")));
    const features = entries.map((entry) => String(at(entry, ["id"]) ?? entry)).filter((id) => !EVENTLESS.includes(id));
    const hasCap = this.draft.at(this.draft.home("maxWin")) !== undefined;
    setOptions(this.wanted, [
      ...features.map((id) => [`event:${EVENT_OF[id] ?? id}`, words(id).toLowerCase()] as const),
      ["over", "a win over…"],
      ...(hasCap ? [["cap", "the cap"] as const] : []),
    ]);
    this.timesField.hidden = this.wanted.value !== "over";
    this.frame.follow();
  }

  /** Plays an arcade run again, in the game's own view. */
  watch(transcript: Json): Promise<void> {
    return this.frame.open({ hash: `#replay=${encodeURIComponent(JSON.stringify(transcript))}` });
  }

  private async find(): Promise<void> {
    const [choice, times] = [this.wanted.value, parseNumber(this.times.value.replace(/\s*[x×]$/i, ""))];
    if (choice === "over" && typeof times === "string") return this.runner.fail(times);
    const wanted =
      choice === "over" ? { over: times } : choice === "cap" ? choice : { event: choice.slice("event:".length) };
    // Asking for the same again gives the next such round.
    const query = JSON.stringify(wanted);
    const round = await this.force({
      task: "find",
      wanted,
      after: query === this.search.query ? this.search.after : 0,
    });
    if (round) this.search = { query, after: round.number ?? 0 };
  }

  private async force(task: Task): Promise<Round | undefined> {
    await this.draft.settled();
    const { text, profile, mode } = this.draft;
    const setup = { profile: profile || null, mode: mode || null };
    const round = await this.runner.run("Searching…", (options) => job<Round>(text, { ...task, setup }, options));
    if (!round?.seed) return undefined;
    this.seed.value = round.seed;
    const credits = Number(at(round.events.at(-1), ["credits"]));
    this.stepper.show(`Seed ${round.seed}: ${plain(credits)} credits`, round.events, symbolsOf(this.draft));
    await this.frame.open({ seed: round.seed });
    return round;
  }

  private async replay(file: File): Promise<void> {
    if (file.size > MAX_RECORD_BYTES)
      return this.runner.fail(`${file.name} is over 16 MB, so it is no recorded round.`);
    const task = { task: "replay", record: await file.text() };
    const round = await this.runner.run("Replaying…", (options) => job<Round>(this.draft.text, task, options));
    if (!round) return;
    const title = round.isOnDraft ? file.name : `${file.name}, on the version of the game that it was played on`;
    this.stepper.show(title, round.events, symbolsOf(this.draft));
    this.stepper.element.scrollIntoView({ block: "nearest" });
    if (!round.isOnDraft || !round.transcript) return;
    if (this.draft.kind === "slot") await this.frame.open({ seed: String(at(round.transcript, ["opening", "seed"])) });
    else await this.watch(round.transcript);
  }
}
