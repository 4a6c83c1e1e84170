import { TIERS } from "../../../src/features/bigwin/BigWinState";
import type { TestServer } from "../../support";

const MOST_SEEDS = 20_000;
const OPENING_STAKE = 1_000_000;

/** Seeds to try first. They only save time: what they miss after a change to a game is searched for. */
const LIKELY_SEEDS = {
  "aurora-peaks": ["16", "6b", "9b"],
  "dragon-lanterns": ["92"],
  "midnight-fair": ["48", "20", "57", "114", "161", "286"],
  "neon-sevens": ["63"],
  tidepool: ["18", "28", "69"],
};

/** What a round holds if a feature took part in it. */
const SIGNS = {
  cascades: "cascade",
  freeGames: "freeSpin",
  holdAndSpin: "respin",
  expandingReels: "unevenReels",
  tower: "rowsUnlocked",
  randomWilds: "symbolsChanged:randomWilds",
  mystery: "symbolsChanged:mystery",
  symbolSwap: "symbolsChanged:symbolSwap",
  symbolUpgrade: "symbolsChanged:symbolUpgrade",
  stickyWilds: "held:stickyWilds",
  walkingWilds: "held:walkingWilds",
  respins: "held:respins",
  growingMultiplier: "multiplierChanged",
  wheel: "wheelSpun",
  bonusBalls: "ballDropped",
  pick: "chosen:pick",
  meter: "prizeWon:meter",
  trail: "prizeWon:trail",
  bigWinCelebration: "bigWin",
};

/** Everything that a game's own rules sheet says can happen. A feature with no sign above can never be ticked off. */
export function signsOfGame({ features, symbols, reelSets, jackpots = [], modes = [] }): string[] {
  return [
    "wins",
    ...features.map(({ type }) => SIGNS[type] ?? `no sign is known for ${type}`),
    ...(features.some(({ options }) => options?.length) ? ["chosen:freeGames"] : []),
    ...(symbols.some(({ wild }) => wild?.expands) ? ["wildExpanded"] : []),
    ...(jackpots.length > 0 ? ["jackpot"] : []),
    ...reelSets.map(({ id }) => `reels:${id}`),
    ...modes.map(({ id }) => `mode:${id}`),
  ];
}

export function signsOfRound({ events, mode, payout, stake, price }): string[] {
  const ofEvent = ({ type, feature, reelSet, screen, prize, coins, landed }) => [
    type,
    feature && `${type}:${feature}`,
    reelSet && `reels:${reelSet}`,
    screen?.some((reel) => reel.length !== screen[0].length) && "unevenReels",
    [prize, ...(coins ?? landed ?? [])].some((each) => each?.jackpot) && "jackpot",
  ];
  const isBig = payout > price && payout >= TIERS[0].stakes * stake;
  return [...events.flatMap(ofEvent), mode && `mode:${mode}`, isBig && "bigWin"].filter(Boolean);
}

/** A new player, who plays through the API and always takes the first choice. */
async function newPlayer(server: TestServer, game: string) {
  const session = await server.api("sessions", undefined, { game });
  const api = (path, body?) => server.api(path, session.token, body);
  const play = async (request) => {
    let round = await api("spin", request);
    while (round.choices?.length) {
      const next = await api("act", { choice: round.choices[0] });
      round = { ...next, events: [...round.events, ...next.events] };
    }
    return round;
  };
  return { ...session, api, play };
}

/**
 * Finds a few rounds that between them hold every feature of a game, by playing it: nothing here depends on its numbers.
 * Gives the token of a player whose meter or trail the first of those rounds will take to a prize.
 */
export async function planTour(server: TestServer, game: string) {
  const scout = await newPlayer(server, game);
  const { sheet } = await scout.api("game");
  const modes = sheet.modes ?? [];
  const gauge = sheet.features.find(({ steps }) => steps);
  const byGauge = gauge ? [SIGNS[gauge.type], SIGNS[gauge.steps[0].prize.bonus]] : [];
  const byMode = modes.flatMap(({ id, reelSet }) => [`mode:${id}`, `reels:${reelSet}`]);
  const missing = new Set(signsOfGame(sheet).filter((sign) => !byGauge.includes(sign) && !byMode.includes(sign)));
  const gainOf = ({ events }) =>
    events.filter(({ type, feature }) => type === "meterChanged" && feature === gauge?.type);

  let rounds = [];
  let filler = { seed: "", gained: 0 };
  const likely = LIKELY_SEEDS[game] ?? [];
  for (let number = 1; missing.size > 0 || (gauge && !filler.seed); number++) {
    if (number > MOST_SEEDS) throw new Error(`No round of ${game} held: ${[...missing].join(", ")}`);
    const seed = likely[number - 1] ?? (number - likely.length).toString(16);
    const round = await scout.play({ stake: scout.stakes[0], seed });
    const signs = signsOfRound(round);
    // Its course depends on the rounds before it.
    if (gauge && signs.includes(SIGNS[gauge.type])) continue;
    const gained = gainOf(round).reduce((sum, event) => sum + event.gained, 0);
    if (gained > filler.gained) filler = { seed, gained };
    const news = signs.filter((sign) => missing.delete(sign));
    if (news.length === 0) continue;
    const others = rounds.filter((earlier) => earlier.news.some((sign) => !signs.includes(sign)));
    const takenOver = rounds.filter((earlier) => !others.includes(earlier)).flatMap((earlier) => earlier.news);
    rounds = [...others, { seed, news: [...news, ...takenOver] }];
  }

  const player = await newPlayer(server, game);
  let value = 0;
  while (gauge && value + filler.gained < gauge.steps[0].at) {
    const round = await player.play({ stake: OPENING_STAKE, seed: filler.seed });
    await player.api("shown", { roundId: round.roundId, shown: round.events.length });
    value = gainOf(round).at(-1).value;
  }
  const steps = [...(gauge ? [filler] : []), ...rounds, ...modes.map((mode) => ({ seed: "1", mode }))];
  return { sheet, steps, token: player.token, gauge: gauge && { ...gauge, value } };
}

/** Starts a round as a player does, in a bet mode or in none. */
export async function startRound(game, mode): Promise<void> {
  const { page } = game;
  const press = (locator) => locator.click({ force: true });
  await game.idle();
  if (await page.locator(".ante[aria-pressed=true]").count()) await press(page.locator(".ante[aria-pressed=true]"));
  if (mode?.bonusBuy) {
    await press(page.getByTestId("modes"));
    await game.dialog("modes").locator(`[data-mode-id=${mode.id}] button`).click();
    await game.dialog("purchase").locator("button.primary").click();
    return;
  }
  if (mode) await press(page.locator(`.ante[data-mode-id=${mode.id}]`));
  await game.press();
}
