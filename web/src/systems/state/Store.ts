/** The side of a store that views get: they read and watch, and change nothing. */
export interface ReadableStore<S> {
  getState(): S;
  select<T>(selector: (state: S) => T): T;
  /** Calls `listener` whenever the selected value changes, and returns the function that unsubscribes. */
  watch<T>(selector: (state: S) => T, listener: (value: T) => void): () => void;
}

/** An immutable state that only actions change. */
export class Store<S, A> implements ReadableStore<S> {
  private readonly watchers = new Set<() => void>();

  constructor(
    private readonly reduce: (state: S, action: A) => S,
    private state: S,
  ) {}

  getState(): S {
    return this.state;
  }

  select<T>(selector: (state: S) => T): T {
    return selector(this.state);
  }

  dispatch(action: A): void {
    this.state = this.reduce(this.state, action);
    // A watcher may dispatch. Each one reads the newest state, so none is handed a stale value afterwards.
    for (const watcher of this.watchers) watcher();
  }

  watch<T>(selector: (state: S) => T, listener: (value: T) => void): () => void {
    let last = selector(this.state);
    const watcher = () => {
      const value = selector(this.state);
      if (Object.is(value, last)) return;
      last = value;
      listener(value);
    };
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  /** Like `watch`, and also calls `listener` now. */
  bind<T>(selector: (state: S) => T, listener: (value: T) => void): () => void {
    listener(selector(this.state));
    return this.watch(selector, listener);
  }
}
