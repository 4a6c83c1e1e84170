import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Proof } from "../../generated/server";

const isSeed = (text: string) => /^[0-9a-f]{64}$/.test(text);

/** Whether `serverSeed` is the one that the server committed to. */
export function opensCommitment(serverSeed: string, commitment: string): boolean {
  return isSeed(serverSeed) && bytesToHex(sha256(hexToBytes(serverSeed))) === commitment;
}

/** Checks on this device that a round's seed followed from the committed server seed and the player's own. */
export function checkProof(proof: Proof, roundSeed: string): "hidden" | "verified" | "mismatch" {
  const { serverSeed, commitment, clientSeed, nonce } = proof;
  if (serverSeed === null) return "hidden";
  if (!opensCommitment(serverSeed, commitment)) return "mismatch";
  const derived = hmac(sha256, hexToBytes(serverSeed), utf8ToBytes(`${clientSeed}:${nonce}`));
  return bytesToHex(derived) === roundSeed ? "verified" : "mismatch";
}
