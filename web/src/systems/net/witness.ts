import type { Fairness, Proof } from "../../generated/server";
import { isRecord, readStored, writeStored } from "../storage";

// A commitment proves something only to someone who saw it before the round. So this device keeps those that it has
// seen, each with the first nonce that was still to come.

const KEY = "commitments";
const MOST_COMMITMENTS = 200;

let thisVisit: Record<string, unknown> = {};

function seen(): Record<string, unknown> {
  const stored = readStored(KEY);
  return { ...thisVisit, ...(isRecord(stored) ? stored : {}) };
}

export function witness({ commitment, nonce, nextCommitment }: Fairness): void {
  const earlier = seen();
  const fresh = { [commitment]: earlier[commitment] ?? nonce, [nextCommitment]: 0 };
  const others = Object.entries(earlier).filter(([hash]) => !(hash in fresh));
  thisVisit = { ...Object.fromEntries(others.slice(2 - MOST_COMMITMENTS)), ...fresh };
  writeStored(KEY, thisVisit);
}

/** Whether this device saw the round's commitment before the round was played. */
export function wasWitnessed({ commitment, nonce }: Proof): boolean {
  const firstNonce = seen()[commitment];
  return typeof firstNonce === "number" && firstNonce <= nonce;
}
