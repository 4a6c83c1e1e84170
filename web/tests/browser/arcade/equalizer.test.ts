import { expect, test } from "vitest";
import type { Card, File, View } from "../../../src/generated/equalizer";
import { type ArcadeGamePage, browserSuite, openArcade, useServer } from "../../support";
import { useVariant } from "./variant";

const server = useServer({ games: ["equalizer", useVariant("equalizer", { "fights.0.enemy.health": 35 })] });
/** With no card sliding into place, a click need not wait. */
const CALM = { reducedMotion: "reduce" } as const;
const OPTIONS = { game: "equalizer", seed: "e9", speed: 100, device: CALM };
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

function work({ operation, value }: Card, number: number): number {
  return {
    add: number + value,
    subtract: number - value,
    multiply: number * value,
    divide: Math.trunc(number / value),
  }[operation];
}

/** The least distance that up to `plays` cards reach, and the place of the first of them. */
function plan(
  hand: readonly Card[],
  number: number,
  goal: number,
  plays: number,
): { distance: number; place?: number } {
  let best: ReturnType<typeof plan> = { distance: Math.abs(number - goal) };
  for (const [place, card] of plays > 0 ? hand.entries() : []) {
    const { distance } = plan(hand.toSpliced(place, 1), work(card, number), goal, plays - 1);
    if (distance < best.distance) best = { distance, place };
  }
  return best;
}

/** Does something, and waits until the game has answered and takes input again. */
async function move(game: ArcadeGamePage, input: () => Promise<unknown>): Promise<View> {
  await game.page.evaluate("window.before = oddsmith.arcade.view");
  await input();
  await game.until("oddsmith.arcade.view !== window.before && !document.querySelector('.eq[aria-busy=true]')");
  return game.view<View>();
}

const click = (game: ArcadeGamePage, id: string, place = 0) =>
  move(game, () => game.clickOn(`[data-testid=${id}]`, place));

async function beginFight(game: ArcadeGamePage): Promise<View> {
  await game.start();
  await click(game, "choose");
  return click(game, "fight");
}

