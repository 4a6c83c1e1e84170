import type { Analysis } from "./analysis";
import type { Json, JsonObject, Path } from "./json";

export interface Problem {
  severity: "error" | "warning";
  line: number | null;
  message: string;
  fix: string;
  path: Path;
}

export interface GameFacts {
  id: string;
  kind: string;
  title: string;
  profiles: string[];
  modes: string[];
  bots: string[];
  /** The RTP of the default profile and mode, if that takes no time. */
  quickFigures: Analysis | null;
  /** The file with its tables read in. */
  resolved: JsonObject;
}

/** A text, and what the server makes of it. */
export interface Reading {
  text: string;
  /** Null if the text is not JSON. */
  value: Json;
  game: GameFacts | null;
  problems: Problem[];
}

export interface OnDisk {
  text: string;
  revision: string;
}

/** A null value takes the field away. */
export interface Edit {
  path: Path;
  value: Json;
}

export type Flags = Record<string, string[]>;
export type Task = { task: string } & Record<string, unknown>;

/** The server understood, and said no. Any other error means that it did not answer. */
export class Refused extends Error {}

type Line<T> = { result: T } | { error: string } | { progress: string };

function request(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Response> {
  const headers = { "Content-Type": "application/json" };
  return fetch(`/studio/${path}`, { method, headers, body: JSON.stringify(body), signal: signal ?? null });
}

async function refuseUnlessJson(response: Response): Promise<void> {
  if (!response.headers.get("Content-Type")?.includes("json")) throw new Refused(await response.text());
}

export async function call<T>(method: string, path: string, body?: object): Promise<T> {
  const response = await request(method, path, body);
  await refuseUnlessJson(response);
  const line: Line<T> = await response.json();
  if ("result" in line) return line.result;
  throw new Refused("error" in line ? line.error : line.progress);
}

export interface JobOptions {
  signal: AbortSignal;
  onProgress?(line: string): void;
}

/** Has the server work something out for `text`. Aborting stops the work. */
export async function job<T>(text: string, task: Task, { signal, onProgress }: JobOptions): Promise<T> {
  const response = await request("POST", "jobs", { text, ...task }, signal);
  await refuseUnlessJson(response);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (pending + chunk.value).split("\n");
    pending = lines.pop() ?? "";
    for (const line of lines.map((written): Line<T> => JSON.parse(written))) {
      if ("result" in line) return line.result;
      if ("error" in line) throw new Refused(line.error);
      onProgress?.(line.progress);
    }
  }
  throw new Error("The reply ended early.");
}

export function explain(error: unknown): string {
  if (error instanceof Refused) return error.message.charAt(0).toUpperCase() + error.message.slice(1);
  return "The studio does not answer. Start it again; your edits stay on this page.";
}

/** Flags from values that may be missing: a blank one is left out, and `true` sets a switch. */
export function flags(values: Record<string, string | number | boolean | string[] | null | undefined>): Flags {
  const listed = (value: (typeof values)[string]): string[] => {
    if (Array.isArray(value)) return value;
    return value === true ? [""] : value ? [String(value)] : [];
  };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, listed(value)]));
}
