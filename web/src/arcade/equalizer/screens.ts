// The screens between fights.
import type { Action, Card, View } from "../../generated/equalizer";
import { type Child, h, setEnabled } from "../../ui/dom";
import { paintEnemy } from "./art/enemies";
import { paintHero } from "./art/heroes";
import { paintMap } from "./art/scenery";
import { cardById, cardPicture, effects, SIGNS } from "./cards";
import { control, digits, icon, note, picture, story, traits } from "./pieces";
import { type Context, entry, say } from "./types";

export interface Setting {
  context: Context;
  view: View;
  choices: readonly Action[];
  isTall: boolean;
  send(action: Action): void;
}

function choice({ choices, send }: Setting, action: Action, label: Child, key?: string, look?: string): HTMLElement {
  const element = control(action.type, label, () => send(action), key, look);
  setEnabled(
    element,
    choices.some(({ type }) => type === action.type),
  );
  return element;
}

const title = (text: string) => h("h2", { tabindex: -1, dir: "auto" }, text);
const screen = (name: string, ...children: Child[]) => h("section", { class: `eq-screen ${name}` }, children);

export function heroesScreen(setting: Setting): HTMLElement {
  const { context, view } = setting;
  const { heroes, campaign, fights, tutorial } = context.sheet;
  const isNew = view.tutorials === 0 && view.best.every((wins) => wins === 0);
  const options = heroes.map(({ name, about, operation, start, health }, hero) => {
    const wins = view.best[hero] ?? 0;
    const words = [
      h(
        "strong",
        {},
        digits(SIGNS[operation]),
        h("bdi", {}, name),
        h(
          "span",
          { class: "eq-health" },
          icon("heal"),
          h("span", { class: "unseen" }, say(context, "health.hero")),
          String(health),
        ),
      ),
      h("em", {}, say(context, `hero.${operation}`, { start })),
      h("span", { class: "eq-about", dir: "auto" }, about),
      wins > 0 && h("small", {}, icon("star"), say(context, "best", { wins, fights: fights.length })),
    ];
    const label = [picture(paintHero(operation)), h("span", { class: "eq-words" }, words)];
    return choice(setting, { type: "choose", hero }, label, String(hero + 1), `eq-plate eq-option eq-${operation}`);
  });
  const learn = [picture(paintEnemy("owl")), say(context, isNew ? "learn.first" : "learn")];
  return screen(
    "eq-heroes",
    h("div", { class: "eq-plate" }, title(say(context, "choose")), story(campaign.prologue)),
    h("div", { class: "eq-options" }, options),
    tutorial && choice(setting, { type: "learn" }, learn, "T", `eq-button eq-learn${isNew ? " is-primary" : ""}`),
  );
}

function erasersLeft({ sheet }: Context, view: View): number {
  return Math.max(sheet.campaign.erasers - view.restarts, 0);
}

function map({ context, view, isTall }: Setting): HTMLElement {
  const { fights, heroes } = context.sheet;
  const [width, height] = isTall ? [122, 96] : [304, 74];
  const rows = isTall ? Math.ceil(Math.sqrt(fights.length)) : 1;
  const { picture: land, stops } = paintMap(
    fights.map(({ scene }) => scene),
    width,
    height,
    rows,
  );
  const tokens = stops.map(({ x, y }, place) => {
    const hero = () => picture(paintHero(entry(heroes, view.heroIndex).operation), "eq-traveller");
    const enemy = () => picture(paintEnemy(entry(fights, place).enemy.look), "eq-unmet");
    const token = h("span", {}, place < view.fight ? icon("star") : place === view.fight ? hero() : enemy());
    Object.assign(token.style, { left: `${(100 * (x + 0.5)) / width}%`, top: `${(100 * (y + 2)) / height}%` });
    return token;
  });
  const label = say(context, "map", { fight: view.fight + 1, fights: fights.length });
  return h("div", { class: "eq-map", role: "img", "aria-label": label }, picture(land), tokens);
}

