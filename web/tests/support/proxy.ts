import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";
import type { TestServer } from "./server";

/** A network between the browser and the test's server that can be made to fail, and adds `delayMs` to a round trip. It ends with the test. */
export async function faultyNetwork(server: TestServer, delayMs = 0) {
  const sockets = new Set<Socket>();
  let state: "up" | "down" | "losingReply" = "up";
  const cut = () => {
    state = "down";
    for (const socket of sockets) socket.destroy();
  };
  const later = (task: () => unknown) => (delayMs ? setTimeout(task, delayMs / 2) : task());
  const proxy = createServer({ noDelay: true }, (browser) => {
    if (state === "down") return void browser.destroy();
    const upstream = connect({ port: server.port, host: "127.0.0.1", noDelay: true });
    for (const socket of [browser, upstream]) {
      sockets.add(socket);
      socket.on("error", () => {});
      socket.on("close", () => {
        sockets.delete(socket);
        later(() => [browser.end(), upstream.end()]);
      });
    }
    browser.on("data", (bytes) => later(() => upstream.write(bytes)));
    upstream.on("data", (bytes) =>
      state === "losingReply" && bytes.includes('"roundId"') ? cut() : later(() => browser.write(bytes)),
    );
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => {
    cut();
    proxy.close();
  });
  return {
    origin: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    cut,
    /** Lets the next spin reach the server, and goes down just as its reply sets out. */
    loseNextRound() {
      state = "losingReply";
    },
    restore() {
      state = "up";
    },
  };
}
