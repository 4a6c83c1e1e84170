import { Container, Graphics, Sprite } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import { ZLayers } from "../../core/ZLayers";
import type { Cell } from "../../generated/slot";
import { featureOf } from "../../sheet/features";
import { CELL, cellKey } from "../../slot/Grid";
import { Meter } from "../../slot/kit/Meter";
import type { Stage } from "../../slot/kit/Stage";
import { StageView } from "../../slot/kit/StageView";
import { SymbolFactory } from "../../slot/reels/SymbolFactory";
import { showJackpot } from "../bonus/prizes";
import type { RoundCtx } from "../Feature";
import { BaseBonusBall } from "./BaseBonusBall";
import { type HoldState, NOTHING_HELD, type Prize } from "./HoldState";

const SPIN_SECONDS = 0.6;
/** From the first open cell's stop to the last's. */
const STOPPING_SECONDS = 0.6;

/** A board of single cells over the reels. */
export class HoldView extends StageView {
  private readonly tiles = this.addChild(new Graphics());
  private readonly streaks = this.addChild(new Container());
  private readonly meter: Meter;
  private readonly balls = new Map<string, BaseBonusBall>();
  private state = NOTHING_HELD;

  constructor(stage: Stage) {
    super(stage, ZLayers.FEATURE_BOARD);
    this.label = "hold";
    this.visible = false;
    this.meter = new Meter(stage, "top", "respins").attach(stage.board);
    this.redraws(() => this.draw());
  }

  async open(state: HoldState): Promise<void> {
    const { banner, player } = this.stage;
    this.state = state;
    this.visible = true;
    this.alpha = 1;
    this.draw();
    for (const prize of state.held) this.hold(prize);
    this.showRespins(state.respins);
    this.stage.cue("feature_enter");
    await banner.show({
      symbol: state.symbol,
      title: () => player.t("feature.holdAndSpin.title"),
      note: () => player.t("stage.respins", { count: state.respins }),
    });
  }

  /** Every open cell takes the same time, whether or not a coin lands on it. */
  async respin(next: HoldState): Promise<void> {
    const open = this.stage.grid.cells.filter((cell) => !this.balls.has(cellKey(cell)));
    this.showRespins(Math.max(0, this.state.respins - 1));
    this.state = next;
    this.stage.cue("respin");
    const timeline = Timeline();
    for (const [index, cell] of open.entries()) {
      const prize = next.held.find((held) => cellKey(held.cell) === cellKey(cell));
      const dur = SPIN_SECONDS + (STOPPING_SECONDS * index) / open.length;
      timeline.add(this.spinCell(cell, dur), 0);
      if (prize) timeline.call(() => this.land(prize), dur);
    }
    await this.animate(timeline.call(() => this.showRespins(next.respins)).wait(0.35));
  }

  /** Each prize flies to the meter in turn. */
  async collect(fullGrid: boolean, { celebrate, money, sheet }: RoundCtx): Promise<void> {
    const { banner, player, grid, particles } = this.stage;
    if (fullGrid && celebrate) {
      this.stage.cue("max_win");
      await banner.show({ title: () => player.t("stage.fullGrid") });
    }
    const timeline = Timeline();
    const gap = Math.min(0.2, 2.4 / this.state.held.length);
    let sum = 0;
    for (const [index, { cell, amount }] of this.state.held.entries()) {
      const from = grid.centre(cell);
      const path = [from, { x: from.x * 1.4, y: this.meter.y * 0.6 }, { x: 0, y: this.meter.y + 64 }];
      const ball = this.balls.get(cellKey(cell));
      if (ball && celebrate && !player.reducedMotion()) {
        const { frames } = this.stage.particle("spark");
        const target = new Container();
        timeline.add(Animations.build("bounce", { target: ball }), index * gap);
        timeline.add(Animations.build("trail", { target, path, particles, frames }), index * gap);
      }
      const arrive = () => {
        sum += amount;
        this.meter.set({ text: () => player.money(sum) });
        if (celebrate) this.stage.cue("win_line", index);
      };
      timeline.call(arrive, index * gap + 0.45);
    }
    await this.animate(timeline.wait(0.3));

    const { fullGridJackpot, fullGrid: credits = 0 } = featureOf(sheet, "holdAndSpin") ?? {};
    const prizes = [...this.state.held, { jackpot: fullGrid ? fullGridJackpot : undefined, amount: money(credits) }];
    // One banner for each tier, the richest last.
    const tiers = new Map(prizes.sort((a, b) => a.amount - b.amount).map(({ jackpot, amount }) => [jackpot, amount]));
    for (const [name, amount] of tiers) if (name) await showJackpot(this.stage, name, amount, celebrate);
  }

  async close(uncover: () => Promise<void>): Promise<void> {
    await this.animate(Timeline().wait(0.4));
    await uncover();
    this.meter.set(null);
    await this.animate(Timeline().to(this, { alpha: 0 }));
    this.visible = false;
    for (const ball of this.balls.values()) ball.destroy();
    this.balls.clear();
  }

  private showRespins(count: number): void {
    this.meter.set({ text: () => this.stage.player.t("stage.respins", { count }) });
  }

  private hold({ cell, amount, jackpot }: Prize): BaseBonusBall {
    const ball = new BaseBonusBall(this.stage, this.state.symbol, cell, amount, jackpot).attach(this);
    this.balls.set(cellKey(cell), ball);
    return ball;
  }

  private land(prize: Prize): void {
    const target = this.hold(prize);
    this.stage.cue("coin_land", this.balls.size);
    this.stage.sparks(target.position, 14);
    if (!this.stage.player.reducedMotion()) this.animate(Animations.build("pop", { target }));
  }

  /** Ghosts of the coin rush through the cell, squashed at its edges as on a small drum. */
  private spinCell(cell: Cell, dur: number): Timeline {
    const { grid, resources, player } = this.stage;
    if (player.reducedMotion()) return Timeline().wait(dur);
    const streak = this.streaks.addChild(new Sprite({ anchor: 0.5 }));
    const roll = (share: number) => {
      const turn = ((share * dur * 6 + cell[0] * 0.37 + cell[1] * 0.61) % 1) * Math.PI;
      const { x, y } = grid.centre(cell);
      streak.texture = SymbolFactory.texture(this.state.symbol, "blur", resources);
      streak.position.set(x, y - (Math.cos(turn) * grid.pitch) / 2.3);
      streak.setSize(CELL * 0.8, grid.pitch * 0.75 * Math.sin(turn) ** 2);
      streak.alpha = 0.45 * Math.sin(turn);
    };
    return Timeline()
      .run(roll, { dur, ease: "linear" })
      .call(() => streak.destroy());
  }

  private draw(): void {
    const { grid, resources } = this.stage;
    const { background, accent } = resources.theme.colors;
    this.tiles.clear();
    if (!this.visible) return;
    for (const cell of grid.cells) {
      const { x, y, width, height } = grid.cellBox(cell);
      this.tiles.roundRect(x + 4, y + 4, width - 8, height - 8, 16);
    }
    this.tiles.fill({ color: background, alpha: 0.85 }).stroke({ color: accent, alpha: 0.4, width: 2 });
    for (const streak of this.streaks.children) {
      if (streak instanceof Sprite) streak.texture = SymbolFactory.texture(this.state.symbol, "blur", resources);
    }
  }
}
