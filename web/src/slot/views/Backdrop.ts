import { Sprite } from "pixi.js";
import { Timeline } from "../../core/animation/Timeline";
import { type Burst, Particles } from "../../core/Particles";
import { Still } from "../../core/Still";
import { ZLayers } from "../../core/ZLayers";
import type { Stage } from "../kit/Stage";
import { StageView } from "../kit/StageView";

interface Picture {
  still: Still;
  sprite: Sprite;
  id: string;
  orientation: "landscape" | "portrait";
  release(): void;
}

const MOTES_A_SECOND = 2.5;

/** The picture behind everything, in CSS pixels, and the lights that drift up it. */
export class Backdrop extends StageView {
  private readonly pictures: Picture[] = [];
  private readonly motes: Particles;
  private mote?: Burst;
  private wanted = "base";
  private requested = "";

  constructor(stage: Stage) {
    super(stage, ZLayers.BACKGROUND);
    this.label = "backdrop";
    this.motes = new Particles(stage, 1, stage.density).attach(this);
    this.redraws(() => this.draw());
    this.own(() => this.drop(this.pictures.length));
    this.everyFrame((seconds) => this.drift(seconds));
    this.handle("STAGE/BACKDROP", ({ id }) => {
      this.wanted = id;
      this.draw();
    });
  }

  private draw(): void {
    const { resources, app, player } = this.stage;
    this.mote = this.planMote();
    this.visible = !player.highContrast();
    app.renderer.background.color = this.visible ? resources.theme.colors.background : "#000000";
    for (const { still, sprite, id, orientation } of this.pictures) {
      const texture = resources.findTexture(resources.theme.backgrounds[id]?.[orientation] ?? "");
      still.visible = texture !== undefined;
      if (!texture) continue;
      sprite.texture = texture;
      sprite.scale.set(app.layout.cover(texture));
      sprite.position.set(app.layout.width / 2, app.layout.height / 2);
      still.refresh();
    }
    this.request(resources.theme.backgrounds[this.wanted] ? this.wanted : "base", app.layout.orientation);
  }

  /** The round never waits for a picture: the old one stays until the new one is here. */
  private request(id: string, orientation: Picture["orientation"]): void {
    const { resources, bus } = this.stage;
    const bundle = `${id}/${orientation}`;
    if (bundle === this.requested) return;
    this.requested = bundle;
    const release = resources.retain(bundle);
    const arrive = () => {
      if (this.destroyed || bundle !== this.requested) release();
      else
        this.fadeIn({
          still: new Still(this.stage.app),
          sprite: new Sprite({ anchor: 0.5 }),
          id,
          orientation,
          release,
        });
    };
    resources.loadBundle(bundle).then(arrive, (error) => {
      release();
      bus.emit({ type: "ERROR", payload: { code: "asset_failed", error } });
    });
  }

  private fadeIn(picture: Picture): void {
    this.pictures.push(picture);
    this.addChild(picture.still).content.addChild(picture.sprite);
    this.draw();
    if (this.pictures.length === 1) return;
    const fade = Timeline().to(picture.still, { from: { alpha: 0 }, alpha: 1, dur: 0.6, ease: "inOutSine" });
    this.animate(fade.call(() => this.drop(Math.max(0, this.pictures.indexOf(picture)))));
  }

  private drop(count: number): void {
    for (const { still, release } of this.pictures.splice(0, count)) {
      still.destroy();
      release();
    }
  }

  private drift(seconds: number): void {
    if (!this.mote) return;
    this.mote.count = seconds * MOTES_A_SECOND;
    this.motes.burst(this.mote);
  }

  private planMote(): Burst {
    const { width, height, scale } = this.stage.app.layout;
    return {
      ...this.stage.particle("ambient"),
      x: width / 2,
      y: height * 0.7,
      area: [width, height * 0.6],
      count: 0,
      speed: 46 * scale,
      spread: 0.6,
      life: 8,
      size: 34 * scale,
      opacity: 0.85,
    };
  }
}
