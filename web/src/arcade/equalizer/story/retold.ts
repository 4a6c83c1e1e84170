import type { File } from "../../../generated/equalizer";
import { languageOf } from "../../../systems/i18n/locale";
import type { Context } from "../types";
import { ar } from "./ar";
import { de } from "./de";
import type { Story } from "./types";

const STORIES: Readonly<Record<string, Story>> = { de, ar };
/** Any other game has a story of its own, which is shown as it is written. */
const SHIPPED = ["equalizer", "equalizer-classic"];

function retell(sheet: File, { prologue, epilogue, teacher, cards, heroes, fights }: Story): File {
  return {
    ...sheet,
    campaign: { ...sheet.campaign, prologue, epilogue },
    tutorial: sheet.tutorial && { ...sheet.tutorial, name: teacher },
    cards: sheet.cards.map((card) => ({ ...card, name: cards[card.id] ?? card.name })),
    heroes: sheet.heroes.map((hero) => ({ ...hero, ...heroes[hero.id] })),
    fights: sheet.fights.map((fight) => {
      const told = fights[fight.enemy.id];
      return told ? { ...fight, ...told, enemy: { ...fight.enemy, name: told.enemy } } : fight;
    }),
  };
}

/** The same context, with a shipped game's names and story in the player's language. */
export function retold<C extends Context>(context: C): C {
  const story = SHIPPED.includes(context.game.id) && STORIES[languageOf(context.i18n.locale)];
  return story ? Object.create(context, { sheet: { value: retell(context.sheet, story) } }) : context;
}
