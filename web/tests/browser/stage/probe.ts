import { expect } from "vitest";

/**
 * Runs in the page. It reads what is drawn from the scene graph alone: each sprite's texture and where it stands, and
 * each text. It keeps a reading for every event of a round in `window.readings`.
 */
function install() {
  const { app } = window.oddsmith;
  const drawn = (node, label) =>
    !node.visible ? [] : node.label === label ? [node] : node.children.flatMap((child) => drawn(child, label));
  const texts = (node) =>
    !node.visible ? [] : node.style ? [node.text.replace(/[\u202b\u202c]/g, "")] : node.children.flatMap(texts);
  const textsOf = (label) => drawn(app.stage, label).flatMap(texts);
  const nameOf = (symbol) => {
    const { label, destroyed } = symbol.getChildByLabel("face", true).texture;
    const found = Object.entries(app.resources.theme.symbols).find(([, art]) => art.still === label);
    return found && !destroyed ? found[0] : `not at rest: ${label}`;
  };

  window.read = () => {
    const reels = app.stage.getChildByLabel("reels", true);
    const boxes = reels.mask.context.instructions[0].data.path.shapePath.shapePrimitives.map(({ shape }) => shape);
    const cellOf = ({ x, y }) => {
      const reel = boxes.findIndex((box) => box.contains(x, y));
      if (reel < 0) return null;
      const rows = reels.children[reel].children.length - 2;
      const row = ((y - boxes[reel].y) / boxes[reel].height) * rows - 0.5;
      return [reel, Math.round(row * 1000) / 1000 + 0];
    };
    const screen = boxes.map(() => []);
    for (const symbol of reels.children.flatMap((reel) => drawn(reel, "symbol"))) {
      const cell = cellOf({ x: symbol.x, y: symbol.y - symbol.pivot.y });
      if (cell) screen[cell[0]][cell[1]] = nameOf(symbol);
    }
    const winners = drawn(app.stage, "winners").flatMap((layer) => drawn(layer, "symbol"));
    return {
      screen,
      winners: winners.map((symbol) => `${cellOf(symbol)} ${nameOf(symbol)}`).sort(),
      balls: drawn(app.stage, "ball")
        .map((ball) => `${cellOf(ball)} ${texts(ball)}`)
        .sort(),
      ...Object.fromEntries(
        ["amount", "freeGames", "respins", "cascades", "banner", "caption"].map((label) => [label, textsOf(label)]),
      ),
      win: Number(document.querySelector("[data-testid=win]").dataset.amount),
    };
  };
  window.readings = [];
  window.heard = [];
  app.bus.onAny((event) => {
    if (event.type === "ROUND_EVENT_SHOWN") window.readings.push({ index: event.payload.index, ...window.read() });
    if (event.type === "ERROR") window.heard.push({ type: "ERROR", payload: String(event.payload.error?.stack) });
    else if (/^(CUE|REEL_STOP|ANTICIPATION|BIG_WIN|FEATURE_TRIGGERED)$/.test(event.type)) {
      window.heard.push({ ...event, time: app.clock.time });
    }
  });
}

/** Installs the probe before the first frame of the game, on this load and every reload. */
export function probe(page) {
  return page.addInitScript(`{
    let devtools;
    Object.defineProperty(window, "oddsmith", { get: () => devtools, set(value) { devtools = value; (${install})(); } });
  }`);
}

/** Software drawing costs by the pixel. */
export const SMALL = { viewport: { width: 568, height: 320 } };

export async function heard(game, type) {
  return (await game.page.evaluate("heard")).filter((event) => event.type === type);
}

/** Checks every reading since the last call against the round that the server has stored, and returns that round. */
export async function expectShownAsSent(game, from = 0) {
  const [{ lastRound: round, balance }, { sheet }] = await Promise.all([game.api("session"), game.api("game")]);
  const readings = await game.page.evaluate("readings.splice(0)");
  const money = (credits) => Math.floor((credits * round.stake) / sheet.cost);
  // Only the digits, since the currency's sign is the HUD's affair.
  const digits = (text) => Math.round(Number(/[\d,]+\.\d+/.exec(text)?.[0].replaceAll(",", "")) * 1e6);
  const numbers = ([text = ""]) => text.match(/\d+/g)?.map(Number);

  expect(readings.map(({ index }) => index)).toEqual([...round.events.keys()].slice(from));
  let screen = [];
  let coins = [];
  for (const [index, event] of round.events.entries()) {
    if (event.screen) screen = event.screen;
    if (event.type === "spin") coins = [];
    if (event.type === "wildExpanded")
      screen = screen.map((reel, at) => (at === event.cell[0] ? reel.map(() => event.symbol) : reel));
    coins = [...coins, ...(event.coins ?? event.landed ?? [])];
    const shown = readings[index - from];
    if (!shown) continue;

    const where = `event ${index} (${event.type})`;
    const lit = (cells) => [...new Set(cells.map(([reel, row]) => `${reel},${row} ${screen[reel][row]}`))].sort();
    expect(shown.screen, where).toEqual(screen);
    if (event.type === "wins") {
      expect(shown.winners, where).toEqual(coins.length > 0 ? [] : lit(event.wins.flatMap(({ cells }) => cells)));
      expect([digits(shown.amount[0]), shown.win], where).toEqual([money(event.credits), money(event.total)]);
    }
    if (event.type === "freeGamesAwarded") expect(shown.winners, where).toEqual(lit(event.cells));
    if (event.type === "freeSpin")
      expect(numbers(shown.freeGames).slice(0, 2), where).toEqual([event.number, event.of]);
    if (event.type === "cascade" && event.multiplier > 1)
      expect(numbers(shown.cascades), where).toEqual([event.multiplier]);
    if (event.type === "holdStarted" || event.type === "respin") {
      const balls = shown.balls.map((ball) => `${ball.split(" ")[0]} ${digits(ball.slice(ball.indexOf(" ")))}`);
      expect(balls, where).toEqual(coins.map(({ cell, credits }) => `${cell} ${money(credits)}`).sort());
      if (event.respins > 0) expect(numbers(shown.respins), where).toEqual([event.respins]);
    }
    if (event.type === "roundEnded" && shown.banner.length > 0)
      expect(digits(shown.banner[1]), where).toBe(round.payout);
  }
  expect([await game.amount("win"), await game.amount("balance")]).toEqual([round.payout, balance]);
  expect([...game.errors, ...(await heard(game, "ERROR"))]).toEqual([]);
  return round;
}
