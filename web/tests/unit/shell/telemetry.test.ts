import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { EventBus } from "../../../src/core/EventBus";
import { ApiError } from "../../../src/systems/net/errors";
import { Scope } from "../../../src/systems/Scope";
import { reportCrashes } from "../../../src/systems/telemetry/crashes";
import { startTelemetry } from "../../../src/systems/telemetry/measurements";
import { problem } from "./fixtures";

let posts: { url: string; authorization?: string; body }[];

beforeEach(() => {
  vi.useFakeTimers();
  posts = [];
  const page = {
    ...{ window: new EventTarget(), navigator: {}, innerWidth: 400, innerHeight: 700, devicePixelRatio: 2 },
    document: Object.assign(new EventTarget(), { querySelector: () => null, documentElement: { lang: "de" } }),
    fetch: async (url, { headers, body }) =>
      posts.push({ url, authorization: headers.Authorization, body: JSON.parse(body) }),
  };
  for (const [name, value] of Object.entries(page)) vi.stubGlobal(name, value);
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function measure(config, draw) {
  const [scope, bus] = [new Scope(), new EventBus()];
  startTelemetry(scope, bus, config, { token: "secret" }, draw);
  for (let frame = 0; frame < 500; frame++) bus.emit({ type: "FPS", payload: { fps: 58.6, scriptMs: 0.5 } });
  bus.emit({ type: "ROUND_FAILED", payload: { error: new ApiError(problem("loss_limit", 403)) } });
  vi.advanceTimersByTime(90_000);
  scope.dispose();
  expect([bus.listenerCount, vi.getTimerCount()]).toEqual([0, 0]);
}

test("a sampled page sends one bounded batch to the game server", () => {
  measure({ sampleRate: 0.4 }, 0.39);
  expect(posts).toMatchObject([
    {
      url: "/v1/telemetry",
      authorization: "Bearer secret",
      body: { fps: Array(200).fill(59), errors: ["loss_limit"], device: { width: 400, language: "de" } },
    },
  ]);
});

test("a page outside the sample sends nothing", () => {
  measure({ sampleRate: 0.4 }, 0.4);
  measure({ sampleRate: 0 }, 0);
  expect(posts).toEqual([]);
});

test("a studio's own endpoint gets the batch and no token", () => {
  measure({ endpoint: "/collect", sampleRate: 1 }, 0.99);
  expect(posts).toMatchObject([{ url: "/collect", authorization: undefined }]);
});

test("crash reports and their breadcrumbs are bounded, and hold no amounts", () => {
  const [bus, reports] = [new EventBus(), []];
  reportCrashes(new Scope(), bus, (report) => reports.push(report));
  for (let round = 0; round < 80; round++) bus.emit({ type: "WIN_EVALUATED", payload: { total: 987_654_321 } });
  for (let fault = 0; fault < 20; fault++) {
    bus.emit({ type: "ERROR", payload: { code: "broke", error: new Error(`${fault >> 1}`.padEnd(5000, ".")) } });
  }
  expect(reports.map(({ message }) => [message[7], message.length])).toEqual(
    [..."01234"].map((digit) => [digit, 1000]),
  );
  expect(reports[0].breadcrumbs).toHaveLength(50);
  expect(JSON.stringify(reports)).not.toContain("987654321");
});
