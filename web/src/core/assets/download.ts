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

export async function downloadJson(url: string): Promise<unknown> {
  const text = await downloadText(url);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${url} is not JSON: ${error}.`);
  }
}

/** The address of `path`, which is named in the file at `url`. */
export function beside(url: string, path: string): string {
  return new URL(path, new URL(url, globalThis.location?.href)).href;
}
