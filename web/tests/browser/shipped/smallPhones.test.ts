import { expect, test } from "vitest";
import { browserSuite, gameUrl, openGame, startServer } from "../../support";
import { SMALL } from "../stage/probe";
import { startRound } from "./tour";

const UPRIGHT = { viewport: { width: 320, height: 568 } };

/** Runs in the page. Notes and offers leave by themselves after these times, which a slow machine could reach. */
const KEEP_TOASTS = `{
  const set = setTimeout;
  window.setTimeout = (run, ms, ...rest) => (ms === 5000 || ms === 15000 ? 0 : set(run, ms, ...rest));
}`;

async function open(id, options = {}) {
  const prepare = (page) => page.addInitScript(KEEP_TOASTS);
  return openGame(await startServer({ games: [id] }), { game: id, device: UPRIGHT, prepare, ...options });
}

/** The classes of the elements that lie over any of the stage's views with these labels. */
function covering(game, selector, labels) {
  return game.page.evaluate(
    ([selector, labels]) => {
      for (const animation of document.getAnimations()) animation.finish();
      const views = labels.flatMap((label) => window.oddsmith.app.stage.getChildrenByLabel(label, true));
      const elements = [...document.querySelectorAll(selector)];
      if (views.length < labels.length || elements.length === 0) return ["nothing to compare"];
      const over = elements.filter((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const boxes = views.map((view) => view.getBounds());
        return boxes.some((box) => left < box.right && right > box.left && top < box.bottom && bottom > box.top);
      });
      return over.map(({ className }) => className);
    },
    [selector, labels],
  );
}

browserSuite("the shipped slots on a small phone", () => {
  test("a pick's Collect stays clear of Spin, a note of the picks left, and a reload brings no note", async () => {
    const game = await open("midnight-fair", { query: { seed: "286" } });
    const { page } = game;
    const collect = page.getByRole("button", { name: "Collect" });
    await startRound(game, undefined);
    await page.getByRole("button", { name: "Pick 1", exact: true }).click();
    const [button, spin] = [await collect.boundingBox(), await page.getByTestId("spin").boundingBox()];
    expect(button.y + button.height).toBeLessThan(spin.y - 4);
    expect(button.height).toBeGreaterThan(36);

    const note = await page.evaluate('oddsmith.shell.i18n.t("notice.resumed")');
    await page.evaluate((text) => void window.oddsmith.shell.toasts.show(text), note);
    expect(await covering(game, ".toast", ["status", "chest"])).toEqual([]);

    await page.goto(gameUrl(game.server.url, { game: "midnight-fair", query: { tutorial: "1" } }));
    await game.ready();
    await collect.waitFor();
    expect(await page.locator(".toast").allInnerTexts()).toEqual([]);

    await page.goto(gameUrl(game.server.url, { game: "midnight-fair", query: { lang: "de" } }));
    const lines = (button) => {
      const words = document.createRange();
      words.selectNodeContents(button);
      return words.getClientRects().length;
    };
    expect(await page.getByRole("button", { name: "Gewinn nehmen" }).evaluate(lines)).toBe(1);
  });

  test.each([UPRIGHT, SMALL])(
    "the offer of a tour leaves the jackpots and the trail in sight at $viewport",
    async (device) => {
      const game = await open("midnight-fair", { query: { tutorial: "1" }, device });
      await game.until('oddsmith.scenes.current.id === "SlotMachine"');
      expect(await covering(game, ".toast", ["jackpots", "trail"])).toEqual([]);
    },
  );

  test("on its side, the toolbar stays clear of the gauges", async () => {
    const game = await open("tidepool", { device: SMALL });
    await game.until('oddsmith.scenes.current.id === "SlotMachine"');
    expect(await covering(game, ".hud-top button", ["meter", "symbolUpgrade"])).toEqual([]);
  });

  test("on its side, the tour's card leaves the control that it is about in sight", async () => {
    const query = { tutorial: "1", lang: "de", jurisdiction: "DE" };
    const { page } = await open("tidepool", { query, device: { ...SMALL, reducedMotion: "reduce" } });
    // The margin of a simulated return is not left out here either.
    expect(await page.getByTestId("odds").innerText()).toMatch(/96,0\s%\s±\s0,1$/);
    await page.getByRole("button", { name: "Rundgang starten" }).click();
    for (const step of ["stake", "spin", "paytable", "menu"]) {
      const card = await page.locator("dialog.tour").boundingBox();
      const control = await page.locator(`[data-tour=${step}]`).boundingBox();
      expect(card.y + card.height < control.y || control.y + control.height < card.y, step).toBe(true);
      await page.locator("dialog.tour .primary").click();
    }
  });

  test("Buy bonus opens on the buy, and its round is labelled with its cost", async () => {
    const game = await open("aurora-peaks", { query: { seed: "1" } });
    const { page } = game;
    const meter = page.getByTitle("Choose a stake");
    await game.idle();
    expect(await meter.textContent()).toBe("Stake 1.00");
    await page.getByTestId("modes").click();
    const buy = game.dialog("modes").locator("[data-mode-id=buy] button");
    const { y, height } = await buy.boundingBox();
    expect(y + height).toBeLessThan(UPRIGHT.viewport.height - 12);
    expect(await game.dialog("modes").locator("[data-mode-id=ante]").innerText()).toContain("about twice as often");
    await buy.click();
    await page.getByTestId("confirm").click();
    await expect.poll(() => meter.textContent()).toBe("Cost 100.00");
  });
});
