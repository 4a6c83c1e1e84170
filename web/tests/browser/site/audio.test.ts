import { expect, test } from "vitest";
import { browserSuite, openGame, useServer } from "../../support";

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

browserSuite("sound", () => {
  const server = useServer();
  const device = { viewport: { width: 320, height: 240 } };

  test.each([
    ["webaudio", ""],
    ["html5", "delete window.AudioContext;"],
  ])("a round has effects and music through %s", async (by, setUp) => {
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
