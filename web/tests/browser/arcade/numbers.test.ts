import { expect, test } from "vitest";
import { type ArcadeGamePage, browserSuite, openArcade, useServer } from "../../support";
import { useVariant } from "./variant";

const BOARD = "oddsmith.arcade.presenter.scene";

/** Notes what the board has counted by the end of each press, before any reply can have come, and what the server says. */
const WATCH = `{
  const board = ${BOARD};
  const show = board.show.bind(board);
  Object.assign(window, { felt: {}, taken: {} });
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => Object.assign(felt, Object.fromEntries(board.unconfirmed)));
  }
  board.show = (update) => {
    for (const event of update.events) if (event.type === "taken") taken[event.ticket] = event.value;
    return show(update);
  };
}`;

type Take = (ticket: { x: number; y: number; lane: number }) => Promise<void>;

/** Takes tickets until the server has counted two, hurries to the end, and checks that each counted as it looked. */
async function playOut(game: ArcadeGamePage, take: Take) {
  const { page } = game;
  await game.start();
  await page.evaluate(WATCH);
  const aim = `${BOARD}.takeable.filter(({ y }) => y > 60)
    .map((sprite) => ({ ...sprite.getGlobalPosition(), lane: sprite.ticket.lane }))[0]`;
  do {
    await game.until(`window.aim = ${aim}`);
    await take(await page.evaluate("aim"));
    await game.until(`${BOARD}.unconfirmed.size === 0`);
  } while (await page.evaluate("Object.keys(taken).length < 2"));
  const { felt, taken } = await page.evaluate("({ felt, taken })");
  expect(await page.locator(".numbers-hint").isHidden(), "the hint goes with the first ticket").toBe(true);
  await game.setSpeed(100);
  await game.ended();
  expect(felt).toMatchObject(taken);

  const [run] = (await game.api("runs")).runs;
  const { transcript } = await game.api(`runs/${run.id}/export`);
  expect(transcript.inputs.map(({ action }) => String(action.ticket)).sort()).toEqual(Object.keys(taken).sort());
  const { bank, verdict } = run.outcome;
  const receipt = page.getByTestId("receipt");
  expect(await receipt.getAttribute("data-verdict")).toBe(verdict);
  expect(await receipt.locator(".sum").first().textContent()).toContain(`${bank < 0 ? "−" : ""}${Math.abs(bank)}`);
  expect(game.errors).toEqual([]);
}

browserSuite("Numbers", () => {
  // Its tickets go on falling for longer than a test may last, so a slow machine only takes later ones.
  const server = useServer({ games: [useVariant("numbers", { "clock.run": 1800 })] });
  const device = { viewport: { width: 390, height: 700 } };

  test("a run is played with the mouse and ends on its receipt", async () => {
    const game = await openArcade(server, { game: "variant", device, hasSound: true });
    await playOut(game, ({ x, y }) => game.page.mouse.click(x, y + 20));
    expect(await game.violations()).toEqual([]);
  });

  test("at a round trip of 150 ms a touch counts at once, and for what the ticket showed", async () => {
    const game = await openArcade(server, { game: "variant", delayMs: 150, device: { ...device, hasTouch: true } });
    await playOut(game, ({ x, y }) => game.page.touchscreen.tap(x, y + 10));
  });

  test("a player who took no ticket is no longer told to, once the books are closed", async () => {
    const game = await openArcade(server, { game: "variant", seed: "1", speed: 10, device });
    await game.page.evaluate(`new MutationObserver(() => {
      if (document.querySelector(".numbers-closed")?.hidden === false)
        window.hint ??= { hidden: document.querySelector(".numbers-hint").hidden };
    }).observe(document.body, { subtree: true, attributeFilter: ["hidden"] })`);
    await game.page.getByTestId("play").click();
    await game.ended();
    expect(await game.page.evaluate("window.hint")).toEqual({ hidden: true });
  });

  test("keys take the ticket in their lane, also in Arabic", async () => {
    const game = await openArcade(server, { game: "variant", query: { lang: "ar" }, device });
    await playOut(game, ({ lane }) => game.page.keyboard.press(`Key${"ASDFGHJ"[lane]}`));
  });
});
