import type { ChestsView, Skill } from "../../generated/chests";
import { button, h, setChildren, setText, svg } from "../../ui/dom";
import { art } from "./art";
import { setAttribute } from "./parts";
import { layOutTree } from "./treeLayout";
import type { Kit } from "./types";
import { describeStep, isAffordable, PriceTag, purchase } from "./wares";

/** The skills as a tree. A tap picks one, and the card under the tree tells of it and learns it. */
export class SkillTree {
  readonly element: HTMLElement;
  private readonly nodes;
  private readonly name = h("b");
  private readonly about = h("p");
  private readonly step = h("p", { class: "step" });
  private readonly learn: HTMLButtonElement;
  private chosen: Skill = "fortune";
  private price: PriceTag | undefined;
  private view: ChestsView | undefined;

  constructor(private readonly kit: Kit) {
    const { skills } = kit.context.sheet;
    const { places, columns, rows } = layOutTree(skills);
    this.nodes = [...places].map(([skill, { column, row }]) => {
      const { requires, currency } = skills[skill];
      const level = h("span", { class: "level" });
      const content = [h("span", { class: "picture" }, art(skill), level), h("b", {}, kit.words.t(`skill.${skill}`))];
      const element = button(content, () => this.choose(skill), {
        class: "chests-skill",
        "data-skill": skill,
        "data-currency": currency,
      });
      Object.assign(element.style, {
        left: `${(column / columns) * 100}%`,
        top: `${(row / rows) * 100}%`,
        width: `${100 / columns}%`,
      });
      const parent = requires && places.get(requires);
      const branch =
        parent && svg("path", { d: `M${parent.column + 0.5} ${parent.row + 0.3}L${column + 0.5} ${row + 0.3}` });
      return { skill, element, level, branch };
    });
    const lines = { viewBox: `0 0 ${columns} ${rows}`, preserveAspectRatio: "none", "aria-hidden": "true" };
    const tree = h(
      "div",
      { class: "tree", style: `--rows: ${rows}; --columns: ${columns}` },
      svg(
        "svg",
        lines,
        this.nodes.map(({ branch }) => branch),
      ),
      this.nodes.map(({ element }) => element),
    );
    this.learn = button("", () => purchase(kit, this.learn, { type: "learn", skill: this.chosen }), {
      class: "chests-action",
      "data-testid": "learn",
    });
    const card = h("div", { class: "detail" }, h("div", {}, this.name, this.about, this.step), this.learn);
    this.element = h("div", { class: "chests-skills" }, tree, card);
    this.choose(this.nodes[0]?.skill ?? "fortune");
  }

  nodeOf(skill: Skill): HTMLElement {
    return this.nodes.find((node) => node.skill === skill)?.element ?? this.element;
  }

  /** Gives whether anything can be learned. */
  sync(view: ChestsView): boolean {
    this.view = view;
    const { words, context } = this.kit;
    const { world, shop } = view;
    let isAnyReady = false;
    for (const { skill, element, level, branch } of this.nodes) {
      const { requires, currency } = context.sheet.skills[skill];
      const missing = requires !== null && world.skills[requires] === 0 && requires;
      const isReady = !missing && isAffordable(shop.skills[skill], world[currency]);
      isAnyReady ||= isReady;
      setText(level, context.i18n.number(world.skills[skill]));
      setAttribute(element, "data-state", missing ? "locked" : isReady ? "ready" : "open");
      setAttribute(element, "aria-pressed", String(skill === this.chosen));
      if (branch) setAttribute(branch, "data-open", !missing);
      if (skill !== this.chosen) continue;
      const step = describeStep(this.kit, shop.skills[skill], (value) => words.skillValue(skill, value));
      setText(this.step, missing ? words.t("needs", { skill: words.t(`skill.${missing}`) }) : step);
      setAttribute(this.learn, "aria-disabled", String(!isReady));
      this.price?.set(shop.skills[skill]);
    }
    return isAnyReady;
  }

  private choose(skill: Skill): void {
    const { words, context } = this.kit;
    this.chosen = skill;
    this.price = new PriceTag(this.kit, context.sheet.skills[skill].currency);
    setText(this.name, words.t(`skill.${skill}`));
    setText(this.about, words.t(`skill.${skill}.about`));
    setChildren(this.learn, words.t("learn"), this.price.element);
    if (this.view) this.sync(this.view);
  }
}
