import { expect } from "vitest";

// Only the digits, since the currency's sign is the HUD's affair.
export const digits = (text) => Math.round(Number(/[\d,]+\.\d+/.exec(text)?.[0].replaceAll(",", "")) * 1e6);
export const numbers = ([text = ""]) => text.replaceAll(",", "").match(/\d+/g)?.map(Number);

const BONUS_NAMES = { pick: "Pick bonus", wheel: "Prize wheel", bonusBalls: "Bonus balls" };

/** Checks what the features draw after the last of `events`, as read by the probe. `themed` has the theme's own words. */
export function expectFeatureShown({ shown, sheet, money, where, events, themed }) {
  const event = events.at(-1);
  const rules = (type) => sheet.features.find((feature) => feature.type === type);
  const expectPrize = (text, { credits, jackpot, bonus, spins }) => {
    if (jackpot || bonus) expect(text, where).toBe(jackpot ?? themed[`feature.${bonus}.title`] ?? BONUS_NAMES[bonus]);
    else if (spins) expect(numbers([text]), where).toEqual([spins]);
    else expect(digits(text), where).toBe(money(credits));
  };
  const expectTile = (text, index) => {
    const { prize, busts, ends } = rules("pick").tiles[index];
    if (busts) return expect(text, where).toBe("Bust");
    expectPrize(text.replace(/ \+ End$/, ""), prize);
    expect(text.endsWith("End"), where).toBe(ends);
  };
  const placed = (symbols, key) => symbols.map((held) => `${held[key] ?? held.cell} ${held.symbol}`).sort();
  const sinceLast = (type) =>
    events.slice(events.findLastIndex((each, at) => each.type === type && at < events.length - 1) + 1);

  const { locked = 0 } = events.findLast(({ type }) => type === "spin" || type === "rowsUnlocked") ?? {};
  expect(shown.locked, where).toBe(locked);
  if (sheet.mechanic.type === "ways" && (rules("tower") || rules("expandingReels"))) {
    expect(numbers(shown.ways), where).toEqual([shown.screen.reduce((ways, reel) => ways * (reel.length - locked), 1)]);
  }
  for (const { name, credits } of sheet.jackpots ?? []) {
    expect(digits(shown.jackpots[shown.jackpots.indexOf(name) + 1]), where).toBe(money(credits));
  }

  switch (event.type) {
    case "held":
      expect(shown.held, where).toEqual(expect.arrayContaining(placed(event.symbols, "from")));
      break;
    case "spin": {
      const holds = sinceLast("spin").filter(({ type }) => type === "held");
      expect(shown.held, where).toEqual(
        placed(
          holds.flatMap(({ symbols }) => symbols),
          "cell",
        ),
      );
      expect(shown.respin.length > 0, where).toBe(holds.some(({ respin }) => respin));
      break;
    }
    case "multiplierChanged":
      expect(numbers(shown.freeGames).at(-1), where).toBe(event.multiplier);
      break;
    case "meterChanged": {
      const { size, every, ladder } = rules(event.feature);
      const end = size ?? every * (ladder.length - 1);
      expect(numbers(shown[event.feature]), where).toEqual([Math.min(event.value, end), end]);
      break;
    }
    case "wheelSpun":
      expectPrize(shown.underPointer[0], rules("wheel").segments[event.segment]);
      break;
    case "ballDropped":
      expectPrize(shown.pocket[0], rules("bonusBalls").pockets[event.pocket]);
      break;
    case "choiceOffered":
    case "chosen":
      if (event.feature === "freeGames") {
        const { spins } = events.findLast(({ type }) => type === "choiceOffered");
        const offered = rules("freeGames").options.map(({ spinsTimes, multiplier }) => [
          spins * spinsTimes,
          multiplier,
        ]);
        expect(
          shown.options.map((texts) => numbers([texts.join(" ")])),
          where,
        ).toEqual(offered);
      } else {
        const opened = sinceLast("bonusStarted").filter(({ type }) => type === "chosen");
        for (const { index, tile } of opened) expectTile(shown.chests[index], tile);
        // Nothing else is given away.
        expect(shown.chests.filter(Boolean), where).toHaveLength(opened.length);
      }
      break;
    case "bonusEnded":
      for (const [index, tile] of (event.board ?? []).entries()) expectTile(shown.chests[index], tile);
      break;
  }
}
