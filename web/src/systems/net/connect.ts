import type { Scope } from "../Scope";
import { Client } from "./Client";
import { GameSocket } from "./GameSocket";
import { sendOverHttp } from "./http";

/** A client that uses the WebSocket while it is open, and HTTP at all other times, so no call waits for a socket. */
export function connect(scope: Scope, httpOnly: boolean): Client {
  const url = `${location.origin.replace(/^http/, "ws")}/v1/ws`;
  const socket = httpOnly ? undefined : new GameSocket(() => new WebSocket(url));
  const client = new Client((call) => (socket?.isOpen ? socket.send(call) : sendOverHttp(call)));
  scope.listen(window, "online", () => client.retryNow());
  scope.add(() => {
    client.close();
    socket?.close();
  });
  return client;
}
