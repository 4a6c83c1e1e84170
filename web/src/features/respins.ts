import { Timeline } from "../core/animation/Timeline";
import { Meter } from "../slot/kit/Meter";
import type { Stage } from "../slot/kit/Stage";
import { type Feature, isOfASpin, type RoundEvent } from "./Feature";

const isRespin = (event: RoundEvent) => event.type === "held" && event.respin;

/** Says that a spin is an extra one, for as long as it lasts. The first of a round has an entrance. */
export function respins(stage: Stage): Feature {
  const meter = new Meter(stage, "top", "respin").attach(stage.board);
  let hasSpun = false;
  return {
    id: "respins",
    canEnter: ({ event }) => isRespin(event),
    async enter({ event, round, index }) {
      const text = () => stage.player.t("stage.respin");
      hasSpun = false;
      if (event.type === "held" && round.events.findIndex(isRespin) === index) {
        const title = () => stage.player.t(`feature.${event.feature}.title`);
        stage.cue("retrigger");
        await stage.banner.show({ title, note: text, symbol: event.symbols[0]?.symbol }, 0.9);
      }
      meter.set({ text });
      stage.say(text());
      stage.cue("respin");
      await Timeline().wait(0.35).play(stage.clock);
    },
    onRoundEvent({ type }) {
      hasSpun ||= type === "spin";
    },
    isOver: ({ round, index }) => hasSpun && !isOfASpin(round.events[index + 1]),
    exit: async () => meter.set(null),
  };
}
