/** Collects subscriptions, listeners and timers, so that one call ends them all. */
export class Scope {
  private cleanups: (() => void)[] = [];

  add(...cleanups: (() => void)[]): void {
    this.cleanups.push(...cleanups);
  }

  listen<E extends Event>(target: EventTarget, type: string, listener: (event: E) => void): void {
    target.addEventListener(type, listener as EventListener);
    this.add(() => target.removeEventListener(type, listener as EventListener));
  }

  every(milliseconds: number, task: () => void): void {
    const timer = setInterval(task, milliseconds);
    this.add(() => clearInterval(timer));
  }

  dispose(): void {
    for (const cleanup of this.cleanups.splice(0).reverse()) cleanup();
  }
}
