const RETRY_DELAYS_MS = [300, 1200];

/** Fetches a file. A dropped connection or a busy server is tried again; a missing file is not. */
export async function download(url: string, init?: RequestInit): Promise<ArrayBuffer> {
  for (let attempt = 0; ; attempt++) {
    let cause = "";
    let lasting = false;
    try {
      const response = await fetch(url, init);
      if (response.ok) return await response.arrayBuffer();
      cause = `the server answered ${response.status}`;
      lasting = response.status < 500 && response.status !== 429;
    } catch (error) {
      cause = String(error);
    }
    const delay = RETRY_DELAYS_MS[attempt];
    if (lasting || delay === undefined) throw new Error(`${url} could not be loaded: ${cause}.`);
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}

export async function downloadText(url: string, init?: RequestInit): Promise<string> {
  return new TextDecoder().decode(await download(url, init));
}

const STRING = /"(?:[^"\\\n]|\\.)*"/.source;
const COMMENTS = new RegExp(`${STRING}|//.*|/\\*[^]*?\\*/`, "g");
const TRAILING_COMMAS = new RegExp(`${STRING}|,(?=\\s*[}\\]])`, "g");

/** Reads JSON as editors save it: in UTF-8 or UTF-16, with a byte order mark, comments or trailing commas. */
export function parseJson(bytes: ArrayBuffer, url: string): unknown {
  const [first, second] = new Uint8Array(bytes);
  const encoding = first === 0xff || second === 0 ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
  // Spaces take the place of what goes, so that an error's position stays true.
  const blank = (match: string) => (match.startsWith('"') ? match : match.replace(/./g, " "));
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return JSON.parse(text.replace(COMMENTS, blank).replace(TRAILING_COMMAS, blank));
  } catch (error) {
    throw new Error(`${url} must be JSON, saved as UTF-8 or UTF-16. ${error}`);
  }
}

export async function downloadJson(url: string): Promise<unknown> {
  return parseJson(await download(url), url);
}

/** The address of `path`, which is named in the file at `url`. */
export function beside(url: string, path: string): string {
  return new URL(path, new URL(url, globalThis.location?.href)).href;
}