export function mapScreen(setting: Setting): HTMLElement {
  const { context, view } = setting;
  const { place, before, enemy } = entry(context.sheet.fights, view.fight);
  const standing = say(context, "standing", { score: view.score, erasers: erasersLeft(context, view) });
  const stats = say(context, "enemy", {
    family: say(context, `family.${enemy.family}`),
    health: enemy.health,
    hit: enemy.hit,
  });
  const stop = say(context, "map", { fight: view.fight + 1, fights: context.sheet.fights.length });
  return screen(
    "eq-journey",
    map(setting),
    h(
      "div",
      { class: "eq-plate eq-briefing" },
      h("div", { class: "eq-tale" }, h("small", {}, `${stop} · ${standing}`), title(place), story(before)),
      picture(paintEnemy(enemy.look)),
      h(
        "div",
        { class: "eq-foe" },
        h("strong", {}, h("bdi", {}, enemy.name)),
        h("small", {}, stats),
        h(
          "ul",
          {},
          traits(context, enemy).map(([name, text]) => note(name, text)),
        ),
      ),
      choice(setting, { type: "fight" }, say(context, "fight"), "F", "eq-button is-primary"),
    ),
  );
}

function explained(context: Context, card: Card): Child {
  const sentences = [
    say(context, `card.${card.operation}`, { value: card.value }),
    ...effects(context, card).map(({ long }) => long),
  ];
  const words = [card.name && h("strong", {}, h("bdi", {}, card.name)), h("span", {}, sentences.join(" "))];
  return [h("span", { "aria-hidden": "true" }, cardPicture(context, card)), h("span", { class: "eq-words" }, words)];
}

export function rewardScreen(setting: Setting): HTMLElement {
  const { context, view } = setting;
  const { sheet } = context;
  const gifts = (entry(sheet.heroes, view.heroIndex).learns[view.fight] ?? []).flatMap((id) => cardById(context, id));
  const operations = [...new Set(gifts.map(({ operation }) => say(context, `operation.${operation}`)))];
  const lesson = h("strong", {}, say(context, "learned", { operations: context.i18n.list(operations) }));
  const offers = view.offer.map((card, place) =>
    choice(
      setting,
      { type: "take", card },
      explained(context, entry(sheet.cards, card)),
      String(place + 1),
      "eq-plate eq-option",
    ),
  );
  return screen(
    "eq-reward",
    h(
      "div",
      { class: "eq-plate eq-spoils" },
      h("div", {}, title(say(context, "victory")), story(entry(sheet.fights, view.fight).after)),
      gifts.length > 0 &&
        h(
          "div",
          { class: "eq-gifts" },
          lesson,
          gifts.map((card) => cardPicture(context, card)),
        ),
    ),
    offers.length > 0 && [
      h("h3", { class: "eq-plate" }, say(context, "take")),
      h("div", { class: "eq-options" }, offers),
    ],
    choice(setting, { type: "skip" }, say(context, offers.length > 0 ? "takeNone" : "next"), "N"),
  );
}

/** What restarting a fight would cost now. */
export function restartTerms(context: Context, view: View): string {
  return say(context, "restart.terms", {
    erasers: erasersLeft(context, view),
    points: context.sheet.campaign.eraserPoints,
  });
}

export function defeatScreen(setting: Setting): HTMLElement {
  const { context, view } = setting;
  const { enemy } = entry(context.sheet.fights, view.fight);
  return screen(
    "eq-defeat",
    h(
      "div",
      { class: "eq-plate" },
      picture(paintEnemy(enemy.look)),
      title(say(context, "defeat")),
      h("p", {}, say(context, "defeat.left", { health: view.enemy.health })),
      h("p", {}, restartTerms(context, view)),
      choice(
        setting,
        { type: "restart" },
        [icon("eraser"), say(context, "restart.fight")],
        "F",
        "eq-button is-primary",
      ),
      choice(setting, { type: "retire" }, say(context, "retire")),
    ),
  );
}
