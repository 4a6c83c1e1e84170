import { perform } from "../../core/stageCommands";
import { announce, type Feature, type RoundCtx, type RoundEvent } from "../Feature";
import { FEATURE_MUSIC, NO_FREE_SPINS, nextFreeSpinState } from "./FreeSpinState";
import type { FreeSpinView } from "./FreeSpinView";

/** Free games: the entrance, the counter, retriggers and the total. */
export class FreeSpinController implements Feature {
  readonly id = "freeGames";
  state = NO_FREE_SPINS;

  constructor(private readonly view: FreeSpinView) {}

  canEnter({ event }: RoundCtx): boolean {
    return event.type === "freeGamesStarted";
  }

  async enter(ctx: RoundCtx): Promise<void> {
    this.state = nextFreeSpinState(NO_FREE_SPINS, ctx.event);
    announce(ctx, "FREE_SPIN");
    this.award(ctx, this.state.of, false);
    await this.setMood(ctx, this.id, FEATURE_MUSIC);
    await this.view.introduce(this.state);
  }

  onRoundEvent(event: RoundEvent, ctx: RoundCtx): void {
    this.state = nextFreeSpinState(this.state, event);
    if (event.type === "freeSpin") ctx.waitUntil(this.view.count(this.state));
    if (event.type === "multiplierChanged") ctx.waitUntil(this.view.grow(this.state));
    if (event.type === "freeGamesAwarded") {
      this.award(ctx, event.spins, true);
      ctx.waitUntil(this.view.retrigger(event.spins, this.state));
    }
    // After the cap, its own banner has said it all.
    if (event.type === "freeGamesEnded" && !ctx.round.events.some(({ type }) => type === "maxWin")) {
      ctx.waitUntil(this.view.conclude(ctx.money(event.credits), ctx.celebrate && event.credits > 0));
    }
  }

  isOver({ event }: RoundCtx): boolean {
    return event.type === "freeGamesEnded";
  }

  async exit(ctx: RoundCtx): Promise<void> {
    this.view.hide();
    await this.setMood(ctx, "base", "music_base");
  }

  private award({ bus, catchingUp }: RoundCtx, spins: number, retrigger: boolean): void {
    if (!catchingUp) bus.emit({ type: "FREE_SPIN_TRIGGERED", payload: { spins, retrigger } });
  }

  private setMood({ bus }: RoundCtx, backdrop: string, music: string): Promise<void> {
    bus.emit({ type: "MUSIC", payload: { id: music } });
    return perform(bus, "STAGE/BACKDROP", { id: backdrop });
  }
}
