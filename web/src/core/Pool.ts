/** Reuses objects that come and go every frame. It owns all that it makes. */
export class Pool<T> {
  private readonly made: T[] = [];
  private readonly free = new Set<T>();

  constructor(
    private readonly create: () => T,
    private readonly reset: (item: T) => void = () => {},
  ) {}

  take(): T {
    for (const item of this.free) {
      this.free.delete(item);
      return item;
    }
    const item = this.create();
    this.made.push(item);
    return item;
  }

  give(item: T): void {
    this.reset(item);
    this.free.add(item);
  }

  /** How many objects it has made. */
  get size(): number {
    return this.made.length;
  }

  /** Hands every object, taken or free, to `dispose`, and forgets it. */
  drain(dispose: (item: T) => void): void {
    this.free.clear();
    for (const item of this.made.splice(0)) dispose(item);
  }
}
