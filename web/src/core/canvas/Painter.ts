import {
  type CanvasRenderer,
  type Container,
  clearList,
  Graphics,
  type NineSliceSprite,
  type RenderGroup,
  type Sprite,
  StencilMask,
  type Text,
  updateRenderGroupTransforms,
} from "pixi.js";
import { Particles } from "../Particles";
import { whenIdle } from "../whenIdle";
import { Brush } from "./Brush";
import {
  ClipStep,
  PanelStep,
  ParticlesStep,
  PictureStep,
  ShapesStep,
  SpriteStep,
  type Step,
  TextStep,
  UNCLIP,
} from "./steps";

/** Pixi's flags for visible, renderable and not culled. */
const ON_SHOW = 0b111;

/**
 * Draws a scene on Canvas2D. Pixi's own way batches it as for a GPU first, and sets the whole drawing state again for
 * each view. This knows sprites, panels, text, particles, flat shapes and masks of such shapes, all without tint, and
 * leaves a frame with anything else to Pixi.
 */
export class Painter {
  private readonly brush: Brush;
  /** The scene in the order of drawing. There are none while it holds a kind of view that only Pixi knows. */
  private steps: Step[] | undefined;
  private frozen: { under: Container; picture?: ImageBitmap } | undefined;

  constructor(private readonly renderer: CanvasRenderer) {
    this.brush = new Brush(renderer.canvasContext.rootContext as unknown as CanvasRenderingContext2D);
  }

  paint(root: Container): void {
    const { brush, renderer } = this;
    root.enableRenderGroup();
    const group = root.renderGroup;
    const zoom = renderer.resolution;
    if (group.structureDidChange || zoom !== brush.zoom) this.steps = undefined;
    brush.zoom = zoom;
    // This keeps Pixi from updating lists that it has not made, and has it make them for a frame of its own.
    group.structureDidChange = true;
    if (isPlain(group) && this.draw(root)) {
      group.structureDidChange = false;
      return;
    }
    this.steps = undefined;
    renderer.render(root);
  }

  /**
   * Keeps all that is drawn before `under` as one picture, from the next idle moment until this is called again. It is
   * for what lies almost hidden, and `under` must be inside no mask.
   */
  freeze(under?: Container): void {
    this.frozen?.picture?.close();
    this.steps = undefined;
    const frozen: Painter["frozen"] = under && { under };
    this.frozen = frozen;
    if (!frozen) return;
    whenIdle(() => {
      const steps = this.frozen === frozen && this.stepsBefore(frozen.under);
      if (!steps) return;
      const { width, height } = this.renderer.canvas;
      const canvas = new OffscreenCanvas(width, height);
      const brush = new Brush(canvas.getContext("2d", { alpha: false }) as unknown as CanvasRenderingContext2D);
      brush.zoom = this.brush.zoom;
      if (this.run(steps, brush)) frozen.picture = canvas.transferToImageBitmap();
      this.steps = undefined;
    });
  }

  private stepsBefore(view: Container): Step[] | undefined {
    const root = view.parentRenderGroup?.root;
    const steps: Step[] = [];
    if (root) this.list(root, steps, view);
    return steps;
  }

  private run(steps: readonly Step[], brush: Brush): boolean {
    brush.begin(this.renderer.background.color.toHex());
    try {
      for (const step of steps) if (!step.draw(brush)) return false;
      return true;
    } finally {
      brush.end();
    }
  }

  private draw(root: Container): boolean {
    settle(root.renderGroup);
    if (!this.steps) {
      this.steps = [];
      if (!this.list(root, this.steps)) return false;
    }
    return this.run(this.steps, this.brush);
  }

  /** Adds the steps that draw `view`, and tells whether it could. */
  private list(view: Container, steps: Step[], end?: Container): boolean {
    if (view === end) return false;
    if (view === this.frozen?.under && this.frozen.picture)
      steps.splice(0, steps.length, new PictureStep(this.frozen.picture));
    const { effects = [], children } = view;
    const effect = effects[0];
    const mask = effect instanceof StencilMask && effect.mask instanceof Graphics ? effect.mask : undefined;
    if (effects.length > (mask ? 1 : 0) || view.parentRenderLayer) return false;
    if (mask) steps.push(new ClipStep(mask));
    if (view instanceof Particles) steps.push(new ParticlesStep(view));
    else {
      if (view.renderPipeId) {
        const step = this.stepFor(view);
        if (!step) return false;
        steps.push(step);
      }
      if (view.sortableChildren) view.sortChildren();
      for (const child of children) {
        if (child.localDisplayStatus === ON_SHOW && child.includeInBuild && !this.list(child, steps, end)) return false;
      }
    }
    if (mask) steps.push(UNCLIP);
    return true;
  }

  private stepFor(view: Container): Step | undefined {
    if ((view as Sprite).roundPixels) return undefined;
    const operation = this.renderer.canvasContext.blendModes[view.groupBlendMode] ?? "source-over";
    switch (view.renderPipeId) {
      case "sprite":
        return new SpriteStep(view as Sprite, operation);
      case "nineSliceSprite":
        return new PanelStep(view as NineSliceSprite, operation);
      case "text":
        return new TextStep(view as Text, operation);
      case "graphics":
        return new ShapesStep(view as Graphics, operation);
      default:
        return undefined;
    }
  }
}

/** Whether the root leaves its children as they are, and none of them has a group or an `onRender` of its own. */
function isPlain(group: RenderGroup): boolean {
  const { root } = group;
  root.updateLocalTransform();
  const isAtRest = root.localTransform.isIdentity() && root.alpha === 1 && root.localColor === 0xffffff;
  if (!isAtRest || !root.visible || group.isCachedAsTexture || group.renderGroupChildren.length > 0) return false;
  return (group as unknown as { _onRenderContainers: Container[] })._onRenderContainers.every(isParticles);
}

function isParticles(view: Container): boolean {
  return view instanceof Particles;
}

/** Works out where everything is now. */
function settle(group: RenderGroup): void {
  clearList(group.childrenRenderablesToUpdate.list, 0);
  group.childrenRenderablesToUpdate.index = 0;
  updateRenderGroupTransforms(group);
}
