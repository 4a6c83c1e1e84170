import { Container } from "pixi.js";
import { Animations } from "../../core/animation/Animations";
import type { Point } from "../../core/animation/bezier";
import { Timeline } from "../../core/animation/Timeline";
import type { Box, Size } from "../../core/Layout";
import type { ChoiceTarget } from "../../core/stageCommands";
import { ZLayers } from "../../core/ZLayers";
import { Label } from "./Label";
import type { Stage } from "./Stage";
import { StageView } from "./StageView";
import { type Shading, Veil } from "./Veil";
import { type Words, worded } from "./Words";

const SHADING: Shading = [
  [0, "background", 0.7],
  [380, "background", 0.55],
  [760, "background", 0.2],
];
const HEADING = 128;
const MARGIN = 16;
/** In design pixels. */
const LARGEST = 1.1;
/** How far the spin button rises into a corner of a wide window's safe area, as a share of the window's height. */
const SPIN_RISE = 0.075;

/** A game of its own in place of the reels, with a title and a line of status. It exists only while it is open. */
export abstract class Overlay extends StageView {
  /** What a subclass draws on, around its origin. It is fitted to the window, and emptied on closing. */
  protected readonly content = new Container();
  private readonly veil = this.addChild(new Veil(this.stage, SHADING, true));
  private readonly page = this.addChild(new Container());
  private heading?: { title: Label; status: Label };
  private choices: readonly unknown[] = [];

  constructor(stage: Stage, label: string) {
    super(stage, ZLayers.BONUS);
    this.label = label;
    this.visible = false;
    this.page.addChild(this.content);
    this.listen("STAGE/REDRAW", () => this.fit());
    this.listen("CHOICE_REQUESTED", ({ payload }) => {
      this.choices = payload.choices;
      this.offer();
    });
    this.listen("CHOICE_MADE", () => {
      this.choices = [];
    });
  }

  async close(): Promise<void> {
    await this.animate(Timeline().to(this, { alpha: 0, dur: 0.3 }));
    this.visible = false;
    this.veil.clear();
    for (const label of Object.values(this.heading ?? {})) label.destroy();
    this.heading = undefined;
    for (const child of this.content.removeChildren()) child.destroy({ children: true, context: true });
  }

  /** Draws and places the content for a room of this width to height, and returns its size. */
  protected abstract arrange(aspect: number): Size;

  /** Where the player presses for one of the server's choices, in the content's units. */
  protected targetOf(_choice: unknown): Omit<ChoiceTarget, "choice"> | undefined {
    return undefined;
  }

  /** Fades in. Fill `content` first. */
  protected appear(title: Words, status: Words = ""): Timeline {
    const { stage } = this;
    this.heading = {
      title: new Label(stage, { size: 60, font: "display", maxWidth: 640 }).attach(this.page),
      status: new Label(stage, { size: 34, tone: "plain", maxWidth: 640 }).attach(this.page),
    };
    this.heading.status.label = "status";
    this.heading.title.text = title;
    this.setStatus(status);
    this.visible = true;
    this.fit();
    stage.cue("feature_enter");
    stage.say(`${worded(title)}. ${worded(status)}`);
    const entrance = Timeline().to(this, { from: { alpha: 0 }, alpha: 1, dur: 0.3 });
    if (!stage.player.reducedMotion()) entrance.add(Animations.build("pop", { target: this.content }), 0);
    return this.animate(entrance.wait(0.3));
  }

  protected setStatus(text: Words): void {
    if (this.heading) this.heading.status.text = text;
  }

  /** A point of the content in board units, where the stage's particles are. */
  protected onBoard(point: Point): Point {
    return this.stage.board.toLocal(point, this.content);
  }

  private fit(): void {
    if (!this.heading) return;
    const { app, board } = this.stage;
    const area = app.layout.safeArea;
    const { width, height } = this.arrange(area.width / (area.height * 0.85));
    const scaleAbove = (rise: number) =>
      Math.min(
        area.width / (Math.max(width, 640) + 2 * MARGIN),
        (area.height - rise) / (height + HEADING + 2 * MARGIN),
        LARGEST * app.layout.scale,
      );
    // What is no wider than the window is high stays clear of that corner.
    const rise = width * scaleAbove(0) > app.layout.height ? SPIN_RISE * app.layout.height : 0;
    const scale = scaleAbove(rise);
    const middle = app.layout.anchor(0.5, 0.5);
    this.page.scale.set(scale / board.scale.x);
    this.page.position.set((middle.x - board.x) / board.scale.x, (middle.y - rise / 2 - board.y) / board.scale.x);
    this.content.y = HEADING / 2;
    this.heading.title.y = 36 - (height + HEADING) / 2;
    this.heading.status.y = this.heading.title.y + 60;
    this.veil.draw();
    this.offer();
  }

  /** Tells the HUD where to lay its buttons over the canvas. */
  private offer(): void {
    if (!this.heading) return;
    const inWindow = ({ x, y, width, height }: Box): Box => {
      const [from, to] = [this.content.toGlobal({ x, y }), this.content.toGlobal({ x: x + width, y: y + height })];
      return { x: from.x, y: from.y, width: to.x - from.x, height: to.y - from.y };
    };
    const targets = this.choices.flatMap((choice) => {
      const target = this.targetOf(choice);
      return target ? { ...target, choice, box: inWindow(target.box) } : [];
    });
    if (targets.length === 0) return;
    const title = `${this.heading.title.text}. ${this.heading.status.text}`;
    this.stage.bus.emit({ type: "STAGE/CHOICE_TARGETS", payload: { title, targets } });
  }
}
