import { Animations } from "../core/animation/Animations";
import { Timeline } from "../core/animation/Timeline";
import { EventBus, type IEventBus } from "../core/EventBus";

export const TraceEffect = {
  /** A light that runs along a row of the reels, from 0 at the top, and fades. */
  forRow(row: number, bus: IEventBus = EventBus.shared): Timeline {
    const draw = (share: number) => bus.emit({ type: "STAGE/TRACE_ROW", payload: { row, share } });
    return Timeline().run(draw, { dur: 0.6, ease: "linear" });
  },
};

Animations.register("rowTrace", ({ row }) => TraceEffect.forRow(row));
