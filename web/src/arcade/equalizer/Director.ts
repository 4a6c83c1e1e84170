// Acts out a fight's events one by one, and explains each as it lands.
import type { Event, Side, View } from "../../generated/equalizer";
import type { Child } from "../../ui/dom";
import type { ViewContext } from "../contract";
import type { Icon } from "./art/icons";
import { cardPicture, formula } from "./cards";
import { verdict } from "./coach";
import type { FightScreen } from "./FightScreen";
import { digits, icon, isolated, numeral } from "./pieces";
import type { Stage } from "./Stage";
import { entry, say, type Types } from "./types";

type Of<Type extends Event["type"]> = Extract<Event, { type: Type }>;

export interface Pacing {
  /** Waits on the view's clock. The player can cut it short. */
  pause(seconds: number): Promise<void>;
  /** Calls back on the view's clock, and holds nothing up. */
  after(seconds: number, callback: () => void): void;
}

export class Director {
  constructor(
    private readonly context: ViewContext<Types>,
    private readonly screen: FightScreen,
    private readonly stage: Stage,
    private readonly pacing: Pacing,
  ) {}

  /** Leads the screen on from `before`. What follows a turn's end is left to the view that comes with the events. */
  async perform(before: View, events: readonly Event[]): Promise<void> {
    const view = structuredClone(before);
    this.screen.clearLedger();
    for (const event of events) await this.act(view, event);
    const isLessonOver = view.lesson !== null && events.some(({ type }) => type === "turnEnded");
    if (isLessonOver && !this.context.run.isReplay) {
      const text = verdict(this.context, view);
      this.context.announce(text);
      await this.screen.hand.confirm(text);
    }
  }

  private async act(view: View, event: Event): Promise<void> {
    const { context, stage } = this;
    switch (event.type) {
      case "played":
        return this.played(view, event);
      case "playedHidden":
        view.enemy.played++;
        return this.beat(view, "stealth", "hidden", say(context, "told.hidden"), 0.5);
      case "rested":
        return this.beat(
          view,
          event.stalled ? "stall" : "tie",
          "rest",
          say(context, event.stalled ? "told.stalled" : "told.rested"),
          0.4,
        );
      case "affected":
        return this.affected(view, event);
      case "turnEnded":
        Object.assign(view, { veiled: false, round: 0 }).enemy.number = event.enemyNumber;
        stage.setVeiled(false);
        this.screen.clearLedger();
        this.screen.show(view);
        context.play("compare");
        context.announce(say(context, "told.distances", { hero: event.heroDistance, enemy: event.enemyDistance }));
        return this.pacing.pause(0.45);
      case "hit":
        stage.lunge(event.side === "hero" ? "enemy" : "hero");
        await this.pacing.pause(0.18);
        if (event.side === "hero") context.vibrate(60);
        return this.toll(view, "hit", event, { blocked: event.blocked });
      case "tied":
        return this.beat(view, "tie", "tie", say(context, "told.tie"), 0.7);
      case "chipped":
        return this.toll(view, "chip", event, { distance: event.distance, percent: context.sheet.duel.chipPercent });
      case "healed":
        return this.toll(view, "heal", event, { amount: event.amount });
      case "burned":
        return this.toll(view, "burn", event);
      case "endured":
        Object.assign(view, { endured: true }).enemy.health = event.health;
        stage.burst("enemy", "endure", 8);
        return this.beat(view, "endure", "endure", say(context, "told.endured", { health: event.health }), 1.1);
      case "fightWon":
        context.music(null);
        stage.fall("enemy");
        stage.hop("hero");
        return this.beat(view, "star", "victory", say(context, "told.won", { points: event.points }), 2);
      case "fightLost":
        context.music(null);
        stage.fall("hero");
        return this.beat(view, "eraser", "defeat", say(context, event.outOfTurns ? "told.late" : "told.lost"), 2);
    }
  }

  private beat(view: View, name: Icon, cue: string, text: string, seconds: number, amount?: string): Promise<void> {
    this.screen.show(view);
    this.screen.record(name, text, amount);
    this.context.play(cue);
    this.context.announce(amount ? `${text} ${amount}` : text);
    return this.pacing.pause(seconds);
  }

  private float(side: Side, look: string, content: Child): void {
    this.pacing.after(0.9, this.screen.sides[side].float(look, content));
  }

  private async played(view: View, { side, card: index, from, to, swerved }: Of<"played">): Promise<void> {
    const { context } = this;
    const card = entry(context.sheet.cards, index);
    const sum = isolated(`${numeral(from)} ${formula(card).replace(/\d/, " $&")} = ${numeral(to)}`);
    view[side].number = to;
    view[side].played++;
    if (side === "hero") {
      const place = view.hand.indexOf(index);
      for (const list of [view.hand, view.previews]) list.splice(place, 1);
    }
    this.screen.show(view);
    this.stage.hop(side);
    this.float(side, "eq-cast", cardPicture(context, card));
    context.play(card.operation, { index: view[side].played - 1 });
    if (to === view.goal) context.play("exact");
    const text = say(context, swerved ? "told.swerved" : `told.played.${side}`, { sum });
    this.screen.record(swerved ? "wild" : "draw", text);
    context.announce(text);
    // The hero's own move holds nothing up, so that a quick player is never kept waiting.
    if (side === "enemy") await this.pacing.pause(swerved ? 0.9 : 0.45);
  }

  private async affected(view: View, event: Of<"affected">): Promise<void> {
    Object.assign(view, { hero: event.hero, enemy: event.enemy });
    const other = event.side === "hero" ? "enemy" : "hero";
    for (const name of ["burn", "shield", "power"] as const) {
      if (!event[name]) continue;
      const side = name === "burn" ? other : event.side;
      this.stage.burst(side, name, 5);
      await this.beat(
        view,
        name,
        "effect",
        say(this.context, `told.gains.${name}`, { side, amount: event[name] }),
        0.3,
      );
    }
  }

  private toll(
    view: View,
    name: "hit" | "chip" | "heal" | "burn",
    { side, amount, health }: Of<"healed"> | Of<"hit"> | Of<"chipped"> | Of<"burned">,
    values: Record<string, number> = {},
  ): Promise<void> {
    const change = amount > 0 ? `${name === "heal" ? "+" : "−"}${amount}` : undefined;
    view[side].health = health;
    if (name !== "heal") this.stage.shake(side, name === "hit" ? 5 : 1.5);
    this.stage.burst(side, name, name === "hit" ? 10 : 5);
    if (change) this.float(side, `eq-${name}`, [icon(name), digits(change)]);
    const cue = name === "hit" && side === "hero" ? "hurt" : name;
    return this.beat(
      view,
      name,
      cue,
      say(this.context, `told.${name}.${side}`, values),
      name === "hit" ? 0.75 : 0.6,
      change,
    );
  }
}
