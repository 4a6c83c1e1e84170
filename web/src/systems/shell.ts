import type { EventBus } from "../core/EventBus";
import type { RecordedRound } from "../core/events";
import type { SlotSheet } from "../generated/slot";
import { connectionDialog } from "../ui/dialogs/connection";
import { insist } from "../ui/dialogs/insist";
import { registerDialogs } from "../ui/dialogs/register";
import { Hud } from "../ui/hud/Hud";
import { Modals } from "../ui/Modals";
import { applySkin, type Skin } from "../ui/skin";
import { Toasts } from "../ui/Toasts";
import { Autoplay } from "./autoplay";
import { Controls, type RoundInputs } from "./Controls";
import { followFigures } from "./followFigures";
import { followRounds } from "./followRounds";
import { exitOf, talkToParent } from "./frame";
import { I18n } from "./i18n/I18n";
import { usePageLanguage } from "./i18n/page";
import { listenToGestures } from "./input/gestures";
import { playHaptics } from "./input/haptics";
import { listenToKeyboard } from "./input/keyboard";
import { connect } from "./net/connect";
import { MathApi, recorded } from "./net/MathApi";
import { reportProgress } from "./net/progress";
import { signIn } from "./net/session";
import { witness } from "./net/witness";
import { followPreferences } from "./preferences";
import { Scope } from "./Scope";
import type { AudioControls, GameInfo, Services } from "./services";
import { type ReadableStore, Store } from "./state/Store";
import { selectHasStake } from "./state/selectors";
import { loadSettings } from "./state/settings";
import { type GameStore, initialState, reduce, type State } from "./state/state";
import { reportCrashes } from "./telemetry/crashes";
import { startTelemetry, type TelemetryConfig } from "./telemetry/measurements";
import { sendReport } from "./telemetry/send";

export interface ShellOptions {
  bus: EventBus;
  gameId: string;
  /** The element that holds `#stage`. The HUD and dialogs go into it. */
  root: HTMLElement;
  audio?: AudioControls;
  telemetry?: TelemetryConfig;
}

/** Everything around the canvas: the session, the store, the controls and the dialogs. */
export interface Shell {
  store: ReadableStore<State>;
  i18n: I18n;
  game: GameInfo;
  /** @internal */
  session: {
    id: string;
    /** The latest round when the page opened. It may still wait for a choice. */
    lastRound: RecordedRound | null;
    /** How many of its events had been shown. Below their number, the round is to be resumed from here. */
    shown: number;
  };
  ui: RoundInputs;
  api: Pick<MathApi, "spin" | "act">;
  modals: Pick<Modals, "register" | "open" | "close">;
  toasts: Pick<Toasts, "show">;
  /** Shows the HUD. Call it again to change its skin. @internal */
  mountHud(skin: Skin): void;
  /** @internal */
  destroy(): void;
}

