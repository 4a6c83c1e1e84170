// One trial for each limit in docs/operators.md. Each gives a line on what it found.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { frame } from "./Client.mjs";
import { API_KEY } from "./Server.mjs";

const FAR = 1_000_000;
const PING = 9;
const post = (length, body = "") => `POST /v1/sessions HTTP/1.1\r\nHost: a\r\nContent-Length: ${length}\r\n\r\n${body}`;
const secondsSince = (start) => (performance.now() - start) / 1000;
const input = (player, seq) => ({ run: player.run.id, seq, tick: 0, action: null });

async function many(count, make) {
  const made = [];
  while (made.length < count) {
    const batch = Array.from({ length: Math.min(50, count - made.length) }, (_, at) => make(made.length + at));
    made.push(...(await Promise.all(batch)));
  }
  return made;
}

async function bodyBytes(server) {
  const outcomes = [];
  for (const length of [65_536, 65_537, 655_360]) {
    const status = await (await server.connect()).http(post(length, '{"game":"chests"}'.padEnd(length)));
    const socket = await server.socket();
    // Of a frame that is too long the start is enough, and unread bytes would turn the close into a reset.
    socket.stream.write(frame('{"id":1,"method":"games"}'.padEnd(length)).subarray(0, length > 65_536 ? 99 : FAR));
    const reply = await socket.reply();
    outcomes.push([status, reply.closedWith ?? reply.id]);
  }
  assert.deepEqual(outcomes.flat(), [200, 1, 413, 1009, 413, 1009]);
  assert.equal(await (await server.connect()).http(post(2 ** 40)), 413);
  return "65,536 bytes are taken; one more, ten times as many and a terabyte are refused";
}

async function head(server) {
  const ask = async (headers) => (await server.connect()).get("/healthz", headers);
  const ofLength = (length) =>
    `A: ${"a".repeat(length - "GET /healthz HTTP/1.1\r\nHost: a\r\nA: \r\n\r\n".length)}\r\n`;
  const heads = [ofLength(32_768), ofLength(32_769), "A: a\r\n".repeat(99), "A: a\r\n".repeat(100)];
  assert.deepEqual(await Promise.all(heads.map(ask)), [200, 431, 200, 431]);
  return "32 KiB and 100 headers are taken, and one more of either is not";
}

/** Fills an address's share, and then the server. `enter` gives the status of a client's first request. */
function room({ share, all, graceMs, enter, welcome }) {
  return async (server) => {
    const before = server.kilobytes();
    const join = async (address) => {
      const client = await server.connect(address);
      assert.equal(await enter(client), welcome);
      return client;
    };
    const [idlest, next] = [await join(0), await join(0)];
    await many(share - 2, () => join(0));
    assert.equal(await enter(await server.connect(0)), 429);
    await many(all - share, (number) => join(1 + Math.floor(number / share)));
    const each = Math.round((server.kilobytes() - before) / all);
    await sleep(graceMs);
    assert(!idlest.stream.destroyed, "the first was closed while there was room");
    await join(200);
    assert.equal(
      await Promise.race([idlest.closed.then(() => "closed"), sleep(5000, "open", { ref: false })]),
      "closed",
    );
    assert(!next.stream.destroyed, "two gave way to one");
    return `an address gets ${share}; past ${all}, at ${each} KB each, the idlest gives way`;
  };
}

async function sessionsPerPlayer(server) {
  const player = await server.player();
  for (let count = 1; count < 50; count++) await player.call("openSession", { game: "chests" });
  assert((await player.call("session")).result);
  await player.call("openSession", { game: "chests" });
  assert.equal((await player.call("session")).error.status, 401);
  return "the 51st token ends the first";
}

/** Calls until it is refused. What comes back to an allowance in the meantime may be spent too. */
function rate({ burst, perSecond, of, call, prepare }) {
  return async (server) => {
    const start = performance.now();
    const client = await (prepare ? prepare(server) : server.socket());
    for (let taken = 0; ; taken++) {
      const { error } = await call(client, taken);
      assert(taken <= burst + perSecond * secondsSince(start), `${taken} were taken`);
      if (error?.code !== "rate_limited") continue;
      assert(taken >= burst && error.detail.includes(of) && error.retryAfterMs > 0, `after ${taken}: ${error.detail}`);
      return `refused after ${taken} in ${secondsSince(start).toFixed(1)} s, with a burst of ${burst}`;
    }
  };
}

async function playing(server, game) {
  const player = await server.player(game);
  assert((await player.call("play")).result);
  return player;
}

const withToken = (token) => async (server) => Object.assign(await server.socket(), { token });

async function waitingInputs(server) {
  const player = await playing(server);
  const count = 2560;
  for (let seq = 1; seq <= count; seq++) player.send("input", input(player, seq));
  for (let answered = 0; answered < count; answered++) {
    if ((await player.reply()).error?.detail.includes("waiting")) return "a pile of inputs is refused";
  }
  assert.fail("every input was queued");
}

async function uploads(server) {
  const player = await server.player();
  const part = (at, length) => player.call("upload", { at, inputs: Array(length).fill({ tick: 0, action: 0 }) });
  for (let at = 0; at < 100_000; at += 2500) assert((await part(at, 2500)).result);
  assert.equal((await part(100_000, 1)).error.code, "too_large");
  return "100,000 inputs are held, and one more is not";
}

