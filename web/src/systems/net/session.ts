import type { NewSession, OpenedSession, Session } from "../../generated/server";
import { isRecord, readStored, writeStored } from "../storage";
import type { Client } from "./Client";
import { ApiError } from "./errors";
import { sendOverHttp } from "./http";

/** The key of the latest play-money token. It stands for the player in every game and on every visit. */
const IDENTITY = "player";

/** The session of this page. It lives in the history entry, so a reload keeps it and no other tab or link gets it. */
interface PageSession {
  token: string;
  /** Whether an operator opened it. Such a session is never replaced by play money. */
  launched: boolean;
}

function remember(session: PageSession): void {
  // This also takes the token out of the address bar.
  history.replaceState({ oddsmith: session }, "", location.pathname + location.search);
}

function pageSession(): PageSession | undefined {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) remember({ token: encodeURI(token), launched: true });
  const kept: unknown = history.state?.oddsmith;
  return isRecord(kept) && typeof kept.token === "string"
    ? { token: kept.token, launched: kept.launched === true }
    : undefined;
}

const isSignedOut = (error: unknown) => error instanceof ApiError && error.status === 401;

export function storedIdentity(): string | undefined {
  const token = readStored(IDENTITY);
  return typeof token === "string" && /^[!-~]+$/.test(token) ? token : undefined;
}

/** Opens a play-money session for the player whom this browser knows, or else for a new one. */
export async function openPlayMoney(
  open: (token: string | undefined) => Promise<unknown>,
  known = storedIdentity(),
): Promise<OpenedSession> {
  const opened = (await open(known).catch((error: unknown) => {
    if (known && isSignedOut(error)) return open(undefined);
    throw error;
  })) as OpenedSession;
  writeStored(IDENTITY, opened.token);
  return opened;
}

/** Resumes this page's session, or opens one, and leaves `client` signed in. */
export async function signIn(client: Client, request: NewSession): Promise<Session> {
  const kept = pageSession();
  if (kept) {
    client.token = kept.token;
    try {
      const session = await client.enqueue("session", {});
      if (session.game !== request.game) throw otherGame(session.game);
      if (!kept.launched) renewOnExpiry(client, request);
      return session;
    } catch (error) {
      if (kept.launched || !isSignedOut(error)) throw error;
    }
  }
  const opened = await openPlayMoney((token) => {
    client.token = token;
    return client.enqueue("openSession", request);
  }, storedIdentity() ?? kept?.token);
  client.token = opened.token;
  remember({ token: opened.token, launched: false });
  renewOnExpiry(client, request);
  return opened;
}

function renewOnExpiry(client: Client, params: NewSession): void {
  client.hooks.renew = async () => {
    // Not through the queue: the call that met the expiry is at its head.
    const open = (token?: string) => sendOverHttp({ method: "openSession", params, token });
    const { token } = await openPlayMoney(open, client.token);
    remember({ token, launched: false });
    return token;
  };
}

function otherGame(game: string): ApiError {
  const detail = `This link's token is for the game "${game}". Launch the player on this game.`;
  return new ApiError({ code: "forbidden", status: 403, title: "Wrong game", detail });
}
