import type { Session } from "../generated/server";
import { codeOf } from "./net/errors";
import type { Scope } from "./Scope";
import type { Services } from "./services";
import { selectBalance, selectStake } from "./state/selectors";
import { isRecord } from "./storage";

const SOURCE = "oddsmith";
const VERSION = 1;

/** The origin of the framing page. The server's `frame-ancestors` has already decided that it may frame the game. */
function parentOrigin(): string | undefined {
  if (window.parent === window) return undefined;
  const named = new URLSearchParams(location.search).get("parent");
  for (const candidate of [location.ancestorOrigins?.[0], named, document.referrer]) {
    const origin = /^https?:\/\/[^/?#]+/.exec(candidate ?? "")?.[0];
    if (origin) return origin;
  }
  return undefined;
}

/** Tells the framing page something. It returns false if there is none. */
export function postToParent(type: string, payload: object = {}): boolean {
  const origin = parentOrigin();
  if (origin) window.parent.postMessage({ source: SOURCE, version: VERSION, type, payload }, origin);
  return origin !== undefined;
}

/** Keeps a framing page informed, and takes its commands. None of them can stake money. */
export function talkToParent(scope: Scope, services: Services): void {
  const { bus, store, audio, autoplay, i18n } = services;
  const origin = parentOrigin();
  if (!origin) return;

  const pause = (on: boolean) => store.dispatch({ type: "flag", flag: "paused", on });
  const commands: Record<string, (payload: Record<string, unknown>) => unknown> = {
    pause: () => pause(true),
    resume: () => pause(false),
    stopAutoplay: () => autoplay.stop("interrupted"),
    refreshBalance: () => services.refresh(),
    setMuted: ({ muted }) => typeof muted === "boolean" && audio?.setMuted(muted),
    setLanguage: ({ language }) => typeof language === "string" && services.setLanguage(language),
  };
  scope.listen<MessageEvent<unknown>>(window, "message", ({ source, origin: from, data }) => {
    if (source !== window.parent || from !== origin || !isRecord(data) || data.target !== SOURCE) return;
    const type = String(data.type);
    if (Object.hasOwn(commands, type)) commands[type]?.(isRecord(data.payload) ? data.payload : {});
    else console.warn(`Unknown command "${type}". The commands are: ${Object.keys(commands).join(", ")}.`);
  });

  const live = (type: string, payload: object) => store.getState().replaying || postToParent(type, payload);
  scope.add(
    store.watch(selectBalance, (balance) => postToParent("balance", { balance })),
    store.watch(selectStake, (stake) => postToParent("stake", { stake })),
    bus.on("SPIN_START", () => live("roundStarted", { stake: store.select(selectStake) })),
    bus.on("ROUND_END", ({ payload: { roundId, stake, payout, replay } }) => {
      if (!replay) postToParent("roundEnded", { roundId, stake, payout, balance: store.select(selectBalance) });
    }),
    bus.on("feature:enter", ({ payload }) => live("featureStarted", payload)),
    bus.on("feature:exit", ({ payload }) => live("featureEnded", payload)),
    bus.on("AUTOPLAY_STARTED", ({ payload }) => postToParent("autoplayStarted", payload)),
    bus.on("AUTOPLAY_STOPPED", ({ payload }) => postToParent("autoplayStopped", payload)),
    bus.on("CONNECTION_CHANGED", ({ payload }) => postToParent("connection", payload)),
    bus.on("UI/MODAL_OPENED", ({ payload }) => postToParent("dialog", payload)),
    bus.on("ROUND_FAILED", ({ payload }) => postToParent("error", { code: codeOf(payload.error) })),
  );
  const { game, balance, playMoney } = store.getState();
  postToParent("ready", { game, balance, stake: store.select(selectStake), currency: i18n.currency.code, playMoney });
}

/** The way back to the lobby, if there is one. */
export function exitOf({ lobbyUrl, playMoney }: Pick<Session, "lobbyUrl" | "playMoney">): (() => void) | undefined {
  const url = /^https?:\/\//i.test(lobbyUrl ?? "") ? lobbyUrl : playMoney ? "/" : null;
  if (!url && window.parent === window) return undefined;
  return () => {
    if (!postToParent("exit", { lobbyUrl }) && url) location.assign(url);
  };
}
