import { Sprite } from "pixi.js";
import type { Stage } from "./Stage";
import { StageView } from "./StageView";

/** One of the theme's props, centred on its origin. */
export class Prop extends StageView {
  private readonly sprite = this.addChild(new Sprite({ anchor: 0.5 }));

  constructor(
    stage: Stage,
    private prop: string,
    private across: number,
    private down = across,
  ) {
    super(stage);
    this.redraws(() => this.draw());
  }

  show(prop: string): void {
    this.prop = prop;
    this.draw();
  }

  resize(across: number, down = across): void {
    this.across = across;
    this.down = down;
    this.draw();
  }

  private draw(): void {
    this.sprite.texture = this.stage.prop(this.prop);
    this.sprite.setSize(this.across, this.down);
  }
}
