// Everything that is read or pressed during a fight.
import type { Action, View } from "../../generated/equalizer";
import { type Child, h, setChildren, setEnabled } from "../../ui/dom";
import { paintEnemy } from "./art/enemies";
import type { Icon } from "./art/icons";
import { effects, formula } from "./cards";
import { type Advice, advise } from "./coach";
import { HandRow } from "./HandRow";
import { NumberLine } from "./NumberLine";
import { control, digits, icon, numeral, picture, traits } from "./pieces";
import { SidePanel } from "./SidePanel";
import { type Context, entry, opponent, say } from "./types";

export interface FightControls {
  /** Sends actions in order, for as long as they are accepted. */
  send(...actions: Action[]): void;
  showCards(): void;
  askToRestart(): void;
}

export class FightScreen {
  readonly element: HTMLElement;
  readonly sides: { hero: SidePanel; enemy: SidePanel };
  readonly hand: HandRow;
  private readonly goal = h("div", { class: "eq-plate eq-goal" });
  private readonly intent = h("div", { class: "eq-intent", "data-testid": "intent" });
  private readonly line = new NumberLine();
  private readonly ledger = h("ul", { class: "eq-ledger", "data-testid": "ledger" });
  private readonly prompt = h("p", { class: "eq-prompt", "data-testid": "prompt" });
  private readonly piles = h("small", { class: "eq-piles", dir: "auto" });
  private readonly tools = h("div", { class: "eq-tools" });
  private readonly buttons: Record<"pass" | "endTurn" | "cards" | "restart" | "skip", HTMLElement>;
  private view?: View;
  private warnedAt?: View;

  constructor(
    private readonly context: Context,
    private readonly controls: FightControls,
  ) {
    const [hero, enemy] = [new SidePanel(context, "hero"), new SidePanel(context, "enemy")];
    this.sides = { hero, enemy };
    const label = (key: string) => h("span", { dir: "auto" }, say(context, key));
    const move = (type: "pass" | "skip", key?: string) =>
      control(type, label(type), () => controls.send({ type }), key);
    this.buttons = {
      pass: move("pass", "R"),
      endTurn: control("endTurn", label("endTurn"), () => this.endTurn(), "E"),
      skip: move("skip"),
      cards: control("cards", [icon("draw"), label("cards")], controls.showCards, "D"),
      restart: control("restart", [icon("eraser"), label("restart")], controls.askToRestart),
    };
    const { pass, endTurn, cards, restart, skip } = this.buttons;
    this.tools.append(this.piles, cards, restart, skip);
    this.hand = new HandRow(context, {
      play: (card) => this.play(card),
      look: (place) => this.preview(place),
      targets: [hero.number, hero.spot],
    });
    this.element = h(
      "div",
      { class: "eq-fight", dir: "ltr" },
      [hero.panel, enemy.panel, this.goal, hero.spot, hero.number, enemy.spot, enemy.number, this.intent],
      this.line.element,
      h("div", { class: "eq-says", dir: context.i18n.dir }, this.ledger, this.prompt),
      [this.hand.element, h("div", { class: "eq-moves" }, pass, endTurn), this.tools],
    );
  }

  /** Shows a view, which may be one that events have only half led to. */
  show(view: View): void {
    const { sheet } = this.context;
    const foe = opponent(sheet, view);
    this.view = view;
    this.sides.hero.show(
      view.lesson === null ? entry(sheet.heroes, view.heroIndex).name : this.say("you"),
      view.hero,
      [],
    );
    const kept = traits(this.context, { ...foe, endure: view.endured ? 0 : foe.endure });
    this.sides.enemy.show(foe.name, view.enemy, kept);
    this.showGoal(view);
    this.piles.hidden = view.lesson !== null;
    this.piles.textContent = this.say("piles", { draw: view.drawPile.length, discard: view.discardPile.length });
    setChildren(this.intent, this.describeIntent(view, Boolean(foe.wildPercent)));
    // No round is under way while a turn is settled.
    this.intent.hidden = view.round === 0;
    this.preview(undefined);
    this.hand.show(view);
  }

  /** Opens the controls that `choices` allow, or with none closes them all. */
  offer(choices: readonly Action[]): void {
    const { view, buttons } = this;
    if (!view) return;
    const allows = (type: Action["type"]) => choices.some((choice) => choice.type === type);
    const advice = choices.length > 0 ? advise(this.context, view) : undefined;
    for (const type of ["pass", "endTurn", "restart", "skip"] as const) {
      setEnabled(buttons[type], allows(type));
      buttons[type].classList.toggle("is-advised", advice?.pointsAt === type);
    }
    buttons.skip.hidden = view.lesson === null;
    buttons.restart.hidden = buttons.cards.hidden = view.lesson !== null;
    buttons.endTurn.classList.toggle("is-primary", this.lead(view) > 0 && view.hero.played > 0);
    const mayPlay = allows("play") || (allows("pass") && view.round < view.rounds);
    this.hand.offer(view, { mayPlay, isWaiting: choices.length > 0, advice });
    if (choices.length > 0) this.showPrompt(view, advice);
  }

