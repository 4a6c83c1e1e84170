import type { Clock } from "../core/Clock";
import type { IEventBus } from "../core/EventBus";

const TURBO = 1.8;
const SKIP = 6;

/** Sets the speed of the stage's clock. A skip hurries the event on show and no other, so it hides nothing unseen. */
export class Pace {
  private skipping = false;
  private inRound = false;
  private paused = false;
  private readonly cleanups: (() => void)[];

  constructor(
    bus: IEventBus,
    private readonly clock: Clock,
    private readonly turbo: () => boolean,
  ) {
    this.cleanups = [
      bus.on("UI/SKIP", () => this.update(true)),
      // A skip while the server is being asked is meant for the first spin.
      bus.on("ROUND_EVENT", ({ payload }) => this.update(this.skipping && payload.index === 0)),
      bus.on("CHOICE_REQUESTED", () => this.update(false)),
      bus.on("ROUND_STATE", ({ payload }) => {
        this.inRound = payload.to !== "IDLE";
        this.update(this.skipping && payload.from !== "IDLE");
      }),
    ];
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.update(this.skipping);
  }

  destroy(): void {
    for (const cleanup of this.cleanups) cleanup();
  }

  private update(skipping: boolean): void {
    this.skipping = skipping && this.inRound;
    this.clock.speed = this.paused ? 0 : this.skipping ? SKIP : this.inRound && this.turbo() ? TURBO : 1;
  }
}
