import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { PebblesEvent, PebblesView } from "../../../src/generated/pebbles";
import { browserSuite, openArcade, useServer } from "../../support";
import type { ArcadeGamePage } from "../../support/arcade";
import { useVariant } from "./variant";

const SCENE = "oddsmith.arcade.presenter.scene";

/** What a page is sent on its socket. */
class Traffic {
  bytes = 0;
  tick = 0;
  pebbles = 0;
  isOver = false;
  readonly drops: Extract<PebblesEvent, { type: "dropped" }>[] = [];

  readonly listen = (page: Page) =>
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => this.hear(String(payload))));

  private hear(message: string): void {
    // With the headers of WebSocket, TLS, TCP and IP.
    this.bytes += Buffer.byteLength(message) + 4 + 22 + 52;
    const { update } = JSON.parse(message);
    if (!update) return;
    this.tick = update.tick;
    this.isOver ||= Boolean(update.end);
    if (update.frame) this.pebbles = update.frame.pile.length / 11;
    this.drops.push(...(update.events ?? []).filter(({ type }: PebblesEvent) => type === "dropped"));
  }
}

/** Clicks here and there over the jar, and lets the server answer each. */
async function clickUntil(game: ArcadeGamePage, traffic: Traffic, isDone: () => boolean): Promise<void> {
  const [left, right] = [await game.onScreen(290, 300), await game.onScreen(710, 300)];
  while (!isDone() && !traffic.isOver) {
    const x = left.x + ((traffic.drops.length * 0.382) % 1) * (right.x - left.x);
    await game.page.mouse.click(x, left.y);
    await game.until(`!${SCENE}.hand.unanswered && ${SCENE}.hand.queued === undefined || oddsmith.arcade.run.isOver`);
  }
}

/** A game of two tiers, in which the second drop can make a sunstone. */
const TWO_TIERS = {
  jar: { width: 400, line: 250 },
  tiers: [
    { stone: "garnet", radius: 60, name: "<b>Red</b>" },
    { stone: "sunstone", radius: 130 },
  ],
  ladder: [55, 66],
  "drops.weights": [1],
  // Longer than a slow machine takes to show the warning.
  "overflow.ticks": 3600,
};

browserSuite("Pebbles", () => {
  const server = useServer({ games: ["pebbles", useVariant("pebbles", TWO_TIERS)] });

  test("is played to its end with clicks, partly at a 150 ms round trip and in under 20 KB a second", async () => {
    const traffic = new Traffic();
    const open = async (options: { speed?: number; delayMs?: number; token?: string }) => {
      const game = await openArcade(server, { game: "pebbles", prepare: traffic.listen, ...options });
      await game.start();
      return game;
    };
    const opening = await open({ speed: 25 });
    const token = await opening.token();
    await clickUntil(opening, traffic, () => traffic.pebbles >= 28 || traffic.drops.length >= 70);
    await opening.page.close();

    const distant = await open({ token, delayMs: 150 });
    await distant.until("oddsmith.arcade.run.tick >= oddsmith.arcade.view.readyAt");
    await distant.page.evaluate(`document.addEventListener("pointerdown", () => {
      window.previewAtPress = document.querySelector(".pebbles-next .pebbles-name").textContent;
    }, { once: true })`);
    const [bytes, tick, drops] = [traffic.bytes, traffic.tick, traffic.drops.length];
    await clickUntil(distant, traffic, () => traffic.drops.length >= drops + 5);
    const bytesPerSecond = ((traffic.bytes - bytes) * 60) / (traffic.tick - tick);
    console.info(`Pebbles: ${Math.round(bytesPerSecond)} bytes a second with ${traffic.pebbles} pebbles in motion`);
    expect(bytesPerSecond).toBeLessThan(20_000);
    expect(await distant.page.evaluate("window.previewAtPress"), "the preview moves to the hand at once").toBe("");
    await distant.page.close();

    const closing = await open({ token, speed: 25 });
    await clickUntil(closing, traffic, () => false);
    await closing.ended();
    const { record, over } = await closing.view<PebblesView>();
    expect(over).toBe(true);
    expect(record.drops).toBeGreaterThanOrEqual(traffic.drops.length);
    expect(await closing.page.locator(".pebbles-score").textContent()).toBe(record.score.toLocaleString("en-US"));
    expect((await closing.api("leaderboard")).you.score).toBe(String(record.score));
    expect([opening.errors, distant.errors, closing.errors].flat()).toEqual([]);
  });

  test("is played by keyboard, celebrates a sunstone and warns at the line", async () => {
    const traffic = new Traffic();
    const game = await openArcade(server, { game: "variant", prepare: traffic.listen });
    await game.start();
    const { page } = game;
    expect(await game.violations()).toEqual([]);
    // Each notice is up for only a moment.
    await page.evaluate(`window.notices = new Set(); new MutationObserver((changes) => {
      for (const { addedNodes } of changes) addedNodes.forEach((node) => notices.add(node.textContent));
    }).observe(document.querySelector(".pebbles-notices"), { childList: true, subtree: true })`);
    await page.keyboard.press("Home");
    expect(await page.getByRole("slider").getAttribute("aria-valuetext")).toBe("<b>Red</b> at 15%, above the floor");
    await page.keyboard.press("Space");
    await game.until(`${SCENE}.hand.lead !== undefined`);
    await page.keyboard.press("ArrowDown");
    await game.until(`notices.has("Sunstone!") && notices.has("Over the line!")`);
    await game.setSpeed(100);
    await game.ended();
    expect(traffic.drops.map(({ pebble }) => pebble.x / 16)).toEqual([60, 60]);
    expect((await game.view<PebblesView>()).record).toMatchObject({ score: 66, sunstones: 1 });
    await page.keyboard.press("Enter");
    await page.getByText("Your best 66").waitFor();
    expect(game.errors).toEqual([]);
  });

  test("drops where a sliding finger lifts, on a phone and in Arabic", async () => {
    const traffic = new Traffic();
    const device = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
    const game = await openArcade(server, { game: "pebbles", device, query: { lang: "ar" }, prepare: traffic.listen });
    await game.start();
    expect(await game.page.locator(".pebbles-ladder .pebbles-name").last().textContent()).toBe("حجر الشمس");
    const fingers = await game.page.context().newCDPSession(game.page);
    await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [await game.onScreen(60, 400)] });
    await fingers.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [await game.onScreen(195, 300)] });
    await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => traffic.drops.length).toBe(1);
    expect(Math.abs((traffic.drops[0]?.pebble.x ?? 0) / 16 - 270)).toBeLessThan(3);
    expect(await game.violations()).toEqual([]);
    expect(game.errors).toEqual([]);
  });
});
