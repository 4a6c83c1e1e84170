import { Container, Graphics } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import { Timeline } from "../../core/animation/Timeline";
import type { Box, Size } from "../../core/Layout";
import type { Tile } from "../../generated/slot";
import { type FeatureOf, featureOf } from "../../sheet/features";
import { isEmpty, tileText } from "../../sheet/prize";
import { Label } from "../../slot/kit/Label";
import { Overlay } from "../../slot/kit/Overlay";
import { Prop } from "../../slot/kit/Prop";
import type { Stage } from "../../slot/kit/Stage";
import { tiling } from "../../slot/kit/tiling";
import type { BonusView } from "../bonus/BonusController";
import { tierColor, wordsOf } from "../bonus/prizeLooks";
import type { RoundCtx, RoundEvent } from "../Feature";
import { pickedIndex, pickStatus } from "./PickState";

interface Chest {
  view: Container;
  art: Prop;
  /** Its prop while it is closed. */
  closed: string;
  plate: Graphics;
  /** Once it is open. */
  inside?: { tile: Tile; caption: Label };
}

const TILE = { width: 190, height: 176 };
const BORDER = 44;
const COLLECT = { width: 320, height: 76 };
/** In a room lower than this, in CSS pixels, the board is so small that a finger needs more of it. */
const LOW_ROOM = 480;
const LOW_COLLECT_HEIGHT = 108;

/** A pick bonus: closed chests, which open as the player chooses them. */
export class PickView extends Overlay implements BonusView {
  private rules?: FeatureOf<"pick">;
  private panel?: ReturnType<Overlay["addPanel"]>;
  private chests: Chest[] = [];
  private opened: Tile[] = [];
  private boxes: Box[] = [];
  private collectBox: Box = { x: 0, y: 0, ...COLLECT };

  constructor(stage: Stage) {
    super(stage, "pick");
    this.everyFrame(() => this.visible && this.beckon());
  }

  open(ctx: RoundCtx): Timeline {
    const { stage } = this;
    const rules = featureOf(stage.sheet, "pick");
    if (!rules) throw new Error("The round has a pick, and today's game file has none.");
    this.rules = rules;
    this.opened = [];
    this.panel = this.addPanel(this.content);
    const styles = Object.keys(stage.resources.theme.props ?? {}).filter((name) => /^pick(_style_\d+)?$/.test(name));
    this.chests = Array.from({ length: rules.tiles.reduce((sum, { count }) => sum + count, 0) }, (_, index) => {
      // Shifted on each lap, so that no column is all alike.
      const closed = styles[(index + Math.floor(index / styles.length)) % styles.length] ?? "pick";
      const view = this.content.addChild(new Container({ label: "chest" }));
      return { view, closed, art: new Prop(stage, closed, 160).attach(view), plate: view.addChild(new Graphics()) };
    });
    return this.appear(
      () => stage.player.t("feature.pick.title"),
      () => pickStatus(rules, [], wordsOf(stage, ctx)),
    );
  }

  show(event: RoundEvent, ctx: RoundCtx): Timeline | undefined {
    if (event.type === "chosen" && event.feature === "pick") return this.choose(event.index, event.tile, ctx);
    const isOver = event.type === "prizeWon" || event.type === "bonusEnded";
    if (isOver && !this.opened.some(({ busts }) => busts)) this.setStatus("");
    if (event.type === "bonusEnded" && event.board) return this.revealRest(event.board, ctx);
    return undefined;
  }

  override async close(): Promise<void> {
    await super.close();
    this.chests = [];
  }

  protected arrange(aspect: number): Size {
    const { width, height, boxes } = tiling(this.chests.length, TILE, aspect);
    const button =
      this.stage.app.layout.safeArea.height < LOW_ROOM ? { ...COLLECT, height: LOW_COLLECT_HEIGHT } : COLLECT;
    const below = this.rules?.collect ? button.height + 16 : 0;
    const whole = { width: width + 2 * BORDER, height: height + 2 * BORDER };
    this.boxes = boxes.map((box) => ({ ...box, y: box.y - below / 2 }));
    this.collectBox = { ...button, x: -button.width / 2, y: (whole.height - below) / 2 + 16 };
    if (this.panel) {
      this.fitPanel(this.panel, "banner", { ...whole, x: -whole.width / 2, y: -(whole.height + below) / 2 });
    }
    for (const [index, chest] of this.chests.entries()) {
      const { x = 0, y = 0 } = this.boxes[index] ?? {};
      chest.view.position.set(x + TILE.width / 2, y + TILE.height / 2);
      this.drawPlate(chest);
    }
    return { width: whole.width, height: whole.height + below };
  }

