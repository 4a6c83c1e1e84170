import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import { Pool } from "../../core/Pool";
import type { PricedWin, StageCommands } from "../../core/stageCommands";
import { ZLayers } from "../../core/ZLayers";
import type { Cell, PaidWin } from "../../generated/slot";
import { dotted, messageOr } from "../../sheet/prize";
import { distinctCells } from "../Grid";
import { Meter } from "../kit/Meter";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";
import type { Reels } from "../reels/Reels";
import { SymbolView } from "../reels/SymbolView";
import { comboSymbols } from "./comboSymbols";
import { Lines } from "./Lines";
import { WinAmount } from "./WinAmount";

/** From this many stakes a win counts up for longer, and throws more coins. */
const MEDIUM_WIN = 5;
const TRACE_SECONDS = 0.35;
const SECONDS_A_WIN = 1.5;
const ENDS_A_SCREEN = [
  ...(["STAGE/START_REELS", "STAGE/SET_SCREEN", "STAGE/CASCADE", "STAGE/COVER"] as const),
  ...(["STAGE/CHANGE_SYMBOLS", "STAGE/HOLD_SYMBOLS"] as const),
];

/** Shows a screen's wins together, and between rounds one by one. */
export class WinView extends StageView {
  private readonly pool = new Pool(
    () => this.addChild(new SymbolView(this.stage.resources)),
    (view) => {
      view.visible = false;
      view.light("no");
    },
  );
  private readonly lines: Lines;
  private readonly amount: WinAmount;
  private readonly caption: Meter;
  private winners: { cell: Cell; view: SymbolView }[] = [];
  private playing: Timeline[] = [];
  private review?: Timeline;
  private onScreen?: StageCommands["STAGE/HIGHLIGHT"];

  constructor(
    stage: Stage,
    private readonly reels: Reels,
  ) {
    super(stage, ZLayers.WINNERS);
    this.label = "winners";
    this.lines = new Lines(stage).attach(stage.board);
    this.caption = new Meter(stage, "bottom", "caption").attach(stage.board);
    this.amount = new WinAmount(stage).attach(stage.board);

    this.redraws(() => {
      for (const view of this.children) if (view instanceof SymbolView) view.refresh();
      for (const winner of this.winners) this.place(winner);
    });
    this.everyFrame((seconds) => {
      for (const { view } of this.winners) view.update(seconds);
    });
    this.handle("STAGE/HIGHLIGHT", (command) => this.highlight(command));
    this.handle("STAGE/PULSE", ({ cells }) => this.pulse(cells));
    for (const type of ENDS_A_SCREEN) this.listen(type, () => this.clear());
    this.listen("ROUND_EVENT", ({ payload }) => payload.event.type === "bonusEnded" && this.clear());
    this.listen("ROUND_STATE", ({ payload }) => payload.to === "IDLE" && this.startReview());
  }

  private async highlight(command: StageCommands["STAGE/HIGHLIGHT"]): Promise<void> {
    const { wins, amount, stakes, celebrate } = command;
    const { stage } = this;
    // A feature may pay on a screen that has paid already, and the review then goes through both.
    const earlier = this.onScreen?.wins ?? [];
    this.clear();
    if (stage.clock.instant) return;
    // Under a feature's own board, the reels' symbols are not what won.
    const drawn = this.reels.visible ? wins : [];
    this.onScreen = { ...command, wins: [...earlier, ...drawn] };
    this.light(drawn, celebrate, stakes);
    for (const { win, amount } of wins) {
      stage.bus.emit({ type: "WIN_SHOWN", payload: { win, amount } });
      const [row, ...others] = this.lines.rowsOf(win) ?? [];
      if (row !== undefined && others.every((other) => other === row)) {
        stage.bus.emit({ type: "row:highlight", payload: { row, cells: win.cells } });
      }
    }

    const medium = stakes >= MEDIUM_WIN;
    const lively = celebrate && !stage.player.reducedMotion();
    if (celebrate) {
      stage.cue(medium ? "win_medium" : "win_small");
      const cells =
        this.winners.length > 0 ? this.winners.map(({ cell }) => stage.grid.centre(cell)) : [{ x: 0, y: 0 }];
      for (const point of cells) stage.coins(point, Math.min(48, 6 + stakes * 4) / cells.length);
    }
    const countSeconds = !lively ? 0 : medium ? 1 : stakes >= 1 ? 0.35 : 0;
    const size = medium ? 1 : stakes > 1 ? 0.8 : 0.65;
    const entrance = this.amount.entrance(
      amount,
      this.winners.map(({ cell }) => cell),
      size,
      countSeconds,
      lively,
    );
    await this.animate(entrance.wait(Math.max(0.6, 0.9 - entrance.duration)));
    this.playing.push(this.animate(Timeline().to(this.amount, { alpha: 0, delay: 0.9, dur: 0.3 })));
  }

