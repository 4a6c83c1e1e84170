import type { RecordedRound } from "../core/events";
import { LoadingPage } from "./LoadingPage";
import { Platform } from "./Platform";
import { SlotMachine } from "./SlotMachine";
import type { Runtime } from "./start";

const MAX_RECORDED = 100;

/** What `window.oddsmith` holds. It changes how rounds are shown, and can change no outcome. */
export interface Devtools extends Runtime {
  /** The latest rounds of this page, oldest first, as plain JSON. */
  rounds: RecordedRound[];
  /** Shows a recorded round again; by default the latest. */
  replay(round?: RecordedRound): void;
  /** Moves time on by hand, in frames of 1/60 s, and draws the last. Call `app.stop()` first. */
  step(seconds: number): Promise<void>;
  /** @internal */
  scenesByName: { LoadingPage: typeof LoadingPage; SlotMachine: typeof SlotMachine };
}

/** Lets every promise that is ready run, as happens between two real frames. */
function settle(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Puts a recorder and the running game on `window.oddsmith`, for the browser's console and for tests. */
export async function openDevtools(runtime: Runtime): Promise<Devtools> {
  const { app } = runtime;
  const { memory } = await Platform.of(app);
  const rounds: RecordedRound[] = [];
  app.own(
    app.bus.on("ROUND_END", ({ payload: { replay, ...round } }) => {
      if (!replay) rounds.push({ ...round, events: memory.round?.events ?? [] });
      if (rounds.length > MAX_RECORDED) rounds.shift();
    }),
  );
  const devtools: Devtools = {
    ...runtime,
    rounds,
    scenesByName: { LoadingPage, SlotMachine },
    replay: (round = rounds.at(-1)) => round && app.bus.emit({ type: "UI/REPLAY", payload: round }),
    async step(seconds) {
      for (let frame = 0; frame < Math.round(seconds * 60); frame++) {
        await settle();
        app.clock.advance(1 / 60);
      }
      app.render();
    },
  };
  return Object.assign(window, { oddsmith: devtools }).oddsmith;
}
