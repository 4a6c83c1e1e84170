import type { CrashReport, Telemetry } from "../../generated/server";
import { httpRequest } from "../net/http";

/** Sends a report once, even from a page that is closing. A lost report is not worth a retry or a word. */
export function sendReport(
  method: "telemetry" | "crash",
  params: Telemetry | CrashReport,
  token: string | undefined,
  endpoint?: string,
): void {
  // The session's token goes to the game server and nowhere else.
  const [url, options] = httpRequest({ method, params, token: endpoint ? undefined : token });
  fetch(endpoint ?? url, { ...options, keepalive: true }).catch(() => {});
}