  private async pulse(cells: readonly Cell[]): Promise<void> {
    this.clear();
    // A feature that was bought, or won as a prize, has no symbols to show.
    if (cells.length === 0) return;
    this.stage.cue("feature_trigger");
    this.raise(cells, true, MEDIUM_WIN);
    for (const cell of cells) this.stage.sparks(this.stage.grid.centre(cell), 18);
    await this.animate(Timeline().wait(1.3));
  }

  private light(priced: readonly PricedWin[], celebrate: boolean, stakes: number): void {
    const wins = priced.map(({ win }) => win);
    this.raise(distinctCells(wins.flatMap(({ cells }) => cells)), celebrate, stakes);
    this.lines.draw(wins);
    const dur = this.stage.player.reducedMotion() ? 0 : TRACE_SECONDS;
    const trace = Timeline()
      .to(this.lines.overlay, { alpha: 1, dur: 0 })
      .run((share) => this.lines.reveal(share), { dur, ease: "outSine" })
      .to(this.lines.overlay, { from: { alpha: 1 }, alpha: 0, delay: 0.2, dur: 0.35 })
      .call(() => (this.lines.overlay.visible = false));
    this.playing.push(this.animate(trace));
  }

  /** Lifts these cells' symbols above the lines and the frame. */
  private raise(cells: readonly Cell[], celebrate: boolean, stakes: number): void {
    this.lower();
    this.reels.spotlight(cells);
    const lively = celebrate && !this.stage.player.reducedMotion();
    for (const cell of cells) {
      const view = this.pool.take();
      view.rest();
      view.visible = true;
      this.place({ cell, view });
      view.show(this.reels.symbolAt(cell)?.symbol ?? "");
      view.light(lively ? "moving" : celebrate ? "glowing" : "no");
      this.winners.push({ cell, view });
      if (!lively) continue;
      const pulse = Animations.build("winPulse", { target: view, amount: stakes });
      this.playing.push(this.animate(Timeline().add(pulse, cell[0] * 0.05)));
    }
  }

  private place({ cell, view }: { cell: Cell; view: SymbolView }): void {
    view.position = this.stage.grid.centre(cell);
    view.fit(this.stage.grid.rowHeight(cell[0]));
  }

  private lower(): void {
    for (const effect of this.playing.splice(0)) effect.stop();
    for (const { view } of this.winners.splice(0)) this.pool.give(view);
    this.amount.visible = false;
    this.lines.draw([]);
    this.reels.spotlight([]);
  }

  private clear(): void {
    this.review?.stop();
    this.onScreen = undefined;
    this.caption.set(null);
    this.lower();
  }

  /** Goes through the last screen's wins, with what each paid, until the next spin. */
  private startReview(): void {
    const { wins = [], celebrate = false } = this.onScreen ?? {};
    if (wins.length === 0) return;
    const loop = Timeline();
    for (const priced of wins) {
      const show = () => {
        this.light([priced], celebrate, 0);
        this.caption.set({ text: () => this.describe(priced) });
      };
      loop.call(show).wait(SECONDS_A_WIN);
    }
    this.review?.stop();
    this.review = this.animate(Timeline().add(loop.repeat(Number.POSITIVE_INFINITY), 1.2));
  }

  private describe({ win, amount }: PricedWin): string {
    const { player } = this.stage;
    const name = win.symbol && player.symbol(win.symbol);
    const parts = [
      win.line !== undefined && player.t("stage.line", { line: win.line + 1 }),
      win.feature !== undefined &&
        !name &&
        messageOr(player, `feature.${win.feature}.title`, player.t("stage.feature")),
      name && `${player.number(win.count)} × ${name}`,
      win.kind === "combo" && this.describeCombo(win),
      win.ways !== undefined && player.t("stage.ways", { ways: win.ways }),
      win.multiplier > 1 && `×${player.number(win.multiplier)}`,
    ];
    return `<text>${dotted(...parts)}  ·  </text><win>${player.money(amount)}</win>`;
  }

  private describeCombo(win: PaidWin): string {
    const { player, sheet } = this.stage;
    return comboSymbols(win, sheet.mechanic.type === "lines" ? sheet.mechanic.combos : [])
      .map(([symbol, count]) => (count > 1 ? `${player.number(count)} × ` : "") + player.symbol(symbol))
      .join(" + ");
  }
}
