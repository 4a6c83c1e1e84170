import { serverUrl } from "../../core/serverUrl";
import type { Scope } from "../Scope";
import { Client } from "./Client";
import { NoAnswer } from "./errors";
import { GameSocket, type SocketHooks } from "./GameSocket";
import { hasRoute, sendOverHttp } from "./http";

/** A client that uses the WebSocket while it is open, and HTTP at all other times, so only live play waits for a socket. */
export function connect(scope: Scope, httpOnly: boolean, hooks: SocketHooks = {}): Client {
  const url = new URL(serverUrl("/v1/ws"), location.origin).href.replace(/^http/, "ws");
  const socket = httpOnly ? undefined : new GameSocket(() => new WebSocket(url), hooks);
  const client = new Client((call) => {
    if (socket?.isOpen) return socket.send(call);
    if (hasRoute(call.method)) return sendOverHttp(call);
    socket?.reconnectNow();
    return Promise.reject(new NoAnswer("This call needs the socket."));
  });
  hooks.onOpen = () => client.retryNow();
  scope.listen(window, "online", () => client.retryNow());
  scope.add(() => {
    client.close();
    socket?.close();
  });
  return client;
}
