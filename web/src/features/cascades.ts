import { Meter } from "../slot/kit/Meter";
import type { Stage } from "../slot/kit/Stage";
import { type Feature, isOfASpin } from "./Feature";

/** The multiplier of a run of cascades. */
export function cascades(stage: Stage): Feature {
  const meter = new Meter(stage, "top", "cascades").attach(stage.board);
  return {
    id: "cascades",
    canEnter: ({ event }) => event.type === "cascade",
    async enter() {},
    onRoundEvent(event) {
      if (event.type !== "cascade") return;
      const { multiplier } = event;
      meter.set(multiplier > 1 ? { text: () => stage.player.t("stage.multiplier", { multiplier }) } : null);
    },
    isOver: ({ round, index }) => !isOfASpin(round.events[index + 1]),
    exit: async () => meter.set(null),
  };
}
