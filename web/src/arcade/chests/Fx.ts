import { Graphics, type Texture } from "pixi.js";
import type { Point } from "../../core/animation/bezier";
import type { Burst, Particles } from "../../core/Particles";
import { type Child, h } from "../../ui/dom";
import { art, type Picture } from "./art";

const MAX_LIVE = 40;
/** How far a floating number rises. */
const RISE = 68;
const LINE = 36;
const INK = 0x24122e;

type Spray = "sparks" | "splinters" | "coins" | "embers" | "stars";
const SPRAYS: Record<Spray, Omit<Burst, "frames" | "x" | "y" | "count">> = {
  sparks: { speed: 420, life: 0.45, size: 24, spin: 6, gravity: 300 },
  splinters: { speed: 480, life: 0.65, size: 22, spin: 12, gravity: 1300, spread: 3.6 },
  coins: { speed: 560, life: 0.8, size: 22, spin: 5, gravity: 1500, spread: 1.9 },
  embers: { speed: 260, life: 1.1, size: 16, spread: 1, gravity: -80 },
  stars: { speed: 700, life: 1.5, size: 40, spin: 4, gravity: 220 },
};

/** Decoration that comes and goes: particles, floating numbers, flights and shakes. Nothing waits for it. */
export class Fx {
  readonly layer = h("div", { class: "chests-fx", "aria-hidden": "true" });
  private readonly textures: Record<Spray, Texture>;
  private readonly centres = new Map<Element, Point>();
  private width = 0;
  /** Numbers fade below this height, and so keep clear of the purse and the meters. */
  ceiling = 0;
  private lastFloat: { place: string; rise: Animation } | undefined;

  constructor(
    private readonly particles: Particles,
    bake: (drawing: Graphics) => Texture,
    private readonly isCalm: () => boolean,
  ) {
    const outline = { color: INK, width: 2.5 };
    this.textures = {
      sparks: bake(new Graphics().star(0, 0, 4, 14, 4.5).fill(0xfff2b0)),
      splinters: bake(new Graphics().poly([0, 3, 20, 0, 26, 8, 4, 11]).fill(0xc98a4b).stroke(outline)),
      coins: bake(
        new Graphics().ellipse(0, 0, 12, 10).fill(0xffc62e).stroke(outline).ellipse(0, 0, 6, 5).fill(0xffe98f),
      ),
      embers: bake(new Graphics().circle(0, 0, 8).fill(0xff6a2b).circle(0, 0, 4).fill(0xffe14d)),
      stars: bake(new Graphics().star(0, 0, 5, 20, 9).fill(0xf0c4ff)),
    };
  }

  arrange(): void {
    this.centres.clear();
    this.width = this.layer.offsetWidth;
  }

  /** The middle of something that keeps its place, in design units. It is measured once, because that forces a layout. */
  centreOf(element: Element): Point {
    const known = this.centres.get(element);
    if (known) return known;
    const [box, frame] = [element.getBoundingClientRect(), this.layer.getBoundingClientRect()];
    const scale = this.width / (frame.width || 1);
    const centre = { x: (box.x + box.width / 2 - frame.x) * scale, y: (box.y + box.height / 2 - frame.y) * scale };
    this.centres.set(element, centre);
    return centre;
  }

  spray(kind: Spray, at: Point, count: number, more: Partial<Burst> = {}): void {
    this.particles.burst({ frames: [this.textures[kind]], ...SPRAYS[kind], ...at, count, ...more });
  }

  /** Moves an element for a moment, unless the player has asked for less motion. */
  move(element: Element, frames: Keyframe[], duration: number, easing = "ease-out"): void {
    if (!this.isCalm()) element.animate(frames, { duration, easing });
  }

  pop(element: Element, scale = 1.18): void {
    this.move(element, [{ scale }, { scale: 1 }], 200);
  }

  shake(element: Element, distance: number): void {
    const frames = [1, -0.8, 0.5, -0.3, 0].map((share) => ({
      translate: `${share * distance}px ${-share * distance * 0.4}px`,
    }));
    this.move(element, frames, 260);
  }

  float(style: string, at: Point, ...content: Child[]): void {
    const drift = (Math.random() - 0.5) * 44;
    const margin = Math.abs(drift) + 68;
    const x = Math.min(Math.max(at.x, margin), this.width - margin);
    // In the top row too, a chest's coins stay a line below its damage.
    const y = Math.max(at.y, this.ceiling + RISE + (style === "coins" ? LINE : 0));
    const rise = this.show(h("b", { class: "chests-float", "data-style": style }, content), { x, y }, 950, [
      { scale: 0.4, translate: "0 0" },
      { scale: 1.2, translate: `${drift * 0.4}px -24px`, offset: 0.14 },
      { scale: 1, translate: `${drift * 0.9}px -54px`, opacity: 1, offset: 0.7 },
      { scale: 0.9, translate: `${drift}px ${-RISE}px`, opacity: 0 },
    ]);
    // Quick hits on one chest could not be read, so each hurries the one before out of its way.
    const place = `${at.x} ${at.y}`;
    if (this.lastFloat?.place === place) this.lastFloat.rise.playbackRate = 6;
    this.lastFloat = { place, rise };
  }

  /** A ring or a flash that grows from a point. */
  flare(style: "strike" | "wave" | "blast" | "dawn", at: Point, duration: number): void {
    if (this.isCalm()) return;
    const rotate = `${Math.random() * 90}deg`;
    this.show(h("i", { class: `chests-flare ${style}` }), at, duration, [
      { scale: 0.2, rotate },
      { scale: 0.8, opacity: 0.9, offset: 0.35 },
      { scale: 1, opacity: 0, rotate },
    ]);
  }

  /** Sends a picture to a counter, which jumps as it arrives. */
  fly(picture: Picture, from: Point, counter: Element): void {
    if (this.isCalm()) return;
    const to = this.centreOf(counter);
    const frames = [
      { translate: "0 0", scale: 1, easing: "ease-out" },
      { translate: "0 -26px", scale: 1.35, offset: 0.28, easing: "ease-in" },
      { translate: `${to.x - from.x}px ${to.y - from.y}px`, scale: 0.6 },
    ];
    this.show(h("i", { class: "chests-flight" }, art(picture)), from, 520, frames, () => this.pop(counter, 1.25));
  }

  banner(style: string, at: Point, ...content: Child[]): void {
    this.layer.querySelector(".chests-banner")?.remove();
    this.show(h("div", { class: `chests-banner ${style}` }, content), at, 1900, [
      { scale: 2, opacity: 0 },
      { scale: 0.94, opacity: 1, offset: 0.1 },
      { scale: 1, offset: 0.16 },
      { scale: 1.04, opacity: 1, offset: 0.85 },
      { scale: 1.2, opacity: 0 },
    ]);
  }

  private show(element: HTMLElement, at: Point, duration: number, frames: Keyframe[], done?: () => void): Animation {
    if (this.layer.childElementCount >= MAX_LIVE) this.layer.firstElementChild?.remove();
    Object.assign(element.style, { left: `${at.x}px`, top: `${at.y}px` });
    this.layer.append(element);
    const still = [{ opacity: 1, offset: 0.7 }, { opacity: 0 }];
    const animation = element.animate(this.isCalm() ? still : frames, duration);
    animation.onfinish = () => {
      element.remove();
      done?.();
    };
    return animation;
  }
}
