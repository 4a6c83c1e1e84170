import type { ChestsView } from "../../generated/chests";
import { button, h } from "../../ui/dom";
import { setAttribute } from "./parts";
import { RebirthPage } from "./RebirthPage";
import { SkillTree } from "./SkillTree";
import type { Kit } from "./types";
import { UpgradeList } from "./UpgradeList";

type Name = "upgrades" | "skills" | "rebirth";

/** The shop, the skill tree and rebirth, one at a time. A dot marks a page on which something can be done. */
export class Panel {
  readonly element: HTMLElement;
  readonly upgrades: UpgradeList;
  readonly skills: SkillTree;
  private readonly pages;

  constructor(kit: Kit) {
    this.upgrades = new UpgradeList(kit);
    this.skills = new SkillTree(kit);
    const pages = { upgrades: this.upgrades, skills: this.skills, rebirth: new RebirthPage(kit) };
    this.pages = (Object.keys(pages) as Name[]).map((name) => {
      const dot = h("i", {}, h("span", { class: "unseen" }, kit.words.t("available")));
      const tab = button([kit.words.t(name), dot], () => this.open(name), { class: "", "data-tab": name });
      return { name, page: pages[name], tab, dot };
    });
    this.element = h(
      "section",
      { class: "chests-panel", "aria-label": kit.words.t("shop") },
      h(
        "div",
        { class: "pages" },
        this.pages.map(({ page }) => page.element),
      ),
    );
    this.element.prepend(
      h(
        "div",
        { class: "switches" },
        this.pages.map(({ tab }) => tab),
      ),
    );
    // A click leaves the focus where it is, so that Space stays with the big button.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.open("upgrades");
  }

  open(wanted: Name): void {
    this.element.dataset.page = wanted;
    for (const { name, page, tab } of this.pages) {
      page.element.hidden = name !== wanted;
      tab.setAttribute("aria-pressed", String(name === wanted));
    }
  }

  sync(view: ChestsView): void {
    for (const { page, dot } of this.pages) setAttribute(dot, "hidden", !page.sync(view));
  }
}
