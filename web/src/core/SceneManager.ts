import type { Container } from "pixi.js";
import { AbstractDrawable, type Host } from "./AbstractDrawable";
import { Timeline } from "./animation/Timeline";
import type { Layout } from "./Layout";

/** One screen of a game. */
export abstract class Scene extends AbstractDrawable {
  abstract readonly id: string;

  /** Builds what the scene shows. It is still hidden. */
  async prepare(): Promise<void> {}

  /** Runs once the scene is on show. `push` and `replace` wait for it. */
  async enter(): Promise<void> {}

  /** Another scene now covers this one. */
  pause(): void {}

  /** The scene that covered this one has gone. */
  resume(): void {}
}

/** Brings a scene in. A scene that is popped runs it backwards. */
export type Transition = (scene: Container, layout: Pick<Layout, "width" | "height">) => Timeline;

export const Transitions = {
  none: () => Timeline(),
  fade: (scene) => Timeline().to(scene, { from: { alpha: 0 }, alpha: 1, dur: 0.35, ease: "inOutSine" }),
  slide: (scene, { width }) => Timeline().to(scene, { from: { x: width }, x: 0, dur: 0.4, ease: "outCubic" }),
} satisfies Record<string, Transition>;

export interface SceneHost extends Host {
  readonly stage: Container;
  readonly layout: Pick<Layout, "width" | "height">;
}

/** A stack of scenes. Changes happen one at a time, in the order asked. */
export class SceneManager {
  private readonly stack: Scene[] = [];
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly app: SceneHost) {}

  get current(): Scene | undefined {
    return this.stack.at(-1);
  }

  get depth(): number {
    return this.stack.length;
  }

  /** Puts a scene over the current one. */
  async push(scene: Scene, transition: Transition = Transitions.fade): Promise<void> {
    await this.inTurn(async () => {
      const covered = this.current;
      await this.show(scene, covered ? transition : Transitions.none);
      covered?.pause();
      this.stack.push(scene);
      this.announce();
    });
    if (!scene.destroyed) await scene.enter();
  }

  /** Swaps the current scene for another, and destroys it. */
  async replace(scene: Scene, transition: Transition = Transitions.fade): Promise<void> {
    await this.inTurn(async () => {
      await this.show(scene, transition);
      this.stack.pop()?.destroy();
      this.stack.push(scene);
      this.announce();
    });
    if (!scene.destroyed) await scene.enter();
  }

  /** Destroys the current scene, and resumes the one under it. */
  pop(transition: Transition = Transitions.fade): Promise<void> {
    return this.inTurn(async () => {
      const leaving = this.stack.pop();
      if (!leaving) return;
      const entrance = transition(leaving, this.app.layout);
      const dur = entrance.duration;
      await Timeline()
        .run((share) => entrance.seek(dur * (1 - share)), { dur, ease: "linear" })
        .play(this.app.clock);
      leaving.destroy();
      this.current?.resume();
      this.announce();
    });
  }

  destroy(): void {
    for (const scene of this.stack.splice(0).reverse()) scene.destroy();
  }

  private async show(scene: Scene, transition: Transition): Promise<void> {
    try {
      await scene.prepare();
    } catch (error) {
      scene.destroy();
      throw error;
    }
    await transition(scene.attach(this.app.stage), this.app.layout).play(this.app.clock);
  }

  private announce(): void {
    this.app.bus.emit({ type: "SCENE_CHANGED", payload: { id: this.current?.id ?? "" } });
  }

  private inTurn(change: () => Promise<void>): Promise<void> {
    const done = this.queue.then(change);
    // The caller hears of a failure; later changes go on.
    this.queue = done.catch(() => {});
    return done;
  }
}
