import { createHash, createHmac } from "node:crypto";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Client } from "../../../src/systems/net/Client";
import { ApiError, NoAnswer } from "../../../src/systems/net/errors";
import { checkProof } from "../../../src/systems/net/fairness";
import { GameSocket } from "../../../src/systems/net/GameSocket";
import { httpRequest, sendOverHttp } from "../../../src/systems/net/http";
import { buildSpinRequest, MathApi } from "../../../src/systems/net/MathApi";
import { reportProgress } from "../../../src/systems/net/progress";
import { backoffMs, REPLY_TIMEOUT_MS } from "../../../src/systems/net/transport";
import { wasWitnessed, witness } from "../../../src/systems/net/witness";
import { activity, problem, SEEDED, systems, UNIT } from "./fixtures";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const refusal = (...terms) => new ApiError(problem(...terms));

describe("the queue", () => {
  test("plays each spin once and in order, whatever is lost on the way", async () => {
    const faults = fc.array(fc.constantFrom("none", "request", "reply", "busy", "broken"), { maxLength: 30 });
    await fc.assert(
      fc.asyncProperty(faults, async (planned) => {
        const pending = [...planned];
        const played = new Map();
        const client = new Client(async ({ key, params }) => {
          const fault = pending.shift();
          if (fault === "request") throw new NoAnswer();
          if (fault === "busy") throw refusal("too_soon", 429, { retryAfterMs: 700 });
          if (!played.has(key)) played.set(key, params.stake);
          if (fault === "reply") throw new NoAnswer();
          if (fault === "broken") throw refusal("internal", 500);
          return played.get(key);
        });
        const replies = Promise.all([1, 2, 3, 4].map((stake) => client.enqueue("spin", { stake })));
        await vi.runAllTimersAsync();
        expect(await replies).toEqual([1, 2, 3, 4]);
        expect([...played.values()]).toEqual([1, 2, 3, 4]);
      }),
      SEEDED,
    );
  });

  test("takes a refusal as final, and goes on to the next call", async () => {
    const transport = vi.fn().mockRejectedValueOnce(refusal("insufficient_funds", 402)).mockResolvedValue("next");
    const client = new Client(transport);
    await expect(client.enqueue("spin", {})).rejects.toMatchObject({ code: "insufficient_funds" });
    expect(await client.enqueue("session", {})).toBe("next");
    expect(transport).toHaveBeenCalledTimes(2);
  });

  test("reports an outage from the second failure, and can be woken", async () => {
    const transport = vi.fn().mockRejectedValue(new NoAnswer());
    const client = new Client(transport);
    const reports = [];
    client.hooks.onConnection = (online) => reports.push(online);
    const reply = client.enqueue("spin", {});
    await vi.advanceTimersByTimeAsync(0);
    expect(reports).toEqual([]);
    await vi.advanceTimersByTimeAsync(250);
    transport.mockResolvedValue("done");
    client.retryNow();
    expect(await reply).toBe("done");
    expect([reports[0], reports.at(-1)]).toEqual([false, true]);
  });

  test("renews an expired session once, and keeps the key", async () => {
    const transport = vi.fn().mockRejectedValue(refusal("session_expired", 401));
    const client = new Client(transport);
    client.token = "old";
    client.hooks.renew = async () => "new";
    await expect(client.enqueue("spin", {})).rejects.toMatchObject({ code: "session_expired" });
    const [first, second, third] = transport.mock.calls.flat();
    expect([first.token, second, third]).toEqual(["old", { ...first, token: "new" }, undefined]);
  });

  test("gives up on a read, and never repeats a rotation", async () => {
    const transport = vi.fn().mockRejectedValue(new NoAnswer());
    const client = new Client(transport);
    const results = Promise.allSettled([client.call("history", {}), client.callOnce("rotateSeed", {})]);
    await vi.runAllTimersAsync();
    expect((await results).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
    expect(transport.mock.calls.map(([call]) => call.method).sort()).toEqual([
      ...Array(3).fill("history"),
      "rotateSeed",
    ]);
  });

  test("backs off from 250 ms to 8 s", () => {
    expect([1, 2, 3, 6, 5000].map((failures) => backoffMs(failures, 1))).toEqual([250, 500, 1000, 8000, 8000]);
    expect(backoffMs(3, 0)).toBe(500);
  });

  test("holds only the newest progress through an outage", async () => {
    const transport = vi.fn().mockRejectedValueOnce(new NoAnswer()).mockResolvedValue({});
    const { bus, receive, finish } = systems({}, ({ scope, bus, store }) =>
      reportProgress(scope, bus, store, new Client(transport)),
    );
    receive(0, { events: Array(40) });
    for (const index of [5, 9, 13]) bus.emit({ type: "ROUND_EVENT", payload: { index, event: { type: "freeSpin" } } });
    finish(0);
    await vi.runAllTimersAsync();
    expect(transport.mock.calls.map(([call]) => call.params.shown)).toEqual([5, 5, 40]);
  });
});

describe("the socket", () => {
  function fakeSockets() {
    const made = [];
    const socket = new GameSocket(() => {
      const sent = [];
      made.push({ readyState: 1, sent, send: (text) => sent.push(JSON.parse(text)), close() {} });
      return made.at(-1);
    });
    const reply = (body) => made.at(-1).onmessage({ data: JSON.stringify(body) });
    return { socket, made, reply };
  }

  test("matches replies to calls by id", async () => {
    const { socket, made, reply } = fakeSockets();
    const calls = ["session", "spin"].map((method) => socket.send({ method, params: {}, token: "t", key: "k" }));
    const [first, second] = made[0].sent;
    expect(second).toEqual({ id: first.id + 1, method: "spin", params: {}, token: "t", key: "k" });
    reply({ id: second.id, error: problem("loss_limit", 403) });
    reply({ id: first.id, result: { balance: 3 } });
    await expect(calls[1]).rejects.toMatchObject({ code: "loss_limit" });
    expect(await calls[0]).toEqual({ balance: 3 });
  });

  test.each([
    ["closes", ({ made }) => made[0].onclose()],
    ["falls silent", () => vi.advanceTimersByTime(REPLY_TIMEOUT_MS)],
    ["sends nonsense", ({ made }) => made[0].onmessage({ data: "<html>" })],
  ])("that %s fails its calls and is replaced", async (_, fail) => {
    const parts = fakeSockets();
    const call = parts.socket.send({ method: "spin", params: {} });
    fail(parts);
    await expect(call).rejects.toBeInstanceOf(NoAnswer);
    expect(parts.socket.isOpen).toBe(false);
    vi.advanceTimersByTime(1000);
    expect([parts.made.length, parts.socket.isOpen]).toEqual([2, true]);
  });
});

describe("HTTP", () => {
  test("keeps a parameter inside its place in the address", () => {
    expect(httpRequest({ method: "exportRound", params: { roundId: "a/b?c" } })[0]).toBe("/v1/rounds/a%2Fb%3Fc/export");
    expect(httpRequest({ method: "history", params: { before: 7, limit: undefined } })[0]).toBe("/v1/rounds?before=7");
  });

  test.each([
    [200, "<h1>Sign in to this network</h1>"],
    [404, '{"message":"no route"}'],
  ])("takes a stranger's %i page as no answer", async (status, body) => {
    vi.stubGlobal("fetch", async () => new Response(body, { status }));
    await expect(sendOverHttp({ method: "spin", params: {} })).rejects.toBeInstanceOf(NoAnswer);
  });
});

describe("a spin", () => {
  test("goes from locked inputs through the math result to unlocked ones", async () => {
    const { store, controls: UI, finish } = systems();
    const math = {
      roundId: "r-17",
      stops: [3, 40, 0, 19, 6],
      wins: [{ line: 2, amount: 4 * UNIT, symbols: ["KOI", "KOI", "KOI"] }],
      features: [{ id: "freeGames", spins: 8, multiplier: 3 }],
      nextState: "IDLE",
    };
    const money = { stake: UNIT, payout: 4 * UNIT, balance: 103 * UNIT, events: [], activity: activity() };
    const transport = vi.fn().mockResolvedValue({ ...math, ...money });

    await UI.lockInputs();
    const request = buildSpinRequest({ stake: UI.stake(), session: "s" });
    const result = await new MathApi(new Client(transport), store).spin(request);
    expect(result).toMatchObject(math);
    finish(result.payout);
    expect(UI.maySpin()).toBe(false);
    UI.unlockInputs();

    expect(transport.mock.calls[0][0]).toMatchObject({
      method: "spin",
      params: { stake: UNIT },
      key: expect.stringMatching(/^[0-9a-f]{32}$/),
    });
    expect([store.getState().balance, UI.maySpin()]).toEqual([103 * UNIT, true]);
  });

  test("refuses a stake in currency units", () => {
    expect(() => buildSpinRequest({ stake: 0.5, session: "s" })).toThrow(/millionths/);
  });
});

test("a proof is verified exactly when nothing in it was changed", () => {
  const seeds = fc.uint8Array({ minLength: 32, maxLength: 32 });
  fc.assert(
    fc.property(seeds, fc.string({ minLength: 1 }), fc.nat(), (bytes, clientSeed, nonce) => {
      const serverSeed = Buffer.from(bytes).toString("hex");
      const proof = { serverSeed, clientSeed, nonce, commitment: createHash("sha256").update(bytes).digest("hex") };
      const seed = createHmac("sha256", bytes).update(`${clientSeed}:${nonce}`).digest("hex");
      expect(checkProof(proof, seed)).toBe("verified");
      expect(checkProof({ ...proof, serverSeed: null }, seed)).toBe("hidden");
      const changes = [
        { nonce: nonce + 1 },
        { clientSeed: `${clientSeed}x` },
        { commitment: seed },
        { serverSeed: "zz" },
      ];
      for (const change of changes) expect(checkProof({ ...proof, ...change }, seed)).toBe("mismatch");
    }),
    SEEDED,
  );
});

test("a commitment counts only for rounds that came after this device saw it", () => {
  witness({ commitment: "aa", nonce: 4, nextCommitment: "bb" });
  witness({ commitment: "aa", nonce: 9, nextCommitment: "bb" });
  const asked = [
    ["aa", 3],
    ["aa", 4],
    ["bb", 0],
    ["cc", 0],
  ];
  expect(asked.map(([commitment, nonce]) => wasWitnessed({ commitment, nonce }))).toEqual([false, true, true, false]);
});
