// Private windows and third-party frames may refuse local storage. The game then runs without a memory.

/** Every entry is `{ format, value }`. One that a later release wrote is neither read nor replaced. */
const FORMAT = 1;

function readEntry(key: string): Record<string, unknown> {
  try {
    const entry: unknown = JSON.parse(localStorage.getItem(`oddsmith.${key}`) ?? "");
    return isRecord(entry) ? entry : {};
  } catch {
    return {};
  }
}

/** What is stored under `key`, or undefined if nothing readable is. */
export function readStored(key: string): unknown {
  const { format, value } = readEntry(key);
  return format === FORMAT ? value : undefined;
}

export function writeStored(key: string, value: unknown): void {
  const { format } = readEntry(key);
  if (typeof format === "number" && format > FORMAT) return;
  try {
    localStorage.setItem(`oddsmith.${key}`, JSON.stringify({ format: FORMAT, value }));
  } catch {
    // See above.
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
