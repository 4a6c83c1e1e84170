import { createHash, randomUUID } from "node:crypto";
import { SHIPPED_SLOT, TestServer } from "../../support";

export const UNIT = 1_000_000;
const KEY = "a-key-for-the-test-operator-only";

/** A server configuration with one operator on the built-in ledger. */
export const WITH_OPERATOR = {
  operators: [{ id: "casino", apiKeyHashes: [createHash("sha256").update(KEY).digest("hex")] }],
};

export const asOperator = (server: TestServer, path: string, body?: object) =>
  server.api(`operator/${path}`, KEY, body);

/** Launches a new real-money player with `funds` in euros. */
export async function launch(server: TestServer, funds: number, terms = {}) {
  const account = { player: randomUUID(), currency: "EUR", ...("currency" in terms && { currency: terms.currency }) };
  const deposit = (amount: number) => asOperator(server, "transfers", { id: randomUUID(), ...account, amount });
  await deposit(funds);
  const { token } = await asOperator(server, "sessions", { game: SHIPPED_SLOT, ...account, ...terms });
  return { token, account, deposit };
}

/** Kinds of round, by their payout in stakes. */
const ROUNDS = {
  loss: (multiple, round) => multiple === 0 && round.features.length === 0,
  smallReturn: (multiple, round) => multiple > 0 && multiple < 1 && round.features.length === 0,
  win: (multiple, round) => multiple >= 2 && multiple < 8 && round.features.length === 0,
  freeGames: (multiple, round) => multiple > 0 && round.features.length > 0,
};

/** A seed of the shipped slot for each kind of round, found by playing it. */
export async function roundSeeds(): Promise<Record<string, string>> {
  const server = await new TestServer().start();
  try {
    const { token, stakes } = await server.api("sessions", undefined, { game: SHIPPED_SLOT });
    const found = {};
    for (let seed = 1; Object.keys(found).length < Object.keys(ROUNDS).length; seed++) {
      if (seed > 2000) throw new Error(`Only these seeds were found: ${JSON.stringify(found)}`);
      const round = await server.api("spin", token, { stake: stakes[0], seed: seed.toString(16) });
      for (const [name, fits] of Object.entries(ROUNDS)) {
        if (fits(round.payout / round.stake, round)) found[name] ??= seed.toString(16);
      }
    }
    return found;
  } finally {
    await server.stop();
  }
}

/** Records the payloads of one type of event from now on, and gives the function that reads them. */
export async function listen(game, type: string) {
  const list = `window[${JSON.stringify(type)}]`;
  await game.frame.evaluate(`${list} = []; oddsmith.app.bus.on("${type}", (e) => ${list}.push(e.payload ?? {})); 0`);
  return () => game.frame.evaluate(list);
}
