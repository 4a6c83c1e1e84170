// What the teacher says, and points at, in a lesson.
import type { Lesson, View } from "../../generated/equalizer";
import { cardById, formula } from "./cards";
import { isolated, numeral } from "./pieces";
import { type Context, entry, say } from "./types";

export interface Advice {
  text: string;
  /** A card's place in the sheet, or a button. */
  pointsAt?: number | "pass" | "endTurn";
}

function lessonOf({ sheet }: Context, view: View): Lesson | undefined {
  return view.lesson === null ? undefined : sheet.tutorial?.lessons[view.lesson];
}

function figures({ sheet }: Context, { goal, hero, enemy, intent }: View) {
  return {
    goal,
    number: isolated(numeral(hero.number)),
    distance: Math.abs(hero.number - goal),
    other: Math.abs(enemy.number - goal),
    next: intent.type === "play" ? intent.result : enemy.number,
    chip: sheet.duel.chipPercent,
    heal: sheet.duel.heal,
  };
}

export function advise(context: Context, view: View): Advice | undefined {
  const lesson = lessonOf(context, view);
  if (!lesson) return undefined;
  const solution = lesson.solution
    .flatMap((id) => cardById(context, id))
    .map((card) => context.sheet.cards.indexOf(card));
  const played = view.discardPile;
  const values = figures(context, view);
  const roundsUsed = view.round - (view.phase === "card" ? 1 : 0);
  if (roundsUsed !== played.length || played.some((card, place) => card !== solution[place])) {
    return { text: say(context, "coach.astray", values) };
  }
  const next = solution[played.length];
  if (next === undefined) return { text: say(context, `coach.${lesson.topic}.end`, values), pointsAt: "endTurn" };
  if (view.phase === "reply") return { text: say(context, "coach.reply", values), pointsAt: "pass" };
  const card = isolated(formula(entry(context.sheet.cards, next)));
  const key =
    played.length === 0
      ? `coach.${lesson.topic}.first`
      : `coach.next.${entry(context.sheet.cards, next).operation === "divide" ? "divide" : "other"}`;
  return { text: say(context, key, { ...values, card }), pointsAt: next };
}

/** The teacher's word on a lesson's last view. */
export function verdict(context: Context, view: View): string {
  const lesson = lessonOf(context, view);
  const values = figures(context, view);
  const isPassed = lesson?.aim === "exact" ? values.distance === 0 : values.distance < values.other;
  return say(context, isPassed ? `coach.${lesson?.topic}.done` : `coach.missed.${lesson?.aim}`, values);
}
