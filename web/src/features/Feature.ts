import type { IEventBus } from "../core/EventBus";
import type { RecordedRound } from "../core/events";
import type { SlotEvent, SlotSheet } from "../generated/slot";

/** One thing that the server says happened. */
export type RoundEvent = SlotEvent;

/** Where a round stands, as a feature sees it. */
export interface RoundCtx {
  readonly round: RecordedRound;
  /** The event on show. */
  readonly event: RoundEvent;
  /** Its place in `round.events`. */
  readonly index: number;
  readonly sheet: SlotSheet;
  readonly bus: IEventBus;
  /** Whether the event was seen before a reload. Timelines on the stage's clock then end at once, and cues are silent. */
  readonly catchingUp: boolean;
  /** False for a round that returns no more than it cost, where the jurisdiction bars celebrating that. */
  readonly celebrate: boolean;
  /** Credits as money, at this round's stake. */
  money(credits: number): number;
  /** From `onRoundEvent`, holds the round until `done` settles. */
  waitUntil(done: PromiseLike<unknown>): void;
}

/** The browser's side of a feature. It shows what the server decided, and decides nothing. */
export interface Feature {
  id: string;
  /** Asked before each event, while the feature is not running. */
  canEnter(ctx: RoundCtx): boolean;
  enter(ctx: RoundCtx): Promise<void>;
  /** Hears each event while the feature runs, the first included, after the reels have shown it. */
  onRoundEvent?(evt: RoundEvent, ctx: RoundCtx): void;
  /** Asked after each event. Without it a feature lasts for one event. All features exit before the round ends. */
  isOver?(ctx: RoundCtx): boolean;
  exit(ctx: RoundCtx): Promise<void>;
}

/** The short form of `Feature`, for a controller that needs no context. */
export interface IFeatureController {
  canEnter(): boolean;
  enter(): Promise<void>;
  exit(): Promise<void>;
}

/** The `data` of the event on show, if it is the custom event of the feature `id`. */
export function customData({ event }: RoundCtx, id: string): unknown {
  return event.type === "custom" && event.feature === id ? (event.data ?? null) : undefined;
}

const OF_A_SPIN = new Set<RoundEvent["type"] | undefined>([
  ...(["wildExpanded", "symbolsChanged", "rowsUnlocked", "wins", "cascade"] as const),
  ...(["freeGamesAwarded", "meterChanged", "multiplierChanged", "custom"] as const),
]);

/** Whether an event goes on with the spin before it. */
export function isOfASpin(event: RoundEvent | undefined): boolean {
  return OF_A_SPIN.has(event?.type);
}

/** Tells the page that a feature has begun, unless the player saw that before a reload. */
export function announce({ bus, catchingUp }: RoundCtx, kind: string): void {
  if (!catchingUp) bus.emit({ type: "FEATURE_TRIGGERED", payload: { kind } });
}
