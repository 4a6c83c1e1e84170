/**
 * The exact return of Aurora Peaks before its cap, from its file alone. `analyze` can only simulate random wilds and a
 * growing multiplier, and at this volatility 0.1 points would take some 500 million rounds for each mode and profile.
 *
 * It relies on the game's design: no wild on the first reel, no retriggers, and a multiplier that grows by the spin.
 */

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const feature = (game, id) => game.features.find((each) => each.id === id);

/** The mean of `value` over a table of weights. */
function mean(weights, value) {
  return sum(Object.entries(weights).map(([key, weight]) => weight * value(key))) / sum(Object.values(weights));
}

/** For each reel, everything that it can show, and the chance of it. */
function windowsOf(game, { strips, stacks = {} }) {
  const { heights } = feature(game, "expandingReels");
  return strips.map((stops) => {
    const strip = stops.flatMap((symbol) => Array(stacks[symbol] ?? 1).fill(symbol));
    const twice = [...strip, ...strip];
    return Object.entries(heights).flatMap(([height, weight]) => {
      const chance = weight / sum(Object.values(heights)) / strip.length;
      return strip.map((_, stop) => ({ chance, cells: twice.slice(stop, stop + Number(height)) }));
    });
  });
}

/** A reel's placements of random wilds, by cells open to them and wilds placed: all, times the ways, and the misses. */
function termsOf(windows, matching, mostWilds) {
  const terms = new Map();
  for (const { chance, cells } of windows) {
    const count = (symbols) => cells.filter((cell) => symbols.includes(cell)).length;
    const [wilds, matches] = [count(["WILD"]), count(matching)];
    const open = mostWilds === 0 ? 0 : cells.length - count(["WILD", "SCATTER"]);
    for (let placed = 0; placed <= Math.min(open, mostWilds); placed++) {
      const term = terms.get(open * 100 + placed) ?? { all: 0, ways: 0, misses: 0 };
      const weight = chance * choose(open, placed);
      const ways = wilds + placed + matches * (1 - placed / (open || 1));
      term.all += weight;
      term.ways += weight * ways;
      term.misses += ways === 0 ? weight : 0;
      terms.set(open * 100 + placed, term);
    }
  }
  return terms;
}

/** The mean credits of one symbol's ways, if the cells in `matching` show it. */
function symbolMean(game, reels, pays, matching) {
  const { chance, count, reels: showered } = feature(game, "randomWilds");
  const most = Math.max(...Object.keys(count).map(Number));
  const terms = reels.map((windows, reel) => termsOf(windows, matching, showered.includes(reel + 1) ? most : 0));
  const [above, below] = chance.split("/").map(Number);
  const credits = Object.entries(pays).map(([length, pay]) => {
    let states = new Map([[0, 1]]);
    for (const [reel, ofReel] of terms.entries()) {
      const part = reel < Number(length) ? "ways" : reel === Number(length) ? "misses" : "all";
      const next = new Map();
      for (const [state, weight] of states)
        for (const [step, term] of ofReel) next.set(state + step, (next.get(state + step) ?? 0) + weight * term[part]);
      states = next;
    }
    const waysWith = (wilds) =>
      sum(
        [...states].map(([state, weight]) => {
          const [open, placed] = [Math.floor(state / 100), state % 100];
          return placed === Math.min(Number(wilds), open) ? weight / choose(open, placed) : 0;
        }),
      );
    return pay * ((1 - above / below) * waysWith(0) + (above / below) * mean(count, waysWith));
  });
  return sum(credits);
}

/** One spin on a reel set: its mean win in stakes, and the chance that it gives free games. */
export function spinOn(game, set) {
  const reels = windowsOf(game, set);
  const { becomes } = feature(game, "mystery");
  const credits = Object.entries(game.paytable).map(([symbol, pays]) => {
    const revealed = mean(becomes, (drawn) => Number(drawn === symbol));
    const [alone, joined] = [[symbol], [symbol, "MYSTERY"]].map((cells) => symbolMean(game, reels, pays, cells));
    return (1 - revealed) * alone + revealed * joined;
  });
  let scatters = [1];
  for (const windows of reels) {
    const next = [];
    for (const { chance, cells } of windows) {
      const here = cells.filter((cell) => cell === "SCATTER").length;
      for (const [before, weight] of scatters.entries())
        next[before + here] = (next[before + here] ?? 0) + weight * chance;
    }
    scatters = next;
  }
  const scatterPays = sum(scatters.map((chance, count) => chance * (game.scatters[0].pays[count] ?? 0)));
  return { win: sum(credits) / game.cost + scatterPays, trigger: sum(scatters.slice(3)) };
}

/** For each bet mode, its return with each option of free games. */
export function exactReturns(game) {
  const { sets } = game.reels;
  const spins = Object.fromEntries(sets.map((set) => [set.setId, spinOn(game, set)]));
  const asked = (id, figure) =>
    mean(sets.find(({ setId }) => setId === id).switch ?? { [id]: 1 }, (drawn) => spins[drawn][figure]);
  const free = feature(game, "freeGames");
  const { step } = feature(game, "growingMultiplier");
  const worth = (award, { spinsTimes, multiplier }) =>
    asked(free.reelSet, "win") * sum(Array.from({ length: award * spinsTimes }, (_, at) => multiplier + at * step));
  const returns = ({ cost = 1, reelSet = "base", prize }) =>
    free.options.map((option) => {
      const [chance, award] = [asked(reelSet, "trigger"), free.spins["3+"]];
      const bought = prize?.spins ?? 0;
      const games = chance * worth(bought + award, option) + (1 - chance) * worth(bought, option);
      return (asked(reelSet, "win") + games) / cost;
    });
  return Object.fromEntries(Object.entries({ base: {}, ...game.modes }).map(([id, mode]) => [id, returns(mode)]));
}
