import { expect, test } from "vitest";
import { type ArcadeGamePage, browserSuite, openArcade, useServer } from "../../support";
import { useShortNumbers } from "./shortNumbers";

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

/** Takes tickets until the books close. */
async function playRun(game: ArcadeGamePage, take: Take) {
  const { page } = game;
  await page.evaluate(WATCH);
  const next = `(() => {
    const sprite = ${BOARD}.takeable.find(({ y }) => y > 90);
    return oddsmith.arcade.view.receipt ? "settled" : sprite && { ...sprite.getGlobalPosition(), lane: sprite.ticket.lane };
  })()`;
  for (let ticket = await page.evaluate(next); ticket !== "settled"; ticket = await page.evaluate(next)) {
    if (ticket) await take(ticket);
    else await page.evaluate("new Promise(requestAnimationFrame)");
  }
  await game.ended();
  return page.evaluate("({ felt, taken })");
}

/** Plays a run in which tickets are taken, and checks that each counted as it looked. */
async function playOut(game: ArcadeGamePage, take: Take) {
  const { page } = game;
  await game.start();
  let { felt, taken } = await playRun(game, take);
  // The run does not wait for a busy machine, which may sleep through all of it.
  for (let retries = 3; retries > 0 && Object.keys(taken).length < 2; retries--) {
    await page.getByTestId("again").click();
    await game.until("oddsmith.arcade.view && oddsmith.arcade.phase === 'playing'");
    ({ felt, taken } = await playRun(game, take));
  }
  expect(Object.keys(taken).length).toBeGreaterThanOrEqual(2);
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
  const server = useServer({ games: ["numbers", useShortNumbers(4)] });
  const device = { viewport: { width: 390, height: 700 } };

  test("a whole run is played with the mouse and ends on its receipt", async () => {
    const game = await openArcade(server, { game: "numbers", speed: 3, device });
    await playOut(game, ({ x, y }) => game.page.mouse.click(x, y + 20));
    expect(await game.violations()).toEqual([]);
  });

  test("at a round trip of 150 ms a touch counts at once, and for what the ticket showed", async () => {
    const game = await openArcade(server, { game: "short", delayMs: 150, device: { ...device, hasTouch: true } });
    await playOut(game, ({ x, y }) => game.page.touchscreen.tap(x, y + 10));
  });

  test("keys take the ticket in their lane, also in Arabic", async () => {
    const game = await openArcade(server, { game: "short", query: { lang: "ar" }, device });
    await playOut(game, ({ lane }) => game.page.keyboard.press(`Key${"ASDFGHJ"[lane]}`));
  });
});
