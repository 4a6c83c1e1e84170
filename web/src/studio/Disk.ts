import { call, explain, type OnDisk } from "./api";
import { askAboutConflict } from "./conflict";
import type { Draft } from "./Draft";
import { notify } from "./notices";

const LOOK_EVERY_MS = 400;
/** The version of `Kept`. It is in the key, so a release never meets a shape that it does not know. */
const KEPT_FORMAT = 1;

interface Kept {
  text: string;
  base: OnDisk;
}

/** Keeps the draft and the file in step: saves, follows edits made outside, and never drops either side. */
export class Disk {
  private isBusy = false;
  private trouble = "";
  /** The revision whose conflict the user has put off. */
  private postponed = "";
  private readonly storageKey: string;

  constructor(
    private readonly draft: Draft,
    /** The file that the draft began from. */
    public base: OnDisk,
    place: string,
    /** The stamp of the game's other files, taken before the draft was first read. */
    private others: string,
  ) {
    this.storageKey = `oddsmith-studio:${KEPT_FORMAT}:${place}`;
  }

  get isDirty(): boolean {
    return this.draft.text !== this.base.text;
  }

  /** Brings back what was unsaved when the page last closed, and starts to follow the file. */
  async start(): Promise<void> {
    const kept = this.kept();
    if (kept && kept.text !== this.base.text) {
      await this.draft.replace(kept.text);
      this.base = kept.base;
      notify("Your unsaved edits are back. Undo returns to the file.");
    }
    this.draft.follow(() => this.keep());
    setInterval(() => void this.alone(() => this.look()), LOOK_EVERY_MS);
  }

  async save(): Promise<void> {
    await this.draft.settled();
    while (this.isBusy) await new Promise((resume) => setTimeout(resume, 10));
    await this.alone(() => this.write(), true);
  }

  private async write(): Promise<void> {
    const request = { text: this.draft.text, revision: this.base.revision };
    const { isSaved, file } = await call<{ isSaved: boolean; file: OnDisk }>("PUT", "file", request);
    if (isSaved) this.rebase(file);
    else await this.reconcile(file);
  }

  private async look(): Promise<void> {
    const { revision, others } = await call<{ revision: string; others: string }>("GET", "stamp");
    if (this.trouble) notify("The studio is following the file again.");
    if (this.trouble || others !== this.others) await this.draft.reread();
    this.trouble = "";
    this.others = others;
    if (revision === this.base.revision || revision === this.postponed) return;
    await this.reconcile(await call<OnDisk>("GET", "file"));
  }

  private async reconcile(file: OnDisk): Promise<void> {
    await this.draft.settled();
    if (file.text === this.draft.text || file.text === this.base.text) return this.rebase(file);
    if (!this.isDirty) {
      await this.take(file);
      return notify("The file changed outside, and the page has followed it.");
    }
    const mine = this.draft.text;
    const answer = await askAboutConflict(this.base.text, mine, file.text);
    if (answer.choice === "later") {
      this.postponed = file.revision;
    } else if (answer.choice === "merge") {
      await this.draft.replace(answer.text);
      this.rebase(file);
      notify("The page has both sets of changes. Save to write them.");
    } else {
      const isMine = answer.choice === "mine";
      const copy = await call<string>("POST", "copies", { text: isMine ? file.text : mine });
      if (isMine) {
        this.rebase(file);
        await this.write();
      } else await this.take(file);
      notify(`${isMine ? "The file's version" : "Your version"} is kept as ${copy}.`, "lasting");
    }
  }

  private async take(file: OnDisk): Promise<void> {
    await this.draft.replace(file.text);
    this.rebase(file);
  }

  private rebase(file: OnDisk): void {
    this.base = file;
    this.draft.changed();
  }

  private async alone(step: () => Promise<void>, isAskedFor = false): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      await step();
    } catch (error) {
      if (isAskedFor || explain(error) !== this.trouble) notify(explain(error), "error");
      if (!isAskedFor) this.trouble = explain(error);
    } finally {
      this.isBusy = false;
    }
  }

  // Storage may be full or barred. The page then still warns before it closes.
  private keep(): void {
    try {
      const kept: Kept = { text: this.draft.text, base: this.base };
      if (this.isDirty) sessionStorage.setItem(this.storageKey, JSON.stringify(kept));
      else sessionStorage.removeItem(this.storageKey);
    } catch {}
  }

  private kept(): Kept | null {
    try {
      return JSON.parse(sessionStorage.getItem(this.storageKey) ?? "null");
    } catch {
      return null;
    }
  }
}
