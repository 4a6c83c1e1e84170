const [TEXT, CLOSE] = [1, 8];

/** A WebSocket frame of at most 4 GiB, with a mask of zeros. */
export function frame(text, opcode = TEXT) {
  const payload = Buffer.from(text);
  const width = payload.length < 126 ? 0 : payload.length < 65_536 ? 2 : 8;
  const head = Buffer.alloc(6 + width);
  head.set([0x80 | opcode, 0x80 | { 0: payload.length, 2: 126, 8: 127 }[width]]);
  if (width > 0) head.writeUIntBE(payload.length, width === 2 ? 2 : 6, Math.min(width, 4));
  return Buffer.concat([head, payload]);
}

/** HTTP and WebSocket by hand: a library would answer pings, pool connections and refuse to misbehave. */
export class Client {
  token;
  /** The latest `run` that an update has named. */
  run;
  #received = Buffer.alloc(0);
  #wake = () => {};

  constructor(stream) {
    this.stream = stream;
    this.closed = new Promise((done) => stream.once("close", done));
    stream.on("data", (chunk) => {
      this.#received = Buffer.concat([this.#received, chunk]);
      this.#wake();
    });
    stream.on("close", () => this.#wake());
    // A reset is one of the ways to be closed.
    stream.on("error", () => {});
  }

  async #more() {
    if (this.stream.destroyed) throw new Error("the server closed the connection");
    await new Promise((wake) => {
      this.#wake = wake;
    });
  }

  async #take(count) {
    while (this.#received.length < count) await this.#more();
    const taken = this.#received.subarray(0, count);
    this.#received = this.#received.subarray(count);
    return taken;
  }

  /** Sends a request as it is, and gives the reply's status. */
  async http(request) {
    this.stream.write(request);
    while (!this.#received.includes("\r\n\r\n")) await this.#more();
    const head = String(await this.#take(this.#received.indexOf("\r\n\r\n") + 4));
    await this.#take(Number(/content-length: (\d+)/.exec(head)?.[1] ?? 0));
    return Number(head.slice(9, 12));
  }

  get(path, headers = "") {
    return this.http(`GET ${path} HTTP/1.1\r\nHost: a\r\n${headers}\r\n`);
  }

  upgrade() {
    const key = `Sec-WebSocket-Key: ${Buffer.alloc(16).toString("base64")}\r\n`;
    return this.get("/v1/ws", `Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n${key}`);
  }

  send(method, params = {}) {
    this.stream.write(frame(JSON.stringify({ id: 1, method, token: this.token, params })));
  }

  /** The next reply on a socket, or the code that it is closed with. */
  async reply() {
    for (;;) {
      const [first, short] = await this.#take(2);
      const wide = await this.#take({ 126: 2, 127: 8 }[short] ?? 0);
      const payload = await this.#take(wide.length > 0 ? Number.parseInt(wide.toString("hex"), 16) : short);
      if (first % 16 === CLOSE) return { closedWith: payload.readUInt16BE() };
      if (first % 16 !== TEXT) continue;
      const message = JSON.parse(payload);
      if (!message.update) return message;
      this.run = message.update.run ?? this.run;
    }
  }

  call(method, params) {
    this.send(method, params);
    return this.reply();
  }
}