browserSuite("Equalizer", () => {
  test.for([
    ["the first enemy", {}],
    ["a weaker one, at a round trip of 150 ms", { game: "variant", delayMs: 150 }],
  ] as const)("a fight is won with clicks against %s", async ([, options]) => {
    const game = await openArcade(server, { ...OPTIONS, ...options });
    let view = await beginFight(game);
    const { cards } = (await game.api("game")).sheet as File;
    let hasReadLedger = false;
    while (view.phase === "card" || view.phase === "reply") {
      const plays = view.rounds - view.round + (view.phase === "card" ? 1 : 0);
      const { place } = plan(
        view.hand.flatMap((card) => cards[card] ?? []),
        view.hero.number,
        view.goal,
        plays,
      );
      view = await (place === undefined ? click(game, "endTurn") : click(game, "card", place));
      if (view.turn === 2 && !hasReadLedger) {
        expect(await game.page.getByTestId("ledger").innerText()).toMatch(/Hit: the enemy was farther\s+−20/);
        hasReadLedger = true;
      }
    }
    expect([view.phase, view.wins, hasReadLedger]).toEqual(["reward", 1, true]);
    expect(await game.page.locator(".eq-gifts").innerText()).toContain("You have learned multiplication");
    const [reward] = view.offer;
    expect((await click(game, "take")).drawPile).toContain(reward);
    expect(game.errors).toEqual([]);
  });

  test("the tutorial is played by following the teacher, who explains hit, chip damage and heal", async () => {
    const game = await openArcade(server, OPTIONS);
    await game.start();
    await click(game, "learn");
    const ledgers: string[] = [];
    while ((await game.view<View>()).lesson !== null) {
      const advised = game.page.locator(".is-advised");
      if ((await advised.getAttribute("data-testid")) !== "endTurn") {
        await move(game, () => game.clickOn(".is-advised"));
        continue;
      }
      await game.clickOn(".is-advised");
      await game.page.getByTestId("next").waitFor();
      ledgers.push((await game.page.getByTestId("ledger").innerText()).replace(/\s+/g, " "));
      await game.page.getByTestId("next").click();
      await game.until("!document.querySelector('.eq[aria-busy=true]')");
    }
    expect(ledgers).toHaveLength(4);
    expect(ledgers[0]).toContain("Hit: the enemy was farther −20 Chip: you were 2 away, and lose half −1");
    expect(ledgers[1]).toContain("Heal: you were exact +10");
    expect(await game.page.getByTestId("choose").count()).toBe(4);
    expect(game.errors).toEqual([]);
  });

  test("the keyboard previews and plays, a drag plays only onto the hero, a reload keeps the fight, and it can be restarted", async () => {
    const game = await openArcade(server, { ...OPTIONS, seed: undefined });
    const press = (key: string) => move(game, () => game.page.keyboard.press(key));
    await game.start();
    await press("1");
    const first = await press("f");
    await game.page.keyboard.press("ArrowRight");
    const shown = game.page.getByTestId("hero-number").getByRole("img");
    expect(await shown.getAttribute("aria-label")).toBe(String(first.previews[0]));
    expect((await press("Enter")).hero.number).toBe(first.previews[0]);
    expect((await press("r")).enemy.number).toBe(
      first.intent.type === "play" ? first.intent.result : first.enemy.number,
    );
    const dragTo = async (side: string) => {
      await game.page.getByTestId("card").first().hover({ force: true });
      await game.page.mouse.down();
      await game.page.getByTestId(`${side}-number`).hover({ force: true });
      expect(await game.page.locator(".is-dragged").count()).toBe(1);
      await game.page.mouse.up();
    };
    const { previews } = await game.view<View>();
    await dragTo("enemy");
    expect(await game.page.locator(".is-dragged, .is-chosen").count()).toBe(0);
    expect((await move(game, () => dragTo("hero"))).hero).toMatchObject({ number: previews[0], played: 2 });
    const saved = await press("e");
    expect(saved.turn).toBe(2);

    await game.page.reload();
    await game.ready();
    await game.start();
    expect(await game.view()).toEqual(saved);
    const piles = `Draw ${saved.drawPile.length} · Discard ${saved.discardPile.length}`;
    expect(await game.page.locator(".eq-piles").textContent()).toBe(piles);
    await game.page.getByTestId("restart").click();
    expect(await move(game, () => game.page.getByTestId("confirm").click())).toMatchObject({
      turn: 1,
      restarts: 1,
      hero: { health: first.hero.health },
    });
    expect(game.errors).toEqual([]);
  });

  test("a finger plays a card by a tap, a slip or a drag onto the hero, and not by bringing it back", async () => {
    const game = await openArcade(server, { ...OPTIONS, device: { ...CALM, ...PHONE } });
    await beginFight(game);
    const screen = await game.page.context().newCDPSession(game.page);
    const middle = async (id: string) => {
      const { x, y, width, height } = await game.page.getByTestId(id).first().boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    const touch = async (way: (card: { x: number; y: number }) => { x: number; y: number }[]) => {
      const card = await middle("card");
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [card] });
      for (const point of way(card))
        await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    const played = async (way: Parameters<typeof touch>[0]) => (await move(game, () => touch(way))).hero.played;
    const hero = await middle("hero-number");
    // First, since a tap straight after a flick can be lost.
    expect(await played(() => [])).toBe(1);
    await touch((card) => [hero, card]);
    expect(await game.page.locator(".is-dragged, .is-chosen").count()).toBe(0);
    expect(await played(({ x, y }) => [{ x, y: y - 35 }])).toBe(2);
    expect(await played(() => [hero])).toBe(3);
  });

  test("on a phone in Arabic every screen fits and is accessible, down to a defeat", async () => {
    const game = await openArcade(server, { ...OPTIONS, device: PHONE, query: { lang: "ar" } });
    const inspect = async () => {
      expect(await game.violations()).toEqual([]);
      const strays = `[...document.querySelectorAll(".eq button:not([hidden])")].filter((button) => {
        const { left, top, right, bottom } = button.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
      }).length`;
      expect(await game.page.evaluate(strays)).toBe(0);
    };
    await game.start();
    await inspect();
    await click(game, "choose", 3);
    expect(await game.page.locator(".eq h2").textContent()).toBe("مرج العدّ");
    await inspect();
    await click(game, "fight");
    await inspect();
    await game.page.getByTestId("endTurn").click();
    expect(await game.page.getByTestId("ledger").innerText()).toContain("اضغط ثانية");
    expect((await click(game, "endTurn")).phase).toBe("defeat");
    await inspect();
    await game.page.getByTestId("retire").click();
    await game.ended();
    expect(game.errors).toEqual([]);
  });
});
