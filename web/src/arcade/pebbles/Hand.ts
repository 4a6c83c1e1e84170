import type { PebblesEvent, PebblesSheet, PebblesView } from "../../generated/pebbles";
import type { Run } from "../contract";
import { keyOf, loosePose, type Pose } from "./motion";
import { type Types, tierOf } from "./types";

type Dropped = Extract<PebblesEvent, { type: "dropped" }>;

/** A dropped pebble that falls, slowly, before the server's does. That one overtakes it and takes its place. */
interface Ghost {
  tier: number;
  x: number;
  sentAt: number;
  seconds: number;
  id?: number;
}

/** A drop is sent this many ticks later than it could be, in case it travels faster than any before it. */
const MARGIN_TICKS = 2;
const GHOST_SPEED = 200;
const GHOST_GRAVITY = 400;

/** Where a circle that comes down at `x` first touches something, and on what. */
export function landing(
  sheet: PebblesSheet,
  poses: readonly Pose[],
  x: number,
  tier: number,
): { y: number; on?: Pose } {
  const { radius } = tierOf(sheet, tier);
  let highest: { y: number; on?: Pose } = { y: radius };
  for (const pose of poses) {
    const y = pose.y + Math.sqrt((radius + tierOf(sheet, pose.tier).radius) ** 2 - (pose.x - x) ** 2);
    if (y > highest.y) highest = { y, on: pose };
  }
  return highest;
}

/** The player's side of a drop: the aim, the wait between drops, and an answer before the server's. */
export class Hand {
  held = 0;
  /** Unknown from a drop until the server's word of it. */
  next: number | undefined;
  private aimed: number;
  private readyAt = 0;
  /** The fewest ticks that a drop has taken from the screen to the jar. */
  private lead: number | undefined;
  private unanswered: Ghost | undefined;
  private queued: number | undefined;
  private ghosts: Ghost[] = [];

  /** `changed` hears of each new pebble in the hand or the preview, and whether one has just been let go. */
  constructor(
    private readonly sheet: PebblesSheet,
    private readonly run: Pick<Run<Types>, "tick" | "isActive" | "act">,
    private readonly changed: (letGo: boolean) => void,
  ) {
    this.aimed = sheet.jar.width / 2;
  }

  /** The held pebble's centre. */
  get x(): number {
    return this.inside(this.aimed);
  }

  get isReady(): boolean {
    return !this.unanswered && this.run.tick + Math.max(0, (this.lead ?? 0) - MARGIN_TICKS) >= this.readyAt;
  }

  reset({ held, next, readyAt }: PebblesView): void {
    [this.held, this.next, this.readyAt, this.ghosts] = [held, next, readyAt, []];
    [this.unanswered, this.queued] = [undefined, undefined];
    this.changed(false);
  }

  aim(x: number): void {
    this.aimed = Math.round(x);
  }

  /** Drops where it is aimed, now or as soon as it may. */
  release(): void {
    this.queued = this.aimed;
    this.sendQueued();
  }

  /** Takes the server's word of a drop. False if it was not this hand's, as in a replay. */
  confirm(event: Dropped): boolean {
    const ghost = this.unanswered;
    if (!ghost) return false;
    ghost.id = keyOf(event.pebble);
    this.lead = Math.min(this.lead ?? Infinity, event.tick - ghost.sentAt);
    [this.unanswered, this.next, this.readyAt] = [undefined, event.next, event.tick + this.sheet.waitTicks];
    this.changed(false);
    return true;
  }

  /** Acts out a drop that was not this hand's. */
  mimic(event: Dropped, quietly: boolean): void {
    [this.held, this.next, this.readyAt] = [this.next ?? this.held, event.next, event.tick + this.sheet.waitTicks];
    this.changed(!quietly);
  }

  /** Lets time pass, and gives `poses` with the ghosts in place of the pebbles that have not caught up. */
  advance(seconds: number, poses: readonly Pose[]): Pose[] {
    this.sendQueued();
    let shown = [...poses];
    this.ghosts = this.ghosts.filter((ghost) => {
      ghost.seconds += seconds;
      const real = shown.find((pose) => pose.id === ghost.id);
      const others = shown.filter((pose) => pose !== real);
      const fallen = ghost.seconds * (GHOST_SPEED + (GHOST_GRAVITY * ghost.seconds) / 2);
      const y = Math.max(this.sheet.dropHeight - fallen, landing(this.sheet, others, ghost.x, ghost.tier).y);
      const isOvertaken = real && (real.y <= y || real.x !== ghost.x || real.melt > 0);
      if (isOvertaken || (ghost.id !== undefined && ghost.seconds > 1.5)) return false;
      shown = [...others, loosePose(ghost.tier, ghost.x, y)];
      return true;
    });
    return shown;
  }

  private inside(x: number): number {
    const { radius } = tierOf(this.sheet, this.held);
    return Math.max(radius, Math.min(this.sheet.jar.width - radius, x));
  }

  private sendQueued(): void {
    if (!this.run.isActive) this.queued = undefined;
    if (this.queued === undefined || !this.isReady) return;
    const ghost = { tier: this.held, x: this.inside(this.queued), sentAt: this.run.tick, seconds: 0 };
    this.ghosts.push(ghost);
    [this.held, this.next, this.unanswered, this.queued] = [this.next ?? this.held, undefined, ghost, undefined];
    this.changed(true);
    void this.run.act({ type: "drop", x: ghost.x }).then((accepted) => accepted || this.takeBack(ghost));
  }

  private takeBack(ghost: Ghost): void {
    if (this.unanswered !== ghost) return;
    this.ghosts = this.ghosts.filter((other) => other !== ghost);
    [this.held, this.next, this.unanswered, this.lead] = [ghost.tier, this.held, undefined, undefined];
    this.changed(false);
  }
}
