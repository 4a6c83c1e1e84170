// A campaign on screen: it picks the screen for each phase, and sends what the player presses.
import "./styles/parts.css";
import "./styles/fight.css";
import "./styles/sides.css";
import "./styles/line.css";
import "./styles/words.css";
import "./styles/hand.css";
import "./styles/screens.css";
import { Timeline } from "../../core/animation/Timeline";
import type { Size } from "../../core/Layout";
import type { Action, Event, View } from "../../generated/equalizer";
import { button, h } from "../../ui/dom";
import { ArcadeView } from "../ArcadeView";
import type { Update, ViewContext } from "../contract";
import { paintEnemy } from "./art/enemies";
import { paintHero } from "./art/heroes";
import { Director } from "./Director";
import { FightScreen } from "./FightScreen";
import { cardsPage } from "./pages";
import { Stage } from "./Stage";
import { defeatScreen, heroesScreen, mapScreen, restartTerms, rewardScreen } from "./screens";
import { entry, opponent, say, type Types } from "./types";

const WIDE: Size = { width: 960, height: 500 };
const TALL = { width: 390, least: 730, most: 820 };
/** How much faster a turn is settled once the player has pressed something. */
const HURRY = 5;
const SCREENS = { heroes: heroesScreen, map: mapScreen, reward: rewardScreen, defeat: defeatScreen };

const isFighting = (view: View | undefined): view is View & { phase: "card" | "reply" } =>
  view?.phase === "card" || view?.phase === "reply";

export class DuelView extends ArcadeView<Types> {
  private readonly stage = new Stage(this.context, this.particles).attach(this.board);
  private readonly fight: FightScreen;
  private readonly director: Director;
  private current?: Update<Types>;
  private isSending = false;
  private isPerforming = false;
  private isHurried = false;
  private tune?: string;

  constructor(context: ViewContext<Types>) {
    super(context);
    this.overlay.classList.add("eq");
    this.fight = new FightScreen(context, {
      send: (...actions) => this.send(...actions),
      showCards: () => context.modals.open("equalizer.cards"),
      askToRestart: () => context.modals.open("equalizer.restart"),
    });
    this.director = new Director(context, this.fight, this.stage, {
      pause: async (seconds) => void (await this.animate(Timeline().wait(this.isHurried ? seconds / HURRY : seconds))),
      after: (seconds, callback) => void this.animate(Timeline().wait(seconds).call(callback)),
    });
    this.registerDialogs();
    this.onKey((event) => this.press(event));
    this.onPointer("down", () => {
      this.isHurried = true;
    });
  }

  protected measure({ width, height }: Size): Size {
    if (width >= height) return WIDE;
    const fitted = Math.round((TALL.width * height) / width);
    return { width: TALL.width, height: Math.min(Math.max(fitted, TALL.least), TALL.most) };
  }

  protected arrange(): void {
    this.overlay.classList.toggle("is-tall", this.isTall);
    if (this.isPerforming) this.setStage();
    else this.render();
  }

  show(update: Update<Types>): void | Promise<void> {
    const before = this.current?.view;
    if (!update.fresh && update.events.length === 0 && before) return;
    if (update.fresh || this.context.clock.instant || !isFighting(before)) return this.arrive(update);
    return this.perform(before, update);
  }

  private get isTall(): boolean {
    return this.design.height > this.design.width;
  }

  private async perform(before: View, update: Update<Types>): Promise<void> {
    [this.isPerforming, this.isHurried] = [true, false];
    this.offer();
    try {
      await this.director.perform(before, update.events);
    } finally {
      this.isPerforming = false;
      if (!this.destroyed) this.arrive(update);
    }
  }

  private arrive(update: Update<Types>): void {
    this.current = update;
    if (update.fresh) this.fight.clearLedger();
    for (const event of update.events) this.greet(event, update.view);
    this.render();
    const { view } = update;
    const isBoss = view.fight === this.context.sheet.fights.length - 1;
    const tune = isFighting(view) && view.lesson === null ? (isBoss ? "music_boss" : "music_battle") : "music_road";
    if (tune !== this.tune && !update.over) this.context.music(tune);
    this.tune = tune;
  }

  /** Marks the events that begin something. */
  private greet(event: Event, view: View): void {
    const { context } = this;
    if (event.type === "fightBegan" || event.type === "lessonBegan") this.fight.clearLedger();
    if (event.type === "fightBegan") context.play("begin");
    if (event.type === "heroChosen" || event.type === "took") context.play("take");
    if (event.type === "campaignEnded" && event.won) context.play("finale");
    if (event.type === "turnBegan") {
      this.fight.dateLedger();
      context.play("deal");
      context.announce(
        say(context, "told.turn", { goal: event.goal, hero: view.hero.number, enemy: view.enemy.number }),
      );
    }
  }