  /** Adds a line to the account of what has just happened. */
  record(name: Icon, text: string, amount?: string): void {
    const sum = amount && h("b", { dir: "ltr" }, amount);
    this.ledger.append(h("li", { class: `eq-${name}` }, icon(name), h("span", {}, text), sum));
    this.prompt.hidden = true;
  }

  /** Keeps the account on show in the next turn, for those who read slowly. */
  dateLedger(): void {
    if (this.ledger.hasChildNodes()) this.ledger.prepend(h("li", { class: "eq-earlier" }, this.say("earlier")));
  }

  clearLedger(): void {
    this.ledger.replaceChildren();
  }

  /** A card pressed after the hero's move is for the next round, so the enemy replies first. */
  private play(card: number): void {
    const reply: Action[] = this.view?.phase === "reply" ? [{ type: "pass" }] : [];
    this.controls.send(...reply, { type: "play", card });
  }

  /** A hero who starts far away is one slip from losing, so that slip is asked about first. */
  private endTurn(): void {
    const { view } = this;
    if (!view) return;
    const chip = Math.floor((Math.abs(view.hero.number - view.goal) * this.context.sheet.duel.chipPercent) / 100);
    if (chip < view.hero.health || view.round === view.rounds || this.warnedAt === view) {
      this.controls.send({ type: "endTurn" });
      return;
    }
    this.warnedAt = view;
    this.clearLedger();
    this.record("chip", this.say("fatal"), `−${chip}`);
    this.context.announce(this.say("fatal"));
    this.context.play("rest");
  }

  private say(key: string, values?: Record<string, string | number>): string {
    return say(this.context, key, values);
  }

  private isEnemyHidden(view: View): boolean {
    return view.veiled && view.enemy.played > 0;
  }

  /** How much closer the hero is, as far as can be seen. */
  private lead(view: View, number = view.hero.number): number {
    return this.isEnemyHidden(view) ? 0 : Math.abs(view.enemy.number - view.goal) - Math.abs(number - view.goal);
  }

  private showPrompt(view: View, advice: Advice | undefined): void {
    if (advice) this.clearLedger();
    const lead = this.lead(view);
    const standing = this.isEnemyHidden(view) ? "hidden" : lead > 0 ? "closer" : lead < 0 ? "farther" : "level";
    const step = view.phase === "card" ? "card" : view.round < view.rounds ? "reply" : "last";
    const text = advice?.text ?? `${this.say(`prompt.${standing}`)} ${this.say(`prompt.${step}`, { goal: view.goal })}`;
    setChildren(this.prompt, advice && picture(paintEnemy("owl")), h("span", {}, text));
    this.prompt.classList.toggle("eq-coach", advice !== undefined);
    this.prompt.hidden = this.ledger.childElementCount > 2;
    if (advice) this.context.announce(text);
  }

  private showGoal({ goal, turn, round, rounds, lesson }: View): void {
    const { sheet } = this.context;
    const count =
      lesson === null
        ? this.say("turn", { turn, turns: sheet.duel.turns })
        : this.say("lesson", { lesson: lesson + 1, lessons: sheet.tutorial?.lessons.length ?? 0 });
    const pips = Array.from({ length: rounds }, (_, place) => h("i", { class: place < round && "is-lit" }));
    const label = this.say("round", { round, rounds });
    setChildren(
      this.goal,
      h("strong", {}, this.say("goal")),
      digits(goal),
      h("span", { class: "eq-rounds", role: "img", "aria-label": label, title: label }, pips),
      h("small", { dir: "auto" }, count),
    );
  }

  private describeIntent({ intent, stalls }: View, isWild: boolean): Child {
    const word = (name: Icon, key: string): Child => [icon(name), h("small", { dir: "auto" }, this.say(key))];
    if (stalls > 0) return word("stall", "intent.stalled");
    if (intent.type === "hidden") return word("stealth", "intent.hidden");
    if (intent.type === "rest") return isWild ? word("wild", "intent.mayRest") : word("tie", "intent.rest");
    const card = entry(this.context.sheet.cards, intent.card);
    const extras = effects(this.context, card).map(({ name, long }) =>
      h("span", { role: "img", "aria-label": long, title: long }, icon(name)),
    );
    const heading = h("small", { dir: "auto" }, this.say(isWild ? "intent.may" : "intent.will"), extras);
    return [heading, digits(`${formula(card)} = ${numeral(intent.result)}`)];
  }

  private preview(place: number | undefined): void {
    const { view } = this;
    if (!view) return;
    const result = place === undefined ? undefined : view.previews[place];
    const [isHidden, lead] = [this.isEnemyHidden(view), this.lead(view, result)];
    this.sides.hero.showNumber(result ?? view.hero.number, view.goal, {
      isCloser: lead > 0,
      isPreview: result !== undefined,
    });
    this.sides.enemy.showNumber(isHidden ? undefined : view.enemy.number, view.goal, { isCloser: lead < 0 });
    this.line.show(view, isHidden, result);
  }
}
