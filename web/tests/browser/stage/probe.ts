import { expect } from "vitest";
import { digits, expectFeatureShown, numbers } from "./featureChecks";

/**
 * Runs in the page. It reads what is drawn from the scene graph alone: each sprite's texture and where it stands, and
 * each text. It keeps a reading for every event of a round in `window.readings`.
 */
function install() {
  const { app } = window.oddsmith;
  const drawn = (node, label) =>
    !node.visible ? [] : node.label === label ? [node] : node.children.flatMap((child) => drawn(child, label));
  const texts = (node) =>
    !node.visible
      ? []
      : node.style
        ? [node.text.replace(/[\u202b\u202c\u2066\u2069]/g, "").replace(node.style.tagStyles ? /<\/?\w+>/g : /^$/, "")]
        : node.children.flatMap(texts);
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
      const rows = drawn(reels.children[reel], "symbol").length - 2;
      const row = ((y - boxes[reel].y) / boxes[reel].height) * rows - 0.5;
      return [reel, Math.round(row * 1000) / 1000 + 0];
    };
    const screen = boxes.map(() => []);
    for (const symbol of reels.children.flatMap((reel) => drawn(reel, "symbol"))) {
      const cell = cellOf({ x: symbol.x, y: symbol.y - symbol.pivot.y });
      if (cell) screen[cell[0]][cell[1]] = nameOf(symbol);
    }
    const winners = drawn(app.stage, "winners").flatMap((layer) => drawn(layer, "symbol"));
    const nearest = (label, point) => {
      const distance = (node) => Math.hypot(node.getGlobalPosition().x - point.x, node.getGlobalPosition().y - point.y);
      return drawn(app.stage, label)
        .sort((a, b) => distance(a) - distance(b))
        .slice(0, 1)
        .flatMap(texts);
    };
    const [disc] = drawn(app.stage, "disc");
    const [ball] = drawn(app.stage, "falling");
    const gauge = (label) => [label, drawn(app.stage, label).flatMap((node) => drawn(node, "count").flatMap(texts))];
    return {
      screen,
      held: drawn(app.stage, "holding")
        .map((hold) => `${cellOf(hold)} ${nameOf(hold)}`)
        .sort(),
      locked: drawn(app.stage, "shutter").length,
      underPointer: disc ? nearest("segment", { x: disc.getGlobalPosition().x, y: 0 }) : [],
      pocket: ball ? nearest("pocket", ball.getGlobalPosition()) : [],
      chests: drawn(app.stage, "chest").map((chest) => texts(chest).join()),
      options: drawn(app.stage, "option").map(texts),
      ...Object.fromEntries(["meter", "trail", "symbolUpgrade"].map(gauge)),
      winners: winners.map((symbol) => `${cellOf(symbol)} ${nameOf(symbol)}`).sort(),
      balls: drawn(app.stage, "ball")
        .map((ball) => `${cellOf(ball)} ${texts(ball)}`)
        .sort(),
      ...Object.fromEntries(
        [
          "amount",
          "freeGames",
          "respins",
          "cascades",
          "banner",
          "caption",
          "ways",
          "reelSet",
          "respin",
          "jackpots",
        ].map((label) => [label, textsOf(label)]),
      ),
      win: Number(document.querySelector("[data-testid=win]").dataset.amount),
    };
  };
  window.readings = [];
  window.heard = [];
  app.bus.onAny((event) => {
    if (event.type === "ROUND_EVENT_SHOWN") window.readings.push({ index: event.payload.index, ...window.read() });
    if (event.type === "ROUND_EVENT") {
      // Each entry stops time once, at the first event that it names. The list outlives a reload.
      const { type, feature } = event.payload.event;
      const stops = sessionStorage.stops?.split(" ") ?? [];
      const left = stops.filter((stop) => stop !== type && stop !== `${type}:${feature}`);
      if (left.length < stops.length) {
        sessionStorage.stops = left.join(" ");
        window.stoppedAt = event.payload.index;
        app.stop();
      }
    }
    if (event.type === "ERROR") window.heard.push({ type: "ERROR", payload: String(event.payload.error?.stack) });
    else if (/^(CUE|REEL_STOP|ANTICIPATION|BIG_WIN|FEATURE_TRIGGERED|JACKPOT_WON|ANNOUNCE)$/.test(event.type)) {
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
  return game.page.evaluate(`heard.filter((event) => event.type === "${type}")`);
}

/**
 * Checks every reading since the last call against the round that the server has stored, and returns that round.
 * `earlier` has the readings from before a reload.
 */
export async function expectShownAsSent(game, from = 0, earlier = []) {
  const [{ lastRound: round, balance }, { sheet }] = await Promise.all([game.api("session"), game.api("game")]);
  // As one text, which crosses from the page many times faster than as objects.
  const [latest, themed] = JSON.parse(
    await game.page.evaluate("JSON.stringify([readings.splice(0), oddsmith.app.resources.theme.messages?.en ?? {}])"),
  );
  const readings = [...earlier, ...latest];
  const money = (credits) => Math.floor((credits * round.stake) / sheet.cost);

  expect(latest.map(({ index }) => index)).toEqual([...round.events.keys()].slice(from));
  if (earlier.length > 0) expect(new Set(readings.map(({ index }) => index)).size).toBe(round.events.length);
  let screen = [];
  let coins = [];
  for (const [index, event] of round.events.entries()) {
    if (event.screen) screen = event.screen;
    if (event.type === "spin" || event.type === "bonusStarted" || event.type === "prizeWon") coins = [];
    if (event.type === "symbolsChanged") {
      screen = structuredClone(screen);
      for (const { cell, symbol } of event.symbols) screen[cell[0]][cell[1]] = symbol;
    }
    if (event.type === "wildExpanded")
      screen = screen.map((reel, at) => (at === event.cell[0] ? reel.map(() => event.symbol) : reel));
    coins = [...coins, ...(event.coins ?? event.landed ?? [])];
    const shown = readings.findLast((reading) => reading.index === index);
    if (!shown) continue;

    const where = `event ${index} (${event.type})`;
    const lit = (cells) => [...new Set(cells.map(([reel, row]) => `${reel},${row} ${screen[reel][row]}`))].sort();
    expect(shown.screen, where).toEqual(screen);
    expectFeatureShown({ shown, sheet, money, where, themed, events: round.events.slice(0, index + 1) });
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
      const balls = shown.balls.map((ball) => ball.replace(/ (.*\d.*)/, (_, text) => ` ${digits(text)}`));
      expect(balls, where).toEqual(
        coins.map(({ cell, credits, jackpot }) => `${cell} ${jackpot ?? money(credits)}`).sort(),
      );
      if (event.respins > 0) expect(numbers(shown.respins), where).toEqual([event.respins]);
    }
    if (event.type === "roundEnded" && shown.banner.length > 0)
      expect(digits(shown.banner[1]), where).toBe(round.payout);
  }
  expect([await game.amount("win"), await game.amount("balance")]).toEqual([round.payout, balance]);
  expect([...game.errors, ...(await heard(game, "ERROR"))]).toEqual([]);
  return round;
}
