import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { oddsmith, openGame, startServer } from "../../support";
import { probe, SMALL } from "./probe";

/**
 * Five games that mix every feature. With the first choice always taken, the round of `seed` holds each event in
 * `stops`, and is interrupted at each.
 */
export const GAMES = {
  wandering: {
    seed: "81",
    stops: ["symbolsChanged:randomWilds", "symbolsChanged:mystery", "held:walkingWilds", "prizeWon:trail"],
    also: [],
  },
  growing: {
    seed: "26",
    stops: [
      ...["held:respins", "choiceOffered", "held:stickyWilds", "multiplierChanged"],
      ...["symbolsChanged:symbolSwap", "symbolsChanged:symbolUpgrade"],
    ],
    also: [],
  },
  heights: { seed: "71", stops: ["cascade", "prizeWon:meter", "chosen"], also: ["prizeWon:pick"] },
  tower: { seed: "5b", stops: ["rowsUnlocked", "ballDropped"], also: ["cascade"] },
  link: { seed: "f9", stops: ["respin", "wheelSpun"], also: ["prizeWon:pick", "meterChanged:meter"] },
};

const fileOf = (id) => `web/tests/browser/stage/features/${id}.json`;
export const GAME_FILES = Object.keys(GAMES).map(fileOf);

/** On a server of that game alone, which therefore restarts quickly. */
export async function openFeatureGame(id, options = {}) {
  const server = await startServer({ games: [fileOf(id)] });
  const query = { seed: GAMES[id].seed, ...options.query };
  return openGame(server, { game: id, prepare: probe, speed: 40, device: SMALL, ...options, query });
}

export const choiceButtons = (game) => game.page.getByTestId("choices").getByRole("button");

/** Waits until the round has been stopped, waits for a choice, or is over. */
export async function nextPause(game): Promise<"stopped" | "choice" | "over"> {
  const pause = `window.stoppedAt !== undefined ? "stopped"
    : document.querySelector("[data-testid=choices] button") ? "choice"
    : oddsmith.rounds.length > 0 && "over"`;
  await game.until(pause);
  return game.page.evaluate(pause);
}

/** Plays the round on screen to its end, always with the first choice. */
export async function playOut(game, onStop = async () => {}) {
  for (let pause = await nextPause(game); pause !== "over"; pause = await nextPause(game)) {
    if (pause === "stopped") await onStop();
    else await choiceButtons(game).first().click({ force: true });
  }
  await game.idle();
}

/**
 * Has the command line replay the round from the server's export, and throws if they differ. A round from a named seed
 * has no commitment to prove, so only its transcript is given.
 */
export async function verify(game, { roundId }) {
  await game.api("fairness/rotate", {});
  const exported = await game.api(`rounds/${roundId}/export`);
  const file = join(game.server.folder, "round.json");
  writeFileSync(file, JSON.stringify(exported.proof ? exported : exported.transcript));
  return oddsmith("verify", file, "--game", fileOf(exported.entry.game));
}
