import { hashes, verify } from "@noble/ed25519";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { FileEntry, SignedManifest, ThemeManifest } from "../../generated/theme";

const THEME_FORMAT = 1;

/** A file is not what its studio signed. */
export class IntegrityError extends Error {
  override readonly name = "IntegrityError";
}

/** Checks a manifest's signature, and only then reads it. Needs no `crypto.subtle`, which plain HTTP lacks. */
export function openManifest(text: string, trustedKeys: readonly string[], url: string): ThemeManifest {
  const { key, signature, payload } = readEnvelope(text, url);
  if (!trustedKeys.some((trusted) => trusted.toLowerCase() === key.toLowerCase())) {
    throw new IntegrityError(
      `${url} is signed by ${key}, which is not trusted. Add it to assets.trustedKeys if it is yours.`,
    );
  }
  if (!signatureHolds(signature, payload, key)) {
    throw new IntegrityError(`${url} was changed after it was signed. Pack the theme again.`);
  }
  return JSON.parse(payload) as ThemeManifest;
}

/** Throws unless `bytes` is the file that the manifest lists. */
export async function verifyFile(bytes: ArrayBuffer, entry: FileEntry, url: string): Promise<void> {
  if (bytes.byteLength !== entry.bytes || (await digest(bytes)) !== entry.sha256) {
    throw new IntegrityError(`${url} is not the file that the theme's manifest lists. Pack the theme again.`);
  }
}

async function digest(bytes: ArrayBuffer): Promise<string> {
  const subtle = globalThis.crypto?.subtle;
  return bytesToHex(subtle ? new Uint8Array(await subtle.digest("SHA-256", bytes)) : sha256(new Uint8Array(bytes)));
}

function readEnvelope(text: string, url: string): SignedManifest {
  let envelope: Partial<SignedManifest> = {};
  try {
    envelope = JSON.parse(text) ?? {};
  } catch {
    // Refused below, like any other file that is no manifest.
  }
  const { format, key, signature, payload } = envelope;
  // First, since another format may have other fields.
  if (typeof format === "number" && format !== THEME_FORMAT) {
    throw new Error(`${url} has format ${format}, and this runtime reads format ${THEME_FORMAT}. Update the runtime.`);
  }
  if (format === THEME_FORMAT && [key, signature, payload].every((field) => typeof field === "string")) {
    return envelope as SignedManifest;
  }
  throw new IntegrityError(`${url} is not a signed theme manifest. Make one with \`oddsmith pack\`.`);
}

function signatureHolds(signature: string, payload: string, key: string): boolean {
  hashes.sha512 = sha512;
  try {
    return verify(hexToBytes(signature), utf8ToBytes(payload), hexToBytes(key));
  } catch {
    return false;
  }
}
