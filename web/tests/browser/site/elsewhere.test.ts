import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { browserSuite, freePort, GamePage, gameUrl, newContext, useServer } from "../../support";

const port = await freePort();
const site = `http://localhost:${port}`;

browserSuite("a page on another origin", () => {
  const server = useServer({ config: { corsOrigins: [site] } });

  test("loads its theme from the server that it names, and plays there", async () => {
    // A static host, which has the page and its scripts and nothing else.
    const relay = async (url, response) => {
      if (!/^\/(play|assets)\//.test(url)) return response.writeHead(404).end();
      const file = await fetch(server.url + url);
      response.setHeader("Content-Type", file.headers.get("content-type"));
      if (url.startsWith("/assets/")) return response.end(Buffer.from(await file.arrayBuffer()));
      response.end((await file.text()).replace("</head>", `<meta name="oddsmith-server" content="${server.url}/">$&`));
    };
    // The page may still be fetching ahead when the server stops.
    const host = createServer(({ url }, response) => relay(url, response).catch(() => response.destroy()));
    await once(host.listen(port, "127.0.0.1"), "listening");
    onTestFinished(() => void host.close());
    const { token } = await server.api("sessions", undefined, { game: "dragon-lanterns" });
    const page = await (await newContext()).newPage();
    const [socket] = await Promise.all([page.waitForEvent("websocket"), page.goto(gameUrl(site, { token }))]);
    const game = new GamePage(page, server, 20);
    await game.ready();
    await game.spin();
    expect(socket.url()).toBe(`ws://127.0.0.1:${server.port}/v1/ws`);
    expect((await server.api("rounds", token)).rounds).toHaveLength(1);
  });
});
