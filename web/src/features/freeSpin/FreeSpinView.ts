import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import { ZLayers } from "../../core/ZLayers";
import { dotted } from "../../sheet/prize";
import { Label } from "../../slot/kit/Label";
import { Meter } from "../../slot/kit/Meter";
import type { Stage } from "../../slot/kit/Stage";
import { StageView } from "../../slot/kit/StageView";
import type { FreeSpinState } from "./FreeSpinState";

const ONLY_IN_FREE_GAMES = ["stickyWilds", "growingMultiplier", "symbolUpgrade"];

export class FreeSpinView extends StageView {
  private readonly meter: Meter;

  constructor(stage: Stage) {
    super(stage, ZLayers.METERS);
    this.meter = new Meter(stage, "bottom", "freeGames").attach(this);
  }

  introduce(state: FreeSpinState): Promise<void> {
    const { banner, player } = this.stage;
    const title = () => player.t("feature.freeGames.title");
    // Under a name of the theme's own, a bare number would not say what it counts.
    const isRenamed = () => title() !== player.t("stage.freeGames");
    const value = () => (isRenamed() ? player.t("stage.freeGamesWon", { spins: state.of }) : player.number(state.of));
    const extras = this.stage.sheet.features.filter(({ type }) => ONLY_IN_FREE_GAMES.includes(type));
    const note = () =>
      dotted(this.multiplierNote(state), ...extras.map(({ type }) => player.t(`feature.${type}.title`)));
    this.stage.cue("feature_enter");
    return banner.show({ title, value, note, symbol: this.scatter }, 2);
  }

  count(state: FreeSpinState): Timeline {
    const { number, of } = state;
    const text = () => dotted(this.stage.player.t("stage.freeSpinOf", { number, of }), this.multiplierNote(state));
    this.meter.set({ text, share: number / of });
    return this.animate(Timeline().wait(0.25));
  }

  /** The new multiplier swells over the reels, and drops into the counter. */
  async grow(state: FreeSpinState): Promise<void> {
    const { stage } = this;
    stage.cue("multiplier_up", state.multiplier);
    stage.say(this.multiplierNote(state));
    if (!stage.player.reducedMotion()) {
      const figure = new Label(stage, { size: 190 * stage.uiScale, maxWidth: stage.grid.width }).attach(this);
      figure.text = `×${stage.player.number(state.multiplier)}`;
      figure.y = -stage.grid.height / 5;
      stage.sparks(figure, 20);
      const flight = Timeline()
        .add(Animations.build("pop", { target: figure }))
        .to(figure, { x: this.meter.x + this.meter.width * 0.4, y: this.meter.y, dur: 0.3, ease: "inBack" }, 0.55)
        .to(figure.scale, { x: 0.15, y: 0.15, dur: 0.3, ease: "inQuad" }, "<");
      await this.animate(flight);
      figure.destroy();
    }
    await this.count(state);
  }

  async retrigger(spins: number, state: FreeSpinState): Promise<void> {
    const { banner, player } = this.stage;
    const text = {
      title: () => player.t("feature.freeGames.title"),
      value: () => player.t("stage.moreFreeGames", { spins }),
    };
    this.stage.cue("retrigger");
    await banner.show({ ...text, symbol: this.scatter }, 1.1);
    await this.count(state);
  }

  /** Where it may not be celebrated, the total gets no fanfare. */
  async conclude(amount: number, celebrate: boolean): Promise<void> {
    const { banner, player } = this.stage;
    const text = {
      title: () => player.t("feature.freeGames.title"),
      value: () => player.money(amount),
      note: () => player.t("stage.freeGamesWin"),
    };
    if (!celebrate) {
      this.meter.set({ text: () => dotted(text.note(), text.value()) });
      await this.animate(Timeline().wait(1.6));
      return;
    }
    this.hide();
    this.stage.cue("feature_exit");
    const shown = banner.show({ ...text, symbol: this.scatter }, 1.8);
    banner.fountain(30);
    await shown;
  }

  hide(): void {
    this.meter.set(null);
  }

  private get scatter(): string | undefined {
    return this.stage.sheet.features.find((feature) => feature.type === "freeGames")?.symbol;
  }

  private multiplierNote({ multiplier }: FreeSpinState): string {
    return multiplier > 1 ? this.stage.player.t("stage.multiplier", { multiplier }) : "";
  }
}
