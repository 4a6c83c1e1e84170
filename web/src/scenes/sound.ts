import type { Application } from "../core/Application";
import { beside, download } from "../core/assets/download";
import { FEATURE_MUSIC } from "../features/freeSpin/FreeSpinState";
import { Audio } from "../systems/audio";
import type { CueMap } from "../systems/audio/CueBook";

const connected = new WeakSet<Application>();

/** Turns `CUE`, `CUE_STOP` and `MUSIC` events into the theme's sound, for as long as the application runs. */
export async function connectSound(app: Application): Promise<void> {
  if (connected.has(app)) return;
  connected.add(app);
  const { bus, resources } = app;
  const loops = new Map<string, { stop(fadeSeconds?: number): void }>();
  const stopLoop = (id: string) => {
    loops.get(id)?.stop(0.15);
    loops.delete(id);
  };
  const useTheme = () => Audio.use(resources.audio, (path) => resources.getFile(path));

  useTheme();
  resources.sounds = (id) => Audio.getSound(id);
  app.own(bus.on("THEME_CHANGED", useTheme));
  app.own(bus.on("MUSIC", ({ payload }) => Audio.music(payload.id)));
  // The scatters' pulse is a quiet second, and the entrance that follows is not.
  app.own(
    bus.on(
      "ROUND_EVENT",
      ({ payload }) => payload.event.type === "freeGamesAwarded" && Audio.prepareMusic(FEATURE_MUSIC),
    ),
  );
  app.own(bus.on("CUE_STOP", ({ payload }) => stopLoop(payload.id)));
  app.own(
    bus.on("CUE", ({ payload: { id, index, loop } }) => {
      if (loop) stopLoop(id);
      const voice = Audio.play(id, { index, loop });
      if (loop) loops.set(id, voice);
    }),
  );
  app.own(() => Audio.music(null));

  for (const url of app.config.assets.audio) {
    const bank = (await resources.getJson(url)) as CueMap | null;
    if (!bank?.cues) throw new Error(`${url} needs "cues", such as { "cues": { "row_trace": "sfx/row_trace.ogg" } }.`);
    Audio.addCues(bank, (path) => download(beside(url, path)));
  }
}
