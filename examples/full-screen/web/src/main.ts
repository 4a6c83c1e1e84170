import "oddsmith/style.css";
import { Animations, Audio, FeatureRegistry, openDevtools, start } from "oddsmith";
import { fanfare } from "./fanfare";
import { fullScreen, ripple } from "./fullScreen";

Animations.register("ripple", ripple);
FeatureRegistry.register("fullScreen", fullScreen);

await start({}, async (runtime) => {
  const { i18n } = runtime.shell;
  i18n.add("en", { "fullScreen.title": "Full screen!", "fullScreen.note": "Line wins ×{multiplier}" });
  i18n.add("de", { "fullScreen.title": "Vollbild!", "fullScreen.note": "Liniengewinne ×{multiplier}" });
  Audio.addScores(fanfare);
  if (new URLSearchParams(location.search).has("devtools")) await openDevtools(runtime);
});
