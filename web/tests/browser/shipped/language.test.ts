import { expect, test } from "vitest";
import { browserSuite, openGame, SHIPPED_SLOTS, startServer } from "../../support";
import { SMALL } from "../stage/probe";
import { planTour } from "./tour";

/** Runs in the page. It plays in English, and turns to Arabic and back wherever the stage says something new. */
async function playAndSwitch(count) {
  const { app, shell, rounds } = window.oddsmith;
  const texts = (node) => (!node.visible ? [] : node.style ? [node.text] : node.children.flatMap(texts));
  const english = () => texts(app.stage).filter((text) => /[a-z]{3}/i.test(text.replace(/<.*?>/g, "")));
  const pause = () => new Promise((next) => setTimeout(next));
  const switchTo = async (language) => {
    await shell.i18n.use([language]);
    await new Promise((drawn) => {
      const stop = app.bus.on("STAGE/REDRAW", () => drawn(stop()));
      shell.store.dispatch({ type: "locale", locale: shell.i18n.locale });
    });
  };
  const [seen, left] = [new Set(), new Set()];
  app.stop();
  app.clock.speed = 1;
  while (rounds.length < count) {
    if (shell.store.getState().round === "IDLE") app.bus.emit({ type: "UI/SPIN" });
    app.clock.advance(0.25);
    await pause();
    const news = english()
      .map((text) => text.replace(/[\d.,]+/g, "#"))
      .filter((text) => !seen.has(text) && seen.add(text));
    if (news.length > 0) {
      await switchTo("ar");
      for (const text of english()) left.add(text);
      await switchTo("en");
    }
    document.querySelector("[data-testid=choices] button")?.click();
  }
  return { seen: [...seen], left: [...left] };
}

browserSuite("a change of language in the middle of a round", () => {
  test.each(SHIPPED_SLOTS)("leaves nothing of the old one on the stage of %s", async (id) => {
    const server = await startServer({ games: [id] });
    const { steps, token } = await planTour(server, id);
    const seeds = steps.flatMap(({ seed, mode }) => (mode ? [] : seed));
    const game = await openGame(server, { game: id, token, query: { seed: seeds.join() }, speed: 1, device: SMALL });
    await game.idle();
    const { seen, left } = await game.page.evaluate(playAndSwitch, seeds.length);
    expect(seen).toContainEqual(expect.stringMatching(/big win/i));
    expect([left, game.errors]).toEqual([[], []]);
  });
});
