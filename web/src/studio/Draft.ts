import { call, type Edit, type Problem, type Reading } from "./api";
import { at, type Json, type Path } from "./json";

const MAX_UNDO = 500;

/** The text being edited, with its undo history. Changes go through the server one at a time, in order. */
export class Draft {
  /** Those of the full check, once it is done; until then, those that are quick to find. */
  problems: Problem[];
  /** The last reading whose rules were defined, so that a slip does not empty the page. */
  game: Reading["game"];
  /** The RTP profile and bet mode that the page shows; blank for the default ones. */
  profile = "";
  mode = "";
  /** Goes up when another of the game's files changes, which may change what the same text means. */
  generation = 0;
  private past: string[] = [];
  private future: string[] = [];
  private group: unknown;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly listeners: (() => void)[] = [];

  constructor(
    public reading: Reading,
    private readonly onError: (error: unknown) => void,
  ) {
    this.problems = reading.problems;
    this.game = reading.game;
  }

  static read(text: string, edits: Edit[] = []): Promise<Reading> {
    return call("POST", "draft", { text, edits });
  }

  get text(): string {
    return this.reading.text;
  }

  /** The text before the last edit. */
  get previous(): string | undefined {
    return this.past.at(-1);
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  get kind(): string {
    return String(at(this.reading.value, ["kind"]) ?? this.game?.kind ?? "slot");
  }

  at(path: Path): Json | undefined {
    return at(this.reading.value, path);
  }

  /** Where the chosen profile's `field` is written: in its overlay, or at the top. */
  home(field: string): Path {
    const own = ["profiles", this.profile, field];
    return this.profile && this.at(own) !== undefined ? own : [field];
  }

  /** Calls `listener` now, and after every change. */
  follow(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  changed(): void {
    for (const listener of this.listeners) listener();
  }

  /** `make` runs when its turn comes, so it sees every earlier edit. Edits of one `group` in a row undo together. */
  edit(make: () => Edit[], group?: unknown): Promise<void> {
    return this.inTurn(async () => {
      const edits = make();
      if (edits.length > 0) this.advance(await Draft.read(this.text, edits), group);
    });
  }

  /** The draft takes the text even if the server does not answer, so that a later save writes what is on the page. */
  replace(text: string, group?: unknown): Promise<void> {
    const unread = (error: unknown): Reading => {
      this.onError(error);
      return { text, value: null, game: null, problems: [] };
    };
    return this.inTurn(async () => this.advance(await Draft.read(text).catch(unread), group));
  }

  undo(): Promise<void> {
    return this.inTurn(() => this.travel(this.past, this.future));
  }

  redo(): Promise<void> {
    return this.inTurn(() => this.travel(this.future, this.past));
  }

  reread(): Promise<void> {
    return this.inTurn(async () => {
      const reading = await Draft.read(this.text);
      this.generation++;
      this.take(reading);
    });
  }

  /** Resolves once every edit so far has been made. */
  settled(): Promise<void> {
    return this.inTurn(async () => {});
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.queue.then(step).catch(this.onError);
    this.queue = done;
    return done;
  }

  private advance(reading: Reading, group: unknown): void {
    if (reading.text === this.text) return;
    if (group === undefined || group !== this.group) this.past = [...this.past.slice(-MAX_UNDO), this.text];
    this.future = [];
    this.group = group;
    this.take(reading);
  }

  private async travel(from: string[], to: string[]): Promise<void> {
    const text = from.at(-1);
    if (text === undefined) return;
    const reading = await Draft.read(text);
    from.pop();
    to.push(this.text);
    this.group = undefined;
    this.take(reading);
  }

  private take(reading: Reading): void {
    this.reading = reading;
    this.problems = reading.problems;
    this.game = reading.game ?? this.game;
    if (!this.game?.profiles.includes(this.profile)) this.profile = "";
    if (!this.game?.modes.includes(this.mode)) this.mode = "";
    this.changed();
  }
}