  protected override targetOf(choice: unknown) {
    const { t } = this.stage.player;
    const index = pickedIndex(choice);
    if (index === undefined) return { label: t("stage.collect"), box: this.collectBox, labelled: true };
    const box = this.boxes[index];
    return box && { label: t("stage.pickNumber", { number: index + 1 }), box };
  }

  private choose(index: number, tileIndex: number | undefined, ctx: RoundCtx): Timeline | undefined {
    const { stage, rules } = this;
    const [chest, tile] = [this.chests[index], rules?.tiles[tileIndex ?? -1]];
    if (!rules || !chest || !tile) return undefined;
    const words = wordsOf(stage, ctx);
    const lively = !stage.player.reducedMotion();
    const isGood = !tile.busts && !isEmpty(tile.prize);
    const reveal = () => {
      this.opened.push(tile);
      this.fill(chest, tile, ctx);
      const status = () => (tile.busts ? words.t("stage.bustAll") : pickStatus(rules, this.opened, words));
      this.setStatus(status);
      stage.say(`${tileText(tile, words)}. ${status()}`);
      stage.cue(isGood ? "prize" : "error", this.opened.length - 1);
      if (isGood) stage.sparks(this.onBoard(chest.view), 18);
    };
    stage.cue("pick_open");
    const opening = Timeline();
    if (lively) opening.add(Animations.build("shake", { target: chest.view, strength: 10 }));
    opening.call(reveal);
    if (lively) opening.add(Animations.build("bounce", { target: chest.view }));
    return this.animate(opening.wait(lively ? 0 : 0.4));
  }

  /** What the player did not choose, dimmed. */
  private revealRest(board: readonly number[], ctx: RoundCtx): Timeline {
    const fading = Timeline();
    for (const [index, chest] of this.chests.entries()) {
      const tile = this.rules?.tiles[board[index] ?? -1];
      if (!tile || chest.inside) continue;
      fading.call(() => this.fill(chest, tile, ctx, chest.closed), index * 0.03).to(chest.view, { alpha: 0.55 }, "<");
    }
    return this.animate(fading.wait(1.5));
  }

  private fill(chest: Chest, tile: Tile, ctx: RoundCtx, prop = tile.busts ? chest.closed : "picked"): void {
    const text = () => tileText(tile, wordsOf(this.stage, ctx));
    const opts = { size: text().length > 9 ? 28 : 42, maxWidth: TILE.width - 30, wrap: true };
    const caption = new Label(this.stage, { ...opts, tone: tile.busts ? "plain" : "gold" }).attach(chest.view);
    caption.text = text;
    caption.y = 30;
    chest.inside = { tile, caption };
    chest.art.show(prop);
    chest.art.rotation = 0;
    this.drawPlate(chest);
  }

  private drawPlate({ plate, inside }: Chest): void {
    if (!inside) return;
    const { background, accent, danger } = this.stage.resources.theme.colors;
    const { tile, caption } = inside;
    const [width, height] = [caption.width + 22, caption.height + 2];
    plate
      .clear()
      .roundRect(-width / 2, caption.y - height / 2, width, height, 20)
      .fill({ color: background, alpha: 0.9 })
      .stroke({ color: tile.busts ? danger : (tierColor(this.stage, tile.prize.jackpot) ?? accent), width: 4 });
  }

  /** A ripple runs through the closed chests. It is the same whatever they hold. */
  private beckon(): void {
    const { clock, player } = this.stage;
    const reach = player.reducedMotion() ? 0 : 0.09;
    for (const [index, { art, inside }] of this.chests.entries()) {
      const phase = (clock.time * 0.4 + 1 - index / this.chests.length / 2) % 1;
      if (!inside) art.rotation = phase < 0.2 ? reach * Math.sin(phase * 20 * Math.PI) * (1 - phase * 5) : 0;
    }
  }
}