/** Opens or resumes the session. Until that works, it tells the player why not and does not resolve. */
export async function createShell(options: ShellOptions): Promise<Shell> {
  const { bus, root, audio } = options;
  const i18n = new I18n();
  const scope = new Scope();
  const query = new URLSearchParams(location.search);
  const settings = loadSettings();
  const client = connect(scope, query.get("transport") === "http");
  reportCrashes(scope, bus, (report) => sendReport("crash", report, client.token));

  // A launch that differs from the last one only in its token does not load the page again by itself.
  scope.listen(window, "hashchange", () => location.hash.includes("token=") && location.reload());

  const languages = [query.get("lang"), settings.language];
  await usePageLanguage(i18n, languages);
  const modals = new Modals(scope, root, bus, i18n);
  const toasts = new Toasts(scope, root, i18n);
  modals.register("connection", connectionDialog(i18n, client));
  client.hooks.onConnection = (online) => (online ? modals.close("connection") : modals.open("connection"));

  const request = { game: options.gameId, jurisdiction: query.get("jurisdiction") ?? undefined };
  const [session, details] = await insist(modals, i18n, async () => {
    return [await signIn(client, request), await client.enqueue("game", {})] as const;
  });
  languages.push(session.language);
  await usePageLanguage(i18n, languages);
  i18n.currency = { code: session.currency, decimals: session.decimals };

  const store: GameStore = new Store(reduce, initialState(session, settings, i18n.locale, Date.now()));
  store.dispatch({ type: "modes", change: { offers: { modes: details.modes, cost: details.cost ?? 1 } } });
  const lastRound = session.openRound ?? session.lastRound;
  if (lastRound && (session.openRound || lastRound.shown < lastRound.events.length)) {
    store.dispatch({ type: "roundReceived", round: { ...lastRound, activity: null }, now: Date.now() });
  }
  client.hooks.onConnection = (online) => {
    if (online === store.getState().online) return;
    store.dispatch({ type: "flag", flag: "online", on: online });
    bus.emit({ type: "CONNECTION_CHANGED", payload: { online } });
  };
  modals.onChange = (on) => store.dispatch({ type: "flag", flag: "modalOpen", on });

  // Progress is read from the settlement that `followRounds` clears, so it subscribes first.
  reportProgress(scope, bus, store, client);
  followRounds(scope, bus, store);
  followPreferences(scope, store);
  scope.add(
    store.bind(
      (state) => state.round,
      (round) => root.setAttribute("data-round-state", round),
    ),
  );
  followFigures(scope, client, store, details);
  // In the queue, and so ahead of the first spin. Without it, History only says less about a round.
  client.enqueue("fairness", {}).then(witness, () => {});
  const { endpoint, sampleRate = session.telemetrySampleRate } = options.telemetry ?? {};
  startTelemetry(scope, bus, { endpoint, sampleRate }, client);

  const useLanguage = async (wanted: readonly (string | null)[]) => {
    await usePageLanguage(i18n, wanted);
    store.dispatch({ type: "locale", locale: i18n.locale });
  };
  const autoplay = new Autoplay(scope, bus, store);
  const services: Services = {
    ...{ bus, store, i18n, client, autoplay, modals, toasts, audio },
    controls: new Controls(scope, bus, store, autoplay),
    game: { id: details.id, title: details.title, profile: details.profile, sheet: details.sheet as SlotSheet },
    skin: {},
    leave: exitOf(session),
    async refresh() {
      // In the queue, so that no spin can overtake it and be overwritten by an older balance.
      const fresh = await client.enqueue("session", {}).catch(() => undefined);
      if (fresh) store.dispatch({ type: "session", session: fresh, now: Date.now() });
    },
    setLanguage: (tag) => useLanguage([tag, i18n.locale]),
  };
  document.title = details.title;
  registerDialogs(scope, services);

  let mounted = false;
  return {
    ...{ store, i18n, modals, toasts },
    game: services.game,
    session: {
      id: `${session.player}/${session.game}`,
      lastRound: lastRound && recorded(lastRound),
      shown: lastRound?.shown ?? 0,
    },
    ui: services.controls,
    api: new MathApi(client, store, query.get("seed")?.split(",")),
    mountHud(skin) {
      services.skin = skin;
      applySkin(skin);
      i18n.useTheme(skin.messages ?? {});
      if (mounted) return;
      mounted = true;
      // A studio may have added the player's language since the session opened.
      void useLanguage(languages);
      goLive(scope, root, services);
    },
    destroy: () => scope.dispose(),
  };
}

function goLive(scope: Scope, root: HTMLElement, services: Services): void {
  new Hud(scope, root, services);
  if (services.store.getState().settlement) {
    // A choice speaks for itself, and on a phone the note could hide what it is about.
    scope.add(services.bus.on("CHOICE_REQUESTED", services.toasts.show(services.i18n.t("notice.resumed"))));
  }
  if (!services.store.select(selectHasStake)) services.modals.open("noStake");
  listenToKeyboard(scope, services);
  listenToGestures(scope, root.querySelector<HTMLElement>("#stage") ?? root, services);
  playHaptics(scope, services);
  talkToParent(scope, services);
  // Another tab or the operator's cashier may have moved the balance meanwhile.
  scope.listen(document, "visibilitychange", () => document.hidden || services.refresh());
}
