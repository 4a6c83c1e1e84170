import { serverUrl } from "../../core/serverUrl";
import { errorFrom, NoAnswer } from "./errors";
import { type Call, type Method, REPLY_TIMEOUT_MS } from "./transport";

type Routed = Exclude<Method, "play" | "input" | "leave" | "upload" | "watch">;

const ROUTES: Record<Routed, [verb: string, path: string]> = {
  games: ["GET", "games"],
  openSession: ["POST", "sessions"],
  session: ["GET", "session"],
  closeSession: ["DELETE", "session"],
  game: ["GET", "game"],
  spin: ["POST", "spin"],
  act: ["POST", "act"],
  shown: ["POST", "shown"],
  realityCheck: ["POST", "reality-check"],
  refill: ["POST", "refill"],
  history: ["GET", "rounds"],
  round: ["GET", "rounds/{roundId}"],
  exportRound: ["GET", "rounds/{roundId}/export"],
  fairness: ["GET", "fairness"],
  rotateSeed: ["POST", "fairness/rotate"],
  profile: ["GET", "profile"],
  setName: ["PUT", "profile/name"],
  resetProfile: ["DELETE", "profile"],
  giveUp: ["POST", "runs/give-up"],
  runs: ["GET", "runs"],
  exportRun: ["GET", "runs/{runId}/export"],
  leaderboard: ["GET", "leaderboard"],
  bests: ["GET", "bests"],
  telemetry: ["POST", "telemetry"],
  crash: ["POST", "crashes"],
};

/** False for the calls of live play, which only the socket takes. */
export const hasRoute = (method: Method): method is Routed => method in ROUTES;

/** The address and options of a call's `fetch`. */
export function httpRequest({ method, params, token, key }: Call): [string, RequestInit] {
  if (!hasRoute(method)) throw new TypeError(`${method} needs the socket.`);
  const [verb, template] = ROUTES[method];
  const hasBody = verb === "POST" || verb === "PUT";
  const rest = new Map(Object.entries(params).filter(([, value]) => value !== undefined && value !== null));
  const path = template.replace(/\{(\w+)\}/, (_, name: string) => {
    const value = encodeURIComponent(rest.get(name));
    rest.delete(name);
    return value;
  });
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(key && { "Idempotency-Key": key }),
    ...(hasBody && { "Content-Type": "application/json" }),
  };
  if (hasBody) return [serverUrl(`/v1/${path}`), { method: verb, headers, body: JSON.stringify(params) }];
  const query = rest.size ? `?${new URLSearchParams([...rest])}` : "";
  return [serverUrl(`/v1/${path}${query}`), { method: verb, headers, cache: "no-store" }];
}

export async function sendOverHttp(call: Call): Promise<unknown> {
  const [url, options] = httpRequest(call);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), REPLY_TIMEOUT_MS);
  let response: Response;
  let body: unknown;
  try {
    response = await fetch(url, { ...options, signal: timeout.signal });
    body = response.status === 204 ? {} : await response.json();
  } catch (cause) {
    throw new NoAnswer(`No reply to ${call.method}.`, { cause });
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw errorFrom(body);
  return body;
}
