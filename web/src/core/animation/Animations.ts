import type { Clock } from "../Clock";
import { type AnimationPayloads, choreography } from "./choreography";
import type { Timeline } from "./Timeline";

/** The payload of a well-known animation, or `Other` for a studio's own. */
export type PayloadOf<Id extends string, Other = unknown> = Id extends keyof AnimationPayloads
  ? AnimationPayloads[Id]
  : Other;

type Factory = (payload: never) => Timeline;

const factories = new Map<string, Factory>(Object.entries(choreography));

/** Effects by name. The runtime summons its own by these names too, so registering one again restyles the game. */
export const Animations = {
  /** Adds or replaces an effect, and returns the function that undoes this. */
  register<Id extends string, Other>(id: Id, factory: (payload: PayloadOf<Id, Other>) => Timeline): () => void {
    const replaced = factories.get(id);
    factories.set(id, factory);
    return () => void (replaced ? factories.set(id, replaced) : factories.delete(id));
  },

  has(id: string): boolean {
    return factories.has(id);
  },

  /** Builds an effect without playing it, to nest it in a timeline. */
  build<Id extends string>(id: Id, payload: PayloadOf<Id>): Timeline {
    const factory = factories.get(id);
    if (!factory) {
      throw new Error(
        `No animation is named "${id}". Register it, or use one of: ${[...factories.keys()].join(", ")}.`,
      );
    }
    return factory(payload as never);
  },

  /** Plays an effect. The result can be awaited, finished or stopped. */
  summon<Id extends string>(id: Id, payload: PayloadOf<Id>, clock?: Clock): Timeline {
    return Animations.build(id, payload).play(clock);
  },
};
