import type { EventBus } from "../../core/EventBus";
import type { Telemetry } from "../../generated/server";
import type { Client } from "../net/Client";
import { codeOf } from "../net/errors";
import type { Scope } from "../Scope";
import { deviceProfile } from "./device";
import { sendReport } from "./send";

/** The `telemetry` part of an `EngineConfig`. */
export interface TelemetryConfig {
  /** Where batches are posted, in place of the game server's route. */
  endpoint?: string;
  /** The share of page loads that send any, in place of the server's rate. */
  sampleRate?: number;
}

const FLUSH_MS = 30_000;
/** The server's limit on each list. */
const MOST_VALUES = 200;

/** On a page that is in the sample, gathers timings, frame rates and error codes, and sends them in batches. */
export function startTelemetry(
  scope: Scope,
  bus: EventBus,
  { endpoint, sampleRate = 0 }: TelemetryConfig,
  client: Pick<Client, "token">,
  draw = Math.random(),
): void {
  if (draw >= sampleRate) return;
  let batch: Omit<Telemetry, "device"> | undefined;
  let spinStartedAt: number | undefined;
  const open = () => {
    batch ??= { timings: {}, fps: [], errors: [] };
    return batch;
  };
  const push = <T>(list: T[], value: T) => list.length < MOST_VALUES && list.push(value);
  const time = (name: string, milliseconds: number) => {
    const { timings } = open();
    timings[name] ??= [];
    push(timings[name], Math.round(milliseconds * 100) / 100);
  };
  const timeSinceSpin = (name: string) => spinStartedAt !== undefined && time(name, performance.now() - spinStartedAt);
  const flush = () => {
    if (batch) sendReport("telemetry", { ...batch, device: deviceProfile() }, client.token, endpoint);
    batch = undefined;
  };
  const stopTimingLoad = bus.on("UI/HUD_INSETS", () => {
    time("load", performance.now());
    stopTimingLoad();
  });

  scope.add(
    flush,
    stopTimingLoad,
    bus.on("ROUND_STATE", ({ payload: { to } }) => {
      if (to === "SPIN_REQUESTED") spinStartedAt = performance.now();
      if (to === "RESULT_RECEIVED") timeSinceSpin("spin");
      if (to === "ROUND_END") timeSinceSpin("round");
      if (to === "IDLE") spinStartedAt = undefined;
    }),
    bus.on("FPS", ({ payload }) => {
      push(open().fps, Math.round(payload.fps));
      time("script", payload.scriptMs);
    }),
    bus.on("ERROR", ({ payload }) => push(open().errors, payload.code)),
    bus.on("ROUND_FAILED", ({ payload }) => push(open().errors, codeOf(payload.error))),
    bus.on("CONNECTION_CHANGED", ({ payload }) => payload.online || push(open().errors, "connection_lost")),
  );
  scope.every(FLUSH_MS, flush);
  scope.listen(window, "pagehide", flush);
  scope.listen(document, "visibilitychange", () => document.hidden && flush());
}
