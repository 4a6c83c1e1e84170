import { Container, Graphics } from "pixi.js";
import { between, type Point } from "../../core/animation/bezier";
import { ZLayers } from "../../core/ZLayers";
import type { Cell, PaidWin } from "../../generated/slot";
import { CELL, cellKey } from "../Grid";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";

const WIDEST_STROKE = 24;
/** Beyond the top and bottom of any grid. */
const FAR = 4000;

/** A mask one unit wide, to be stretched. */
function addWipe(parent: Container): Graphics {
  return parent.addChild(new Graphics({ visible: false }).rect(0, -FAR, 1, 2 * FAR).fill(0xffffff));
}

/** Draws the shape of wins that the server sent: a payline, the rim of a cluster, or a box for each cell. */
export class Lines extends StageView {
  private readonly ink = this.addChild(new Graphics());
  /** The same drawing above the winners, to be seen whole while it is traced. */
  readonly overlay = new Container({ zIndex: ZLayers.TRACE });
  private readonly inks = [
    { ink: this.ink, wipe: addWipe(this) },
    { ink: this.overlay.addChild(new Graphics({ context: this.ink.context })), wipe: addWipe(this.overlay) },
  ];
  private readonly rowInk = new Graphics({ zIndex: ZLayers.TRACE, visible: false });
  private wins: readonly PaidWin[] = [];

  constructor(stage: Stage) {
    super(stage, ZLayers.LINES);
    this.label = "lines";
    stage.board.addChild(this.overlay, this.rowInk);
    this.redraws(() => this.draw(this.wins));
    this.listen("STAGE/TRACE_ROW", ({ payload }) => this.traceRow(payload.row, payload.share));
  }

  draw(wins: readonly PaidWin[]): void {
    this.wins = wins;
    this.ink.clear();
    // Even an empty drawing splits the batch of sprites around it.
    this.visible = this.overlay.visible = wins.length > 0;
    const { lines: palette, win: fallback } = this.stage.resources.theme.colors;
    for (const [index, win] of wins.entries()) {
      const color = palette[(win.line ?? index) % palette.length] ?? fallback;
      const payline = this.payline(win);
      if (payline) this.trace(payline, win.cells, color);
      else if (win.kind === "cluster") this.stroke(this.ink, this.rim(win.cells), color);
      else for (const cell of win.cells) this.box(cell, color);
    }
  }

  /** Shows a share of the drawing, which costs far less than drawing it anew: paylines from the left, all else fading in. */
  reveal(share: number): void {
    // Canvas2D ignores a mask of no width.
    const isWiped = share > 0 && share < 1 && this.wins.some((win) => this.rowsOf(win));
    const width = this.stage.grid.width + WIDEST_STROKE;
    for (const { ink, wipe } of this.inks) {
      ink.alpha = isWiped ? 1 : share;
      if (wipe.visible !== isWiped) ink.mask = isWiped ? wipe : null;
      wipe.visible = isWiped;
      wipe.x = -width / 2;
      wipe.scale.x = width * share;
    }
  }

  /** The rows of a win's payline, if it has one. */
  rowsOf({ line }: PaidWin): readonly number[] | undefined {
    const { mechanic } = this.stage.sheet;
    return mechanic.type === "lines" && line !== undefined ? mechanic.lines[line] : undefined;
  }

  private payline(win: PaidWin): Cell[] | undefined {
    return this.rowsOf(win)?.map((row, reel) => [reel, row]);
  }

  /** The whole payline is faint, and the stretch that paid is bright. */
  private trace(payline: readonly Cell[], paid: readonly Cell[], color: string): void {
    const path = this.traced(payline);
    const reels = paid.map(([reel]) => reel);
    const [first, last] = [Math.min(...reels), Math.max(...reels)];
    // The path has a point on each edge as well as one on each reel.
    const bright = path.slice(first === 0 ? 0 : first + 1, last === payline.length - 1 ? undefined : last + 2);
    if (bright.length < path.length) this.stroke(this.ink, [path], color, 0.35);
    this.stroke(this.ink, [bright], color);
  }

  private traceRow(row: number, share: number): void {
    const cells = this.stage.grid.cells.filter((cell) => cell[1] === row);
    this.rowInk.clear();
    this.rowInk.visible = share < 1 && cells.length > 0;
    if (!this.rowInk.visible) return;
    const color = this.stage.resources.theme.colors.win;
    this.stroke(this.rowInk, [this.traced(cells, Math.min(1, share * 1.5))], color, Math.min(1, (1 - share) * 3));
  }

  /** The first `share` of a path from the left edge, through the cells, to the right edge. */
  private traced(cells: readonly Cell[], share = 1): Point[] {
    const centres = cells.map((cell) => this.stage.grid.centre(cell));
    const edge = (point: Point | undefined, side: number) =>
      point ? [{ x: point.x + (side * CELL) / 2, y: point.y }] : [];
    const points = [...edge(centres[0], -1), ...centres, ...edge(centres.at(-1), 1)];
    const reached = share * (points.length - 1);
    const [from, to] = points.slice(Math.floor(reached));
    const done = points.slice(0, Math.floor(reached) + 1);
    return from && to && reached % 1 > 0.01 ? [...done, between(from, to, reached % 1)] : done;
  }

  /** The sides of these cells that face none of the others. */
  private rim(cells: readonly Cell[]): Point[][] {
    const { grid } = this.stage;
    const inside = new Set(cells.map(cellKey));
    return cells.flatMap(([reel, row]) => {
      const { x, y } = grid.centre([reel, row]);
      const corner = (across: number, down: number) => ({
        x: x + (across * CELL) / 2,
        y: y + (down * grid.rowHeight(reel)) / 2,
      });
      const sides: [Cell, Point[]][] = [
        [
          [reel - 1, row],
          [corner(-1, -1), corner(-1, 1)],
        ],
        [
          [reel + 1, row],
          [corner(1, -1), corner(1, 1)],
        ],
        [
          [reel, row - 1],
          [corner(-1, -1), corner(1, -1)],
        ],
        [
          [reel, row + 1],
          [corner(-1, 1), corner(1, 1)],
        ],
      ];
      return sides.filter(([neighbour]) => !inside.has(cellKey(neighbour))).map(([, side]) => side);
    });
  }

  private box(cell: Cell, color: string): void {
    const { x, y, width, height } = this.stage.grid.cellBox(cell);
    this.ink
      .roundRect(x + 2, y + 2, width - 4, height - 4, 18)
      .fill({ color, alpha: 0.18 })
      .stroke({ color, width: 6 });
  }

  /** A soft edge, the colour and a bright core, since Canvas2D has no glow filter. */
  private stroke(ink: Graphics, paths: readonly Point[][], color: string, opacity = 1): void {
    const stark = this.stage.player.highContrast();
    const passes = [
      { width: WIDEST_STROKE, color: stark ? "#000000" : color, alpha: stark ? 1 : 0.25 },
      { width: 12, color: stark ? "#ffff00" : color, alpha: 1 },
      { width: 4, color: "#ffffff", alpha: 0.9 },
    ];
    for (const pass of passes) {
      for (const [first, ...rest] of paths) {
        if (!first || rest.length === 0) continue;
        ink.moveTo(first.x, first.y);
        for (const { x, y } of rest) ink.lineTo(x, y);
      }
      ink.stroke({ ...pass, alpha: pass.alpha * opacity, join: "round", cap: "round" });
    }
  }
}
