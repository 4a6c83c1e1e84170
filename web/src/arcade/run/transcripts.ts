import type { Upload } from "../../generated/server";
import { isRecord } from "../../systems/storage";

/** A server closes a socket that sends more than 64 KB at once. */
const MOST_BYTES_A_FRAME = 60_000;

const bytesOf = (value: unknown) => new TextEncoder().encode(JSON.stringify(value ?? null)).length;

/**
 * A transcript, or an exported run, cut into frames: the inputs to upload first, and the rest of it to watch.
 * It is undefined if one piece is too large. What is no transcript is left for the server to refuse.
 */
export function inParts(file: unknown): { parts: Upload[]; transcript: unknown; uploaded?: number } | undefined {
  const transcript = (isRecord(file) && file.transcript) || file;
  if (bytesOf(transcript) <= MOST_BYTES_A_FRAME) return { parts: [], transcript };
  if (!isRecord(transcript) || !Array.isArray(transcript.inputs)) return undefined;
  const rest = { ...transcript, inputs: [] };
  if (bytesOf(rest) > MOST_BYTES_A_FRAME) return undefined;

  const parts: Upload[] = [];
  let room = 0;
  for (const [at, input] of transcript.inputs.entries()) {
    const bytes = bytesOf(input) + 1;
    if (bytes > MOST_BYTES_A_FRAME) return undefined;
    if (bytes > room) {
      parts.push({ at, inputs: [] });
      room = MOST_BYTES_A_FRAME;
    }
    parts.at(-1)?.inputs.push(input);
    room -= bytes;
  }
  return { parts, transcript: rest, uploaded: transcript.inputs.length };
}
