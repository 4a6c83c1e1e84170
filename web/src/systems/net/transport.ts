import type { Calls } from "../../generated/server";

export type Method = keyof Calls;
export type Params<M extends Method> = Calls[M]["params"];
export type Result<M extends Method> = Calls[M]["result"];

export interface Call {
  method: Method;
  params: object;
  token?: string | undefined;
  /** The idempotency key. It stays the same however often the call is sent. */
  key?: string | undefined;
}

/** Sends a call once. It rejects with an `ApiError` or a `NoAnswer`. */
export type Transport = (call: Call) => Promise<unknown>;

/** How long a reply may take before the call is sent again. */
export const REPLY_TIMEOUT_MS = 12_000;

/** 128 random bits as hex. Unlike `randomUUID`, `getRandomValues` also exists on plain HTTP. */
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Doubles from 250 ms to 8 s. The jitter keeps a restarted server from meeting all its players at once. */
export function backoffMs(failures: number, random = Math.random()): number {
  return Math.min(8000, 250 * 2 ** Math.max(0, failures - 1)) * (0.5 + random / 2);
}
