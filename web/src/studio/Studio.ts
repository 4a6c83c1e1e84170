import { button, h, setChildren } from "../ui/dom";
import { flags, job, type Problem } from "./api";
import type { Disk } from "./Disk";
import type { Draft } from "./Draft";
import type { Json } from "./json";
import { LabPane } from "./LabPane";
import { noticeArea } from "./notices";
import { PaytablePane } from "./PaytablePane";
import { PlayPane } from "./PlayPane";
import { elementAt, Problems } from "./Problems";
import { RunFigures } from "./RunFigures";
import { SettingsPane } from "./SettingsPane";
import { SlotFigures } from "./SlotFigures";
import { SourcePane } from "./SourcePane";
import { StripsPane } from "./StripsPane";
import { Tabs } from "./Tabs";
import { TunePane } from "./TunePane";
import { labelled, Runner, setOptions } from "./widgets";

/** The page: a bar, the tabs that edit the draft, and its figures beside them. */
export class Studio {
  private readonly title = h("h1");
  private readonly state = h("span", { class: "state", "data-testid": "state" });
  private readonly undo = button("Undo", () => this.draft.undo(), { title: "Ctrl+Z" });
  private readonly redo = button("Redo", () => this.draft.redo(), { title: "Ctrl+Shift+Z" });
  private readonly save = button("Save", () => this.disk.save(), { class: "button primary", title: "Ctrl+S" });
  private readonly variants = (["profile", "mode"] as const).map((key) => {
    const select = h("select");
    select.addEventListener("change", () => {
      this.draft[key] = select.value;
      this.draft.changed();
    });
    return { key, select, field: labelled(key === "mode" ? "Bet mode" : "Profile", select) };
  });
  private readonly source: SourcePane;
  private readonly tabs: Tabs;
  private readonly problems: Problems;
  private readonly figures: SlotFigures | RunFigures;

  constructor(
    root: HTMLElement,
    private readonly draft: Draft,
    private readonly disk: Disk,
    private readonly fileName: string,
  ) {
    const isSlot = draft.kind === "slot";
    const play = new PlayPane(draft);
    const watch = (transcript: Json) => {
      void play.watch(transcript);
      this.tabs.select(play);
    };
    this.source = new SourcePane(draft);
    const lab = new LabPane(draft, watch);
    const panes = isSlot
      ? [
          new StripsPane(draft),
          new PaytablePane(draft),
          new SettingsPane(draft, "Settings"),
          this.source,
          new TunePane(draft),
          lab,
        ]
      : [new SettingsPane(draft, "Numbers"), this.source, lab];
    this.tabs = new Tabs([...panes, play], () => this.update());
    this.problems = new Problems(draft, (problem) => this.goTo(problem));
    this.figures = isSlot ? new SlotFigures(draft, disk) : new RunFigures(draft, disk);

    const heading = h("div", { class: "heading" }, this.title, this.state, this.figures.brief);
    const variants = h("div", { class: "row" }, ...this.variants.map(({ field }) => field));
    setChildren(
      root,
      h("header", {}, heading, h("div", { class: "row" }, this.undo, this.redo, this.save)),
      h("main", {}, this.tabs.element, this.problems.element, this.problems.bubble),
      h("aside", { "aria-label": "Figures", tabindex: 0 }, variants, this.figures.element, isSlot && this.parSheet()),
      noticeArea,
    );
    addEventListener("keydown", (event) => this.onKey(event));
    addEventListener("beforeunload", (event) => disk.isDirty && event.preventDefault());
    draft.follow(() => this.update());
  }

  private update(): void {
    const { draft, disk } = this;
    const title = draft.game?.title ?? this.fileName;
    this.title.textContent = title;
    document.title = `${disk.isDirty ? "• " : ""}${title} – Oddsmith studio`;
    this.state.textContent = `${this.fileName}, ${disk.isDirty ? "not saved" : "saved"}`;
    this.state.classList.toggle("dirty", disk.isDirty);
    this.undo.disabled = draft.previous === undefined;
    this.redo.disabled = !draft.canRedo;
    for (const { key, select, field } of this.variants) {
      const names = draft.game?.[`${key}s`] ?? [];
      setOptions(select, [["", "default"], ...names.map((name) => [name, name] as const)]);
      select.value = draft[key];
      field.hidden = names.length === 0;
    }
    // First, so that the server is at work while the grid is drawn.
    this.figures.update();
    this.tabs.selected.update();
    this.problems.update(this.tabs.selected.element);
  }

  private goTo({ path, line }: Problem): void {
    const isShown = this.tabs.panes.some((pane) => {
      if (pane instanceof StripsPane && path.includes("reels")) pane.reveal(path);
      else if (!(pane instanceof PaytablePane || pane instanceof SettingsPane)) return false;
      pane.update();
      const element = elementAt(pane.element, path);
      if (!element) return false;
      this.tabs.select(pane);
      element.scrollIntoView({ block: "center" });
      (element instanceof HTMLInputElement ? element : element.parentElement?.querySelector("input"))?.focus();
      return true;
    });
    if (isShown) return;
    this.tabs.select(this.source);
    this.source.showLine(line ?? 1);
  }

  private onKey(event: KeyboardEvent): void {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    // A form's own fields, such as the tuner's, keep the browser's undo.
    const isInForm = event.target instanceof HTMLInputElement && event.target.form !== null;
    if (key === "s") void this.disk.save();
    else if (isInForm || (key !== "z" && key !== "y")) return;
    else void (key === "y" || event.shiftKey ? this.draft.redo() : this.draft.undo());
    event.preventDefault();
  }

  private parSheet(): HTMLElement {
    const runner = new Runner();
    const download = (format: string) => async () => {
      const { text, profile, game } = this.draft;
      const task = { task: "par", format, flags: flags({ profile }) };
      const sheet = await runner.run("Writing the PAR sheet…", (options) => job<{ url: string }>(text, task, options));
      const name = [game?.id, profile, "par"].filter(Boolean).join("-");
      if (sheet) h("a", { href: sheet.url, download: `${name}.${format}` }).click();
    };
    const buttons = [button("PAR workbook", download("xlsx")), button("PAR page", download("html"))];
    return h("section", { "aria-label": "Downloads" }, h("div", { class: "row" }, buttons), runner.element);
  }
}
