// One side of a fight: its name, health and conditions, and its number.
import type { Fighter, Side } from "../../generated/equalizer";
import { type Child, h, setChildren } from "../../ui/dom";
import type { Icon } from "./art/icons";
import { digits, icon } from "./pieces";
import { type Context, say } from "./types";

export class SidePanel {
  private readonly name = h("bdi", { class: "eq-name" });
  private readonly fill = h("i");
  private readonly figure = h("span", { dir: "ltr" });
  private readonly bar = h("div", { class: "eq-bar", role: "meter", "aria-valuemin": 0 }, this.fill, this.figure);
  private readonly badges = h("div", { class: "eq-badges" });
  readonly panel: HTMLElement;
  readonly number: HTMLElement;
  /** Where the canvas draws the fighter. */
  readonly spot: HTMLElement;
  private written = "";

  constructor(
    private readonly context: Context,
    private readonly side: Side,
  ) {
    this.panel = h("div", { class: `eq-plate eq-side eq-${side}` }, this.name, this.bar, this.badges);
    this.number = h("div", { class: `eq-number eq-${side}`, "data-testid": `${side}-number` });
    this.spot = h("div", { class: `eq-spot eq-${side}`, "aria-hidden": "true" });
    this.bar.setAttribute("aria-label", say(context, `health.${side}`));
  }

  show(name: string, fighter: Fighter, traits: readonly [Icon, string][]): void {
    const { health, fullHealth, hit, shield, burns } = fighter;
    this.name.textContent = name;
    this.figure.textContent = `${health} / ${fullHealth}`;
    this.fill.style.width = `${(100 * health) / fullHealth}%`;
    this.bar.setAttribute("aria-valuenow", String(health));
    this.bar.setAttribute("aria-valuemax", String(fullHealth));
    const badge = (name: Icon, label: string, amount?: number) =>
      h("span", { role: "img", "aria-label": label, title: label }, icon(name), amount !== undefined && String(amount));
    const condition = (name: Icon, amount: number) =>
      amount > 0 && badge(name, say(this.context, `badge.${name}`, { amount }), amount);
    const conditions = [condition("power", hit), condition("shield", shield), condition("burn", burns[0])];
    setChildren(
      this.badges,
      conditions,
      traits.map(([name, label]) => badge(name, label)),
    );
  }

  /** `value` is missing while it is hidden. */
  showNumber(value: number | undefined, goal: number, standing: { isCloser: boolean; isPreview?: boolean }): void {
    const distance = value === undefined ? undefined : Math.abs(value - goal);
    this.number.classList.toggle("is-closer", standing.isCloser);
    this.number.classList.toggle("is-preview", standing.isPreview ?? false);
    this.number.classList.toggle("is-exact", distance === 0);
    if (this.written === `${value} ${goal}`) return;
    this.written = `${value} ${goal}`;
    const caption = distance === undefined ? say(this.context, "hidden") : say(this.context, "away", { distance });
    setChildren(
      this.number,
      h("span", { class: "unseen" }, say(this.context, `number.${this.side}`)),
      digits(value ?? "?"),
      h("small", { dir: "auto" }, caption),
    );
  }

  /** Shows something over the fighter, and gives the function that takes it away. */
  float(look: string, content: Child): () => void {
    const element = this.spot.appendChild(h("span", { class: `eq-float ${look}` }, content));
    return () => element.remove();
  }
}