  private render(): void {
    if (!this.current) return;
    const { view, choices } = this.current;
    const hadFocus = this.overlay.contains(document.activeElement) || document.activeElement === document.body;
    const { phase } = view;
    if (phase === "card" || phase === "reply") {
      if (!this.fight.element.isConnected) this.overlay.replaceChildren(this.fight.element);
      this.fight.show(view);
    } else if (phase === "won" || phase === "lost") {
      this.overlay.replaceChildren();
    } else {
      const send = (action: Action) => this.send(action);
      this.overlay.replaceChildren(SCREENS[phase]({ context: this.context, view, choices, isTall: this.isTall, send }));
    }
    this.offer();
    this.setStage();
    // A control that has gone must not take the keyboard's place with it.
    if (hadFocus && !this.overlay.contains(document.activeElement) && !this.context.run.isReplay) {
      this.overlay.querySelector<HTMLElement>("h2, .eq-hand")?.focus({ preventScroll: true });
    }
  }

  private setStage(): void {
    const view = this.current?.view;
    if (!view) return;
    const { sheet } = this.context;
    const { scene } = entry(sheet.fights, view.fight);
    if (!isFighting(view)) {
      this.stage.hideCast();
      this.stage.setScene(scene, this.bleed, this.design.height * 0.62);
      return;
    }
    const feet = ({ offsetLeft, offsetTop, offsetWidth, offsetHeight }: HTMLElement) => ({
      x: offsetLeft + offsetWidth / 2,
      y: offsetTop + offsetHeight,
    });
    const [{ operation }, { look }] = [entry(sheet.heroes, view.heroIndex), opponent(sheet, view)];
    const { hero, enemy } = this.fight.sides;
    this.stage.place("hero", operation, () => paintHero(operation), feet(hero.spot));
    this.stage.place("enemy", look, () => paintEnemy(look), feet(enemy.spot));
    this.stage.setVeiled(view.veiled);
    this.stage.setScene(scene, this.bleed, feet(hero.spot).y - 36);
  }

  private offer(): void {
    const isBusy = this.isSending || this.isPerforming;
    this.overlay.setAttribute("aria-busy", String(isBusy));
    if (isFighting(this.current?.view)) this.fight.offer(isBusy ? [] : this.current.choices);
  }

  private async send(...actions: Action[]): Promise<void> {
    if (this.isSending || this.isPerforming) return;
    this.isSending = true;
    this.context.play("tap");
    this.offer();
    for (const action of actions) if (!(await this.context.run.act(action))) break;
    this.isSending = false;
    if (!this.destroyed) this.offer();
  }

  /** By the key's place, so that it works on any layout. */
  private press({ code, repeat }: KeyboardEvent): boolean {
    this.isHurried = true;
    const controls = [...this.overlay.querySelectorAll<HTMLElement>("button:not([hidden])")];
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[code];
    if (step) {
      const place = controls.indexOf(document.activeElement as HTMLElement);
      controls.at(place < 0 ? 0 : (place + step) % controls.length)?.focus();
      return true;
    }
    const key = /^(?:Key|Digit|Numpad)(\w)$/.exec(code)?.[1];
    const target = controls.find((control) => control.getAttribute("aria-keyshortcuts") === key);
    if (!repeat) target?.click();
    return target !== undefined;
  }

  private registerDialogs(): void {
    const { context } = this;
    context.modals.register("equalizer.cards", () => ({
      title: say(context, "cards"),
      body: this.current && cardsPage(context, this.current.view),
    }));
    context.modals.register("equalizer.restart", ({ close }) => {
      const restart = () => {
        close();
        this.whenActive(() => this.send({ type: "restart" }));
      };
      return {
        title: say(context, "restart.fight"),
        body: this.current && h("p", {}, restartTerms(context, this.current.view)),
        actions: button(say(context, "restart"), restart, { class: "button primary", "data-testid": "confirm" }),
      };
    });
  }

  /** A dialog pauses the run, and input counts only once the server has taken it up again. */
  private whenActive(callback: () => void): void {
    if (this.context.run.isActive) callback();
    else
      this.animate(
        Timeline()
          .wait(0.05)
          .call(() => this.whenActive(callback)),
      );
  }
}
