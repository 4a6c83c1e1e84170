import type { EventBus } from "../../core/EventBus";
import type { Events } from "../../core/events";
import type { Breadcrumb, CrashReport } from "../../generated/server";
import type { Scope } from "../Scope";
import { deviceProfile } from "./device";

const MOST_BREADCRUMBS = 50;
/** An error in a frame callback repeats sixty times a second. */
const MOST_REPORTS = 5;
const TOO_FREQUENT = new Set<Events["type"]>([
  "CUE",
  "FPS",
  "LOAD_PROGRESS",
  "REEL_STOP",
  "WIN_SHOWN",
  "row:highlight",
]);

/** Only names go into a breadcrumb: never amounts, seeds or tokens. */
function describe(event: Events): string {
  switch (event.type) {
    case "ROUND_STATE":
      return `${event.type} ${event.payload.to}`;
    case "ROUND_EVENT":
      return `${event.type} ${event.payload.event.type}`;
    case "ERROR":
      return `${event.type} ${event.payload.code}`;
    case "UI/OPEN_MODAL":
    case "SCENE_CHANGED":
      return `${event.type} ${event.payload.id}`;
    default:
      return event.type;
  }
}

/** Reports uncaught errors with the events that led up to them. Crashes are never sampled. */
export function reportCrashes(scope: Scope, bus: EventBus, send: (report: CrashReport) => void): void {
  const breadcrumbs: Breadcrumb[] = [];
  const reported = new Set<string>();
  const report = (error: unknown) => {
    const message = String(error).slice(0, 1000);
    if (reported.has(message) || reported.size >= MOST_REPORTS) return;
    reported.add(message);
    const stack = error instanceof Error ? (error.stack ?? "").slice(0, 16_000) : "";
    send({ message, stack, breadcrumbs: [...breadcrumbs], device: deviceProfile() });
  };
  scope.add(
    bus.onAny((event) => {
      if (TOO_FREQUENT.has(event.type)) return;
      breadcrumbs.push({ at: Math.round(performance.now()), message: describe(event) });
      if (breadcrumbs.length > MOST_BREADCRUMBS) breadcrumbs.shift();
    }),
    bus.on("ERROR", ({ payload }) => report(payload.error)),
  );
  scope.listen<ErrorEvent>(window, "error", (event) => report(event.error ?? event.message));
  scope.listen<PromiseRejectionEvent>(window, "unhandledrejection", (event) => report(event.reason));
}
