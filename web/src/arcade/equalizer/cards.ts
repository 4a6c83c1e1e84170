// A card's picture and words, all from its data.
import type { Card, Operation } from "../../generated/equalizer";
import { type Child, h } from "../../ui/dom";
import { paintEmblem } from "./art/heroes";
import { digits, icon, picture } from "./pieces";
import { type Context, say } from "./types";

export const SIGNS: Record<Operation, string> = { add: "+", subtract: "−", multiply: "×", divide: "÷" };
const EFFECTS = ["burn", "shield", "power", "draw", "again", "stall", "overtime"] as const;

export const formula = (card: Card) => `${SIGNS[card.operation]}${card.value}`;

/** The card's effects, each in a word or two and in a sentence. */
export function effects(context: Context, card: Card) {
  return EFFECTS.filter((name) => card[name]).map((name) => {
    const values = { amount: Number(card[name]), turns: context.sheet.duel.burnTurns };
    return { name, short: say(context, `effect.${name}`, values), long: say(context, `effect.${name}.long`, values) };
  });
}

export function describe(context: Context, card: Card): string {
  const does = say(context, `card.${card.operation}`, { value: card.value });
  return [card.name && `${card.name}:`, does, ...effects(context, card).map(({ long }) => long)].join(" ").trim();
}

export const cardClass = (card: Card) => `eq-card eq-${card.operation}`;

export function cardFace(context: Context, card: Card): Child {
  const special = effects(context, card);
  return [
    h("span", { class: "eq-formula" }, digits(formula(card))),
    h(
      "span",
      { class: "eq-art", dir: context.i18n.dir },
      special.length === 0 && picture(paintEmblem(card.operation)),
      special.map(({ name, short }) => [icon(name), h("span", {}, short)]),
    ),
  ];
}

/** A card that is only looked at. */
export function cardPicture(context: Context, card: Card): HTMLElement {
  const label = describe(context, card);
  return h("span", { class: cardClass(card), role: "img", "aria-label": label, title: label }, cardFace(context, card));
}

export function cardById({ sheet }: Context, id: string): Card[] {
  return sheet.cards.filter((card) => card.id === id);
}
