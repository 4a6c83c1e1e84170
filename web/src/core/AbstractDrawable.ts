import { Container, type DestroyOptions, Graphics } from "pixi.js";
import type { Timeline } from "./animation/Timeline";
import type { Clock, TickListener } from "./Clock";
import type { IEventBus } from "./EventBus";
import type { EventOf, Events } from "./events";
import type { Box } from "./Layout";

/** What a view lives on. The application is one. */
export interface Host {
  readonly bus: IEventBus;
  readonly clock: Clock;
}

/** The base of every view. All that it subscribes to through these methods ends with `destroy`. */
export abstract class AbstractDrawable extends Container {
  private readonly cleanups = new Set<() => void>();
  private clipping?: Graphics;

  constructor(
    protected readonly host: Host,
    zIndex = 0,
  ) {
    super({ zIndex });
  }

  attach(parent: Container): this {
    parent.addChild(this);
    return this;
  }

  detach(): this {
    this.removeFromParent();
    return this;
  }

  /** Masks the view to these boxes, in a way that both renderers support. */
  clip(boxes: readonly Box[]): void {
    this.clipping ??= this.addChild(new Graphics());
    this.clipping.clear();
    for (const { x, y, width, height } of boxes) this.clipping.rect(x, y, width, height);
    this.mask = this.clipping.fill(0xffffff);
  }

  /** Runs `cleanup` when the view is destroyed. */
  protected own(cleanup: () => void): void {
    this.cleanups.add(cleanup);
  }

  protected listen<T extends Events["type"]>(type: T, cb: (e: EventOf<T>) => void): void {
    this.own(this.host.bus.on(type, cb));
  }

  protected everyFrame(listener: TickListener): void {
    this.own(this.host.clock.add(listener));
  }

  /** Plays a timeline on the host's clock, for no longer than the view lives. */
  protected animate(timeline: Timeline): Timeline {
    const stop = () => timeline.stop();
    const forget = () => void this.cleanups.delete(stop);
    this.cleanups.add(stop);
    timeline.play(this.host.clock).then(forget, (error) => {
      forget();
      this.host.bus.emit({ type: "ERROR", payload: { code: "animation_failed", error } });
    });
    return timeline;
  }

  /** Destroys the view and all its children. Textures belong to the resource manager, and stay. */
  override destroy(_options?: DestroyOptions): void {
    if (this.destroyed) return;
    for (const cleanup of this.cleanups) cleanup();
    this.cleanups.clear();
    this.mask = null;
    super.destroy({ children: true, context: true, style: true });
  }
}