async function amount(server) {
  const operator = await withToken(API_KEY)(server);
  const deposit = (id, units) => operator.call("transfer", { id, player: "p", currency: "EUR", amount: units * 1e6 });
  assert.equal((await deposit("1", 9_007_199_255)).error.status, 400);
  assert.equal((await deposit("2", 9_007_199_254)).result.balance, 9_007_199_254e6);
  assert.equal((await deposit("3", 1)).error.status, 400);
  return "9,007,199,254 units are held, and one more is not";
}

async function unreadPongs(server) {
  const { stream } = await server.socket();
  const [before, pings] = [server.kilobytes(), Buffer.concat(Array(8000).fill(frame("a".repeat(125), PING)))];
  stream.pause();
  let megabytes = 0;
  const isWritten = () => new Promise((done) => stream.write(pings, (error) => done(!error)));
  while (megabytes < 100 && (await Promise.race([isWritten(), sleep(3000, false)]))) megabytes++;
  assert(megabytes < 100 && server.kilobytes() - before < 5000, `it took ${megabytes} MB of pings`);
  return `a socket that is not read stops being heard after ${megabytes} MB of pings`;
}

async function timeouts(server) {
  const isReaderGone = async () => {
    const probe = await server.connect();
    let metrics = "";
    probe.stream.on("data", (chunk) => {
      metrics += chunk;
    });
    await probe.get("/metrics", "Connection: close\r\n");
    return Number(/^oddsmith_connections (\d+)/m.exec(metrics)[1]) <= 2;
  };
  const sending = async (text) => {
    const client = await server.connect();
    client.stream.write(text);
    return client;
  };
  const waits = {
    body: [15, async () => assert.equal(await (await server.connect()).http(post(9, "{")), 400)],
    "socket in a run": [20, async () => (await playing(server, "chests")).closed],
    // It cannot see the close without reading, so it counts the connections: the probe and the slow head stay.
    reader: [
      30,
      async () => {
        (await sending("GET /v1/openapi.json HTTP/1.1\r\nHost: a\r\n\r\n".repeat(500))).stream.pause();
        do await sleep(1000);
        while (!(await isReaderGone()));
      },
    ],
    head: [65, async () => (await sending("GET /healthz HT")).closed],
    socket: [75, async () => (await server.socket()).closed],
  };
  const start = performance.now();
  const time = async ([name, [stated, wait]]) => {
    await Promise.race([wait(), sleep(120_000, null, { ref: false })]);
    const seconds = Math.round(secondsSince(start));
    assert(Math.abs(seconds - stated) <= 6, `a silent ${name} is dropped after ${seconds} s, not ${stated}`);
    return `${name} ${seconds} s`;
  };
  return (await Promise.all(Object.entries(waits).map(time))).join(", ");
}

const UNHURRIED = { callsPerSecondPerSession: FAR, callsPerSecondPerAddress: FAR };

// The fastest rates are set lower, so that a slow machine can outrun them.
export const TRIALS = {
  bodyBytes: { run: bodyBytes },
  head: { run: head },
  connections: {
    run: room({ share: 1000, all: 10_000, graceMs: 2000, enter: (client) => client.get("/none"), welcome: 404 }),
    limits: { sockets: 1 },
  },
  sockets: {
    run: room({ share: 100, all: 8000, graceMs: 15_000, enter: (client) => client.upgrade(), welcome: 101 }),
    limits: { connections: 1000 },
  },
  sessionsPerPlayer: { run: sessionsPerPlayer },
  callsPerSecondPerSession: {
    run: rate({
      burst: 150,
      perSecond: 30,
      of: "this session",
      prepare: withToken("t"),
      call: (to) => to.call("games"),
    }),
  },
  callsPerSecondPerAddress: {
    run: rate({ burst: 150, perSecond: 30, of: "this address", call: (to) => to.call("games") }),
    limits: { callsPerSecondPerAddress: 30 },
  },
  inputsPerSecond: {
    run: rate({
      burst: 200,
      perSecond: 40,
      of: "inputs",
      prepare: playing,
      call: (player, taken) => player.call("input", input(player, taken + 1)),
    }),
  },
  operatorCallsPerSecond: {
    run: rate({
      burst: 150,
      perSecond: 30,
      of: "operator",
      prepare: withToken(API_KEY),
      call: (to) => to.call("remoteConfig"),
    }),
    limits: { operatorCallsPerSecond: 30 },
  },
  sessionsPerMinutePerAddress: {
    run: rate({ burst: 120, perSecond: 2, of: "sessions", call: (to) => to.call("openSession", { game: "chests" }) }),
  },
  runsPerMinutePerAddress: {
    run: rate({
      burst: 600,
      perSecond: 10,
      of: "runs",
      prepare: (server) => server.player(),
      call: (player) => player.call("exportRun", { runId: "none" }),
    }),
    limits: UNHURRIED,
  },
  reportsPerMinutePerAddress: {
    run: rate({ burst: 120, perSecond: 2, of: "reports", call: (to) => to.call("crash", { message: "boom" }) }),
  },
  waitingInputs: { run: waitingInputs, limits: { inputsPerSecond: FAR } },
  uploads: { run: uploads },
  amount: { run: amount },
  unreadPongs: { run: unreadPongs },
  timeouts: { run: timeouts },
};
