import { ApiError, isTransient, NoAnswer } from "./errors";
import { backoffMs, type Call, type Method, type Params, type Result, randomKey, type Transport } from "./transport";

const READ_ATTEMPTS = 3;

export interface ClientHooks {
  /** Called with false when a queued call cannot get through, and with true when it has. */
  onConnection?(online: boolean): void;
  /** Gives a token in place of one that has expired, or undefined if the session is over. */
  renew?(): Promise<string | undefined>;
}

/** Calls the game server, and sends again what may not have arrived. */
export class Client {
  token: string | undefined;
  hooks: ClientHooks = {};
  private tail: Promise<unknown> = Promise.resolve();
  private readonly sleepers = new Set<() => void>();
  private closed = false;

  constructor(private readonly transport: Transport) {}

  /** For what a player can simply ask for again: it gives up after a few attempts. */
  call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    return this.attempt({ method, params }, READ_ATTEMPTS) as Promise<Result<M>>;
  }

  /** For what must not happen twice and has no idempotency key on the server. */
  callOnce<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    return this.attempt({ method, params }, 1) as Promise<Result<M>>;
  }

  /** For play: calls leave in order, and each is sent under one idempotency key until the server has decided it. */
  enqueue<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    const call = { method, params, key: randomKey() };
    const result = this.tail.then(() => this.attempt(call, Infinity));
    this.tail = result.catch(() => {});
    return result as Promise<Result<M>>;
  }

  /** Cuts every backoff short, as when the network comes back. */
  retryNow(): void {
    for (const wake of this.sleepers) wake();
  }

  close(): void {
    this.closed = true;
    this.retryNow();
  }

  private async attempt(call: Call, limit: number): Promise<unknown> {
    const report = (online: boolean) => limit === Infinity && this.hooks.onConnection?.(online);
    let renewed = false;
    for (let failures = 1; !this.closed; failures++) {
      try {
        const result = await this.transport({ ...call, token: this.token }).catch(async (error: unknown) => {
          if (renewed || !(error instanceof ApiError) || error.code !== "session_expired") throw error;
          const token = await this.hooks.renew?.();
          if (!token) throw error;
          renewed = true;
          this.token = token;
          return this.transport({ ...call, token });
        });
        report(true);
        return result;
      } catch (error) {
        const refusal = error instanceof ApiError ? error : undefined;
        if (!isTransient(error) || refusal?.status === 429) report(true);
        // One failure is often just a socket that died while idle, and not worth a word to the player.
        else if (failures > 1) report(false);
        if (!isTransient(error) || failures >= limit) throw error;
        await this.sleep(refusal?.retryAfterMs ?? backoffMs(failures));
      }
    }
    throw new NoAnswer("The client was closed.");
  }

  private sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, milliseconds);
      this.sleepers.add(wake);
    });
  }
}
