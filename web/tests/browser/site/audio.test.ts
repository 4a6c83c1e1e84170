import { expect, test } from "vitest";
import { browserSuite, COUNT_SCORES, openGame, useServer } from "../../support";

/** Runs in the page: writes down each sound that really starts. */
const LISTEN = `window.heard = [];
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (...times) {
    const audible = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.02);
    if (audible && this.context.state !== "closed") heard.push({ by: "webaudio", loop: this.loop });
    start.apply(this, times);
  };
  const play = HTMLMediaElement.prototype.play;
  HTMLMediaElement.prototype.play = function () {
    return play.call(this).then(() => this.duration > 0 && heard.push({ by: "html5", loop: this.loop }));
  };`;

/** As when a page's policy refuses it. */
const FAILING_WORKER = `window.Worker = class extends EventTarget {
    postMessage() { setTimeout(() => this.onerror(new Event("error"))); }
    terminate() {}
  };`;

browserSuite("sound", () => {
  const server = useServer();
  const device = { viewport: { width: 320, height: 240 } };

  test.each([
    ["webaudio", "", ""],
    ["html5", "", "delete window.AudioContext;"],
    ["webaudio", " with no workers", "delete window.Worker;"],
    ["webaudio", " when its worker fails", FAILING_WORKER],
  ])("a round has effects and music through %s%s", async (by, _, setUp) => {
    const game = await openGame(server, {
      speed: 5,
      device,
      sound: true,
      prepare: (page) => page.addInitScript(LISTEN + setUp),
    });
    await game.spin();
    await game.until("heard.some((sound) => sound.loop)");
    // An effect that is still being synthesised at its moment is dropped, so the first round may have had none.
    const hasEffect = () => game.page.evaluate("heard.some((sound) => !sound.loop)");
    for (let round = 0; round < 5 && !(await hasEffect()); round++) await game.spin();
    expect(await hasEffect()).toBe(true);
    expect(await game.page.evaluate("[...new Set(heard.map((sound) => sound.by))]")).toEqual([by]);
    expect(game.errors).toEqual([]);
  });

  test("sounds are made before the first press, and once, so the first round has them", async () => {
    const prepare = (page) => page.addInitScript(LISTEN + COUNT_SCORES);
    const game = await openGame(server, { speed: 2, device, sound: true, prepare });
    await game.until("scores.sent > 10 && scores.back === scores.sent");
    const sent = await game.page.evaluate("scores.sent");
    await game.spin();
    expect(new Set(await game.page.evaluate("heard.map((sound) => sound.loop)"))).toEqual(new Set([true, false]));
    // The round may have led to a feature, which has music of its own.
    expect(await game.page.evaluate("scores.sent")).toBeLessThanOrEqual(sent + 1);
  });

  test("a muted game is still silent after a reload", async () => {
    const game = await openGame(server, { device, sound: true, prepare: (page) => page.addInitScript(LISTEN) });
    await game.page.keyboard.press("m");
    await game.page.reload();
    await game.ready();
    await game.spin();
    expect(await game.page.evaluate("heard")).toEqual([]);
    await game.page.keyboard.press("m");
    await game.until("heard.some((sound) => sound.loop)");
  });
});
