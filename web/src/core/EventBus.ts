import type { EventOf, Events } from "./events";

export interface IEventBus {
  /** Subscribes, and returns the function that unsubscribes. */
  on<T extends Events["type"]>(type: T, cb: (e: Extract<Events, { type: T }>) => void): () => void;
  emit(e: Events): void;
}

type Listener = (e: Events) => void;
const EVERY_TYPE = "*";

/** Typed publish and subscribe. The static `on` and `emit` use the page's shared bus. */
export class EventBus implements IEventBus {
  static readonly shared = new EventBus();

  static on<T extends Events["type"]>(type: T, cb: (e: EventOf<T>) => void): () => void {
    return EventBus.shared.on(type, cb);
  }

  static emit(e: Events): void {
    EventBus.shared.emit(e);
  }

  // Lists are replaced, never changed, so a listener may subscribe or leave during an emit.
  private readonly listeners = new Map<string, readonly { call: Listener; active: boolean }[]>();

  on<T extends Events["type"]>(type: T, cb: (e: EventOf<T>) => void): () => void {
    return this.subscribe(type, cb as Listener);
  }

  /** Hears every event, before its own listeners do: for breadcrumbs and recorders. */
  onAny(cb: (e: Events) => void): () => void {
    return this.subscribe(EVERY_TYPE, cb);
  }

  /** Calls listeners in the order they subscribed. One that throws is reported as an `ERROR` and stops no other. */
  emit(e: Events): void {
    for (const key of [EVERY_TYPE, e.type]) {
      for (const listener of this.listeners.get(key) ?? []) {
        try {
          if (listener.active) listener.call(e);
        } catch (error) {
          console.error(error);
          if (e.type !== "ERROR") this.emit({ type: "ERROR", payload: { code: "listener_failed", error } });
        }
      }
    }
  }

  /** How many subscriptions are open. @internal */
  get listenerCount(): number {
    let count = 0;
    for (const list of this.listeners.values()) count += list.length;
    return count;
  }

  private subscribe(key: string, call: Listener): () => void {
    const entry = { call, active: true };
    this.listeners.set(key, [...(this.listeners.get(key) ?? []), entry]);
    return () => {
      entry.active = false;
      this.listeners.set(key, this.listeners.get(key)?.filter((other) => other !== entry) ?? []);
    };
  }
}
