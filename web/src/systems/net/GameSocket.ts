import { isRecord } from "../storage";
import { errorFrom, NoAnswer } from "./errors";
import { backoffMs, type Call, REPLY_TIMEOUT_MS } from "./transport";

interface Waiting {
  resolve(result: unknown): void;
  reject(error: Error): void;
  timer: ReturnType<typeof setTimeout>;
}

/** What a page that plays over the socket hears of it. */
export interface SocketHooks {
  /** A message that answers no call. */
  onPush?(message: Record<string, unknown>): void;
  onOpen?(): void;
  onClose?(): void;
  /** Set by the socket: gives up on a connection that has fallen silent. */
  drop?(): void;
}

/** After this many failures in a row, the network probably bars WebSockets, and it is tried only now and then. */
const FAILURES_BEFORE_REST = 6;
const REST_MS = 60_000;

/** A WebSocket that matches replies to calls by id, and reconnects by itself. */
export class GameSocket {
  private socket: WebSocket | undefined;
  private readonly waiting = new Map<number, Waiting>();
  private nextId = 1;
  private failures = 0;
  private reconnection: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly connect: () => WebSocket,
    private readonly hooks: SocketHooks = {},
  ) {
    hooks.drop = () => this.drop();
    this.open();
  }

  get isOpen(): boolean {
    return this.socket?.readyState === 1;
  }

  send(call: Call): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (!this.isOpen) return reject(new NoAnswer("The socket is closed."));
      const id = this.nextId++;
      // A silent socket is a dead one: phones change networks without closing it.
      this.waiting.set(id, { resolve, reject, timer: setTimeout(() => this.drop(), REPLY_TIMEOUT_MS) });
      this.socket?.send(JSON.stringify({ id, ...call }));
    });
  }

  /** Cuts the wait for the next attempt short. */
  reconnectNow(): void {
    if (this.socket) return;
    clearTimeout(this.reconnection);
    this.open();
  }

  /** Closes the socket for good. */
  close(): void {
    clearTimeout(this.reconnection);
    if (this.socket) {
      this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
      this.socket.close();
      this.socket = undefined;
    }
    for (const { reject, timer } of this.waiting.values()) {
      clearTimeout(timer);
      reject(new NoAnswer("The socket closed before the reply."));
    }
    this.waiting.clear();
  }

  private open(): void {
    try {
      this.socket = this.connect();
    } catch {
      // Some web views have no WebSocket, or forbid it. Calls then go over HTTP.
      return;
    }
    this.socket.onopen = () => this.hooks.onOpen?.();
    this.socket.onclose = () => this.drop();
    this.socket.onmessage = ({ data }) => this.receive(data);
  }

  private drop(): void {
    this.close();
    this.failures++;
    const wait = this.failures > FAILURES_BEFORE_REST ? REST_MS : backoffMs(this.failures + 2);
    this.reconnection = setTimeout(() => this.open(), wait);
    this.hooks.onClose?.();
  }

  private receive(data: unknown): void {
    const reply = parsed(data);
    if (reply && "update" in reply) {
      this.hooks.onPush?.(reply);
      return;
    }
    const id = Number(reply?.id);
    const call = this.waiting.get(id);
    if (!reply || !call) {
      // Which call this answers is unknown, so all of them are sent again.
      this.drop();
      return;
    }
    this.failures = 0;
    this.waiting.delete(id);
    clearTimeout(call.timer);
    if ("result" in reply) call.resolve(reply.result);
    else call.reject(errorFrom(reply.error));
  }
}

function parsed(data: unknown): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(String(data));
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
