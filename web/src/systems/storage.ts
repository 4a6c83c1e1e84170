// Private windows and third-party frames may refuse local storage. The game then runs without a memory.

/** What is stored under `key`, or undefined if nothing readable is. */
export function readStored(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`oddsmith.${key}`) ?? "");
  } catch {
    return undefined;
  }
}

/** Stores `value`; undefined removes the key. */
export function writeStored(key: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(`oddsmith.${key}`);
    else localStorage.setItem(`oddsmith.${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
