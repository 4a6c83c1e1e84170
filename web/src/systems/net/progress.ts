import type { EventBus } from "../../core/EventBus";
import type { Shown } from "../../generated/server";
import type { SlotEvent } from "../../generated/slot";
import type { Scope } from "../Scope";
import type { GameStore } from "../state/state";
import type { Client } from "./Client";

/** Where a reload may pick a round up. Reporting every event would cost a write for each and gain nothing. */
export const RESUME_POINTS = new Set<SlotEvent["type"]>([
  ...(["freeGamesStarted", "freeSpin", "holdStarted", "respin", "held", "custom"] as const),
  ...(["bonusStarted", "ballDropped", "choiceOffered"] as const),
]);

/** Tells the server how far the round on screen has been shown. An outage leaves one report waiting: the newest. */
export function reportProgress(scope: Scope, bus: EventBus, store: GameStore, client: Client): void {
  let newest: Shown | undefined;
  let sending = false;
  const report = async (shown?: number) => {
    const { settlement, replaying } = store.getState();
    if (!settlement || replaying) return;
    newest = { roundId: settlement.roundId, shown: shown ?? settlement.events };
    if (sending) return;
    sending = true;
    while (newest) {
      const params = newest;
      newest = undefined;
      // A refusal costs nothing but seeing part of the round again after a reload.
      await client.enqueue("shown", params).catch(() => {});
    }
    sending = false;
  };
  scope.add(
    bus.on("ROUND_EVENT", ({ payload }) => RESUME_POINTS.has(payload.event.type) && report(payload.index)),
    bus.on("ROUND_END", () => report()),
  );
}
