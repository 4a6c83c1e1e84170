import { button, h } from "../ui/dom";
import { Draft } from "./Draft";
import { type Difference, differences, isSame, type Json } from "./json";

const MAX_LISTED = 8;

export type Answer = { choice: "mine" | "theirs" | "later" } | { choice: "merge"; text: string };

function brief(value: Json | undefined): string {
  if (value === undefined) return "nothing";
  const text = Array.isArray(value) ? `a list of ${value.length}` : JSON.stringify(value);
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}

function side(title: string, changes: Difference[], isJson: boolean): HTMLElement {
  const item = ({ path, from, to }: Difference) =>
    h("li", {}, h("code", {}, path.join(".")), ` ${brief(from)} → ${brief(to)}`);
  const more = changes.length > MAX_LISTED && h("li", {}, `and ${changes.length - MAX_LISTED} more`);
  const list = changes.length > 0 ? h("ul", {}, changes.slice(0, MAX_LISTED).map(item), more) : undefined;
  const none = isJson ? "Comments or layout only." : "The text is not valid JSON.";
  return h("section", {}, h("h3", {}, title), (isJson && list) || h("p", {}, none));
}

function clash(a: Difference, b: Difference): boolean {
  const overlaps = a.path.slice(0, b.path.length).every((step, index) => step === b.path[index]);
  return overlaps && !(a.path.length === b.path.length && isSame(a.to, b.to));
}

/** Shows what each side did to the text that both began from, and asks what to keep. */
export async function askAboutConflict(baseText: string, myText: string, theirText: string): Promise<Answer> {
  const [base, mine, theirs] = await Promise.all([Draft.read(baseText), Draft.read(myText), Draft.read(theirText)]);
  const myChanges = differences(base.value, mine.value);
  const theirChanges = differences(base.value, theirs.value);
  const edits = myChanges.map(({ path, to }) => ({ path, value: to ?? null }));
  const isApart =
    [base, mine, theirs].every(({ value }) => value !== null) &&
    !myChanges.some((my) => theirChanges.some((their) => clash(my, their)));
  // A merge carries values over, so it is offered only if the page changed nothing else, such as a comment.
  const replayed = isApart && (await Draft.read(baseText, edits).catch(() => undefined));
  const merged = replayed && replayed.text === myText && (await Draft.read(theirText, edits).catch(() => undefined));

  return new Promise((resolve) => {
    let answer: Answer = { choice: "later" };
    const choice = (label: string, chosen: Answer, style = "button") =>
      button(
        label,
        () => {
          answer = chosen;
          dialog.close();
        },
        { class: style },
      );
    const dialog = h(
      "dialog",
      { "aria-labelledby": "conflict-title" },
      h("h2", { id: "conflict-title", tabindex: -1, autofocus: true }, "The file changed while you were editing"),
      h("p", {}, "Nothing is lost: a version that you do not choose is kept as a copy beside the file."),
      h(
        "div",
        { class: "sides" },
        side("On this page", myChanges, mine.value !== null),
        side("In the file", theirChanges, theirs.value !== null),
      ),
      h(
        "div",
        { class: "row" },
        merged && choice("Merge both", { choice: "merge", text: merged.text }, "button primary"),
        choice("Keep mine", { choice: "mine" }),
        choice("Take the file's", { choice: "theirs" }),
        choice("Decide later", { choice: "later" }),
      ),
    );
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(answer);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}
