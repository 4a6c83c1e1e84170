import {
  type CanvasRenderer,
  type Container,
  clearList,
  Graphics,
  type NineSliceSprite,
  type RenderGroup,
  type RenderOptions,
  type Sprite,
  StencilMask,
  type Text,
  updateRenderGroupTransforms,
} from "pixi.js";
import { Particles } from "../Particles";
import { Brush } from "./Brush";
import { canMakeBitmaps } from "./bitmap";
import { dropsOfCopies } from "./scaledCopies";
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
  type ViewStep,
} from "./steps";

/** Pixi's flags for visible, renderable and not culled. */
const ON_SHOW = 0b111;
/** How many more frames Pixi draws once it has had to: a frame that is given up halfway is paid for twice. */
const REST_FRAMES = 30;

/**
 * Draws a scene on Canvas2D. Pixi's own way batches it as for a GPU first, and sets the whole drawing state again for
 * each view. This knows sprites, panels, text, particles, flat shapes and masks of such shapes, all without tint, and
 * leaves a frame with anything else to Pixi.
 */
export class Painter {
  private readonly brush: Brush;
  /** The scene in the order of drawing. */
  private steps: Step[] | undefined;
  /** The views' steps in the last list. The next one takes them over, with all that they have worked out. */
  private listed = new Map<Container, ViewStep>();
  /** Whether the last frame was not Pixi's. */
  private drewLast = false;
  private covering: Container | undefined;
  /** The first step of `covering`, if that is listed. */
  private coverStart = 0;
  private rest = 0;
  private drops = 0;
  private frozen: { under: Container; picture?: ImageBitmap } | undefined;

  /** Whether this browser has all that it needs. */
  static get isSupported(): boolean {
    return canMakeBitmaps() && "roundRect" in Path2D.prototype;
  }

  constructor(
    private readonly renderer: CanvasRenderer,
    private readonly root: Container,
  ) {
    root.enableRenderGroup();
    renderer.runners.prerender.add(this);
    this.brush = new Brush(renderer.canvasContext.rootContext as unknown as CanvasRenderingContext2D);
  }

  paint(): void {
    const { brush, renderer, root } = this;
    const group = root.renderGroup;
    const zoom = renderer.resolution;
    const drops = dropsOfCopies();
    if (zoom !== brush.zoom || drops !== this.drops) this.forget();
    else if (group.structureDidChange) this.steps = undefined;
    brush.zoom = zoom;
    this.drops = drops;
    if (this.rest > 0) this.rest--;
    else if (isPlain(group) && this.draw()) return;
    else this.rest = REST_FRAMES;
    renderer.render(root);
  }

  /** Pixi calls this before it draws, whoever asked it to. Neither its lists nor the steps outlast the other's frames. */
  prerender({ container }: RenderOptions): void {
    if (container !== this.root || !this.drewLast) return;
    this.root.renderGroup.structureDidChange = true;
    this.drewLast = false;
    this.forget();
  }

  /**
   * Keeps all that is drawn before `under` as one picture, from after this frame until this is called again. It is
   * for what lies almost hidden, and `under` must be inside no mask.
   */
  freeze(under?: Container): void {
    this.frozen?.picture?.close();
    this.steps = undefined;
    const frozen: Painter["frozen"] = under && { under };
    this.frozen = frozen;
    if (!frozen) return;
    setTimeout(() => {
      // After a frame of Pixi's, the scene may hold what the steps would leave out.
      if (this.frozen !== frozen || !this.drewLast) return;
      const steps: Step[] = [];
      this.list(this.root, steps, this.listed, frozen.under);
      const { width, height } = this.renderer.canvas;
      const canvas = new OffscreenCanvas(width, height);
      const brush = new Brush(canvas.getContext("2d", { alpha: false }) as unknown as CanvasRenderingContext2D);
      brush.zoom = this.brush.zoom;
      if (this.run(steps, brush)) frozen.picture = canvas.transferToImageBitmap();
      this.steps = undefined;
    });
  }

  /** Takes `view` to hide the whole scene before it while it is not faded, in place of any other. It must be inside no mask. */
  cover(view: Container): void {
    this.covering = view;
    this.steps = undefined;
  }

  private run(steps: readonly Step[], brush: Brush, first = 0): boolean {
    brush.begin(this.renderer.background.color.toHex());
    try {
      for (let index = first; index < steps.length; index++) if (!steps[index]?.draw(brush)) return false;
      return true;
    } finally {
      brush.end();
    }
  }

  private draw(): boolean {
    settle(this.root.renderGroup);
    this.drewLast = true;
    if (!this.steps) {
      const before = this.listed;
      this.listed = new Map();
      this.steps = [];
      this.coverStart = 0;
      if (!this.list(this.root, this.steps, before)) return false;
    }
    return this.run(this.steps, this.brush, this.covering?.groupAlpha === 1 ? this.coverStart : 0);
  }

  private forget(): void {
    this.steps = undefined;
    this.listed.clear();
  }

  /** Adds the steps that draw `view`, and tells whether it got through: it stops at `end`, or at what it cannot draw. */
  private list(view: Container, steps: Step[], before: ReadonlyMap<Container, ViewStep>, end?: Container): boolean {
    if (view === end) return false;
    if (view === this.frozen?.under && this.frozen.picture) {
      steps.splice(0, steps.length, new PictureStep(this.frozen.picture));
      this.coverStart = 0;
    }
    if (view === this.covering) this.coverStart = steps.length;
    const { effects = [], children } = view;
    const effect = effects[0];
    const mask = effect instanceof StencilMask && effect.mask instanceof Graphics ? effect.mask : undefined;
    if (effects.length > (mask ? 1 : 0) || view.parentRenderLayer) return false;
    if (mask) steps.push(new ClipStep(mask));
    if (view instanceof Particles) steps.push(new ParticlesStep(view));
    else {
      if (view.renderPipeId) {
        const step = before.get(view) ?? stepFor(view);
        if (!step || (view as Sprite).roundPixels) return false;
        step.operation = this.renderer.canvasContext.blendModes[view.groupBlendMode] ?? "source-over";
        this.listed.set(view, step);
        steps.push(step);
      }
      if (children.length > 1 && view.sortableChildren) view.sortChildren();
      // This runs too seldom to be compiled, and an iterator for each view would then cost more than all the rest.
      for (let index = 0; index < children.length; index++) {
        const child = children[index] as Container;
        if (child.localDisplayStatus === ON_SHOW && child.includeInBuild && !this.list(child, steps, before, end))
          return false;
      }
    }
    if (mask) steps.push(UNCLIP);
    return true;
  }
}

function stepFor(view: Container): ViewStep | undefined {
  switch (view.renderPipeId) {
    case "sprite":
      return new SpriteStep(view as Sprite);
    case "nineSliceSprite":
      return new PanelStep(view as NineSliceSprite);
    case "text":
      return new TextStep(view as Text);
    case "graphics":
      return new ShapesStep(view as Graphics);
    default:
      return undefined;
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
  // This keeps Pixi from updating lists that it has not made.
  group.structureDidChange = true;
  clearList(group.childrenRenderablesToUpdate.list, 0);
  group.childrenRenderablesToUpdate.index = 0;
  updateRenderGroupTransforms(group);
  group.structureDidChange = false;
}
