// What this game puts into the shell's dialogs.
import type { Card, View } from "../../generated/equalizer";
import { type Child, h } from "../../ui/dom";
import type { Ending } from "../contract";
import { paintHero } from "./art/heroes";
import { cardById, cardPicture, describe, effects } from "./cards";
import { isolated, note, picture, story, traits } from "./pieces";
import { type Context, entry, opponent, say } from "./types";

export function help(context: Context): Child {
  const { rounds, turns, hand, ownCards, hit, chipPercent, heal } = context.sheet.duel;
  const text = (key: string, values = {}) => say(context, `help.${key}`, values);
  return [
    h("p", {}, text("turn", { rounds, hand }), ownCards > 0 && ` ${text("own", { ownCards })}`),
    h("p", {}, text("numbers", { example: isolated("7 ÷ 2 = 3") })),
    h(
      "ul",
      { class: "eq-notes" },
      note("hit", text("hit", { hit })),
      chipPercent > 0 && note("chip", text("chip", { percent: chipPercent })),
      heal > 0 && note("heal", text("heal", { heal })),
    ),
    h("p", {}, text("campaign", { turns, erasers: context.sheet.campaign.erasers })),
    h("p", {}, text("keys")),
  ];
}

/** The hero's piles, the enemy's deck, and what their special cards do. */
export function cardsPage(context: Context, view: View): Child {
  const { sheet } = context;
  const foe = opponent(sheet, view);
  const own = (places: readonly number[]) => places.map((place) => entry(sheet.cards, place));
  const piles: [string, Card[]][] = [
    ["hand", own(view.hand)],
    ["draw", own(view.drawPile)],
    ["discard", own(view.discardPile)],
    ["enemy", (foe.deck ?? []).flatMap((id) => cardById(context, id))],
  ];
  const inOrder = (cards: Card[]) =>
    cards.toSorted((a, b) => a.operation.localeCompare(b.operation) || a.value - b.value);
  const special = [...new Set(piles.flatMap(([, cards]) => cards))].flatMap((card) =>
    effects(context, card)
      .slice(0, 1)
      .map(({ name }) => note(name, describe(context, card))),
  );
  return [
    piles.map(([name, cards]) => [
      h("h3", {}, `${say(context, `pile.${name}`)} (${cards.length})`),
      h(
        "div",
        { class: "eq-pile" },
        inOrder(cards).map((card) => cardPicture(context, card)),
      ),
    ]),
    h(
      "ul",
      { class: "eq-notes" },
      special,
      traits(context, foe).map(([name, text]) => note(name, text)),
    ),
  ];
}

export function ending(view: View, context: Context): Ending {
  const { fights, heroes, campaign } = context.sheet;
  const hero = h("div", { class: "eq-portrait" }, picture(paintHero(entry(heroes, view.heroIndex).operation)));
  const next = say(context, "again");
  if (view.phase === "won") {
    return {
      title: say(context, "end.won"),
      body: [hero, story(entry(fights, view.fight).after), story(campaign.epilogue)],
      next,
    };
  }
  return {
    title: say(context, "end.lost"),
    body: [
      hero,
      h("p", { class: "eq-portrait" }, say(context, "end.wins", { wins: view.wins, fights: fights.length })),
    ],
    next,
  };
}
