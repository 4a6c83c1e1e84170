import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import type { Stage } from "../../slot/kit/Stage";
import { StageView } from "../../slot/kit/StageView";
import { TIERS, type Tier, tierOf } from "./BigWinState";

const SECONDS_A_TIER = 1.8;

/** Counts a win up on the banner, whose title climbs through the tiers. */
export class BigWinView extends StageView {
  private stopMusic?: () => void;

  constructor(stage: Stage) {
    super(stage);
    this.own(() => this.stopMusic?.());
  }

  async countUp(amount: number, stake: number): Promise<void> {
    const { banner, player } = this.stage;
    const reached = TIERS.filter(({ stakes }) => amount >= stakes * stake).length;
    let tier: Tier = "big";
    const climb = (shown: number) => {
      banner.fountain(3 + 2 * reached);
      this.stage.cue("count_tick");
      const next = tierOf(shown, stake) ?? "big";
      if (next === tier) return;
      tier = next;
      banner.escalate(() => player.t(`stage.${next}Win`));
      this.punch();
    };
    this.stopMusic = this.stage.loop("big_win");
    banner.open({ title: () => player.t("stage.bigWin"), value: player.money(0), grand: true });
    await this.animate(banner.value.countTo(amount, 0.6 + reached * SECONDS_A_TIER, climb));
    this.stopMusic();
    this.stage.cue("big_win_end");
    this.punch();
    // On the application's clock, so that a skip hurries the count and still leaves time to read its end.
    await this.animate(Timeline().wait(1.2).play(this.stage.app.clock));
  }

  close(): Promise<void> {
    return this.stage.banner.close();
  }

  private punch(): void {
    const { banner, player } = this.stage;
    banner.fountain(24);
    if (player.reducedMotion()) return;
    this.animate(Animations.build("bounce", { target: banner.card }));
    this.animate(Animations.build("shake", { target: banner.card, strength: 14 }));
  }
}
