import { defineConfig } from "vite";
import { integrity, privateSourceMaps } from "./tooling/plugins.ts";

export default defineConfig({
  plugins: [integrity(), privateSourceMaps()],
  build: {
    target: "es2022",
    sourcemap: "hidden",
    // The Content-Security-Policy allows no inline data.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 800,
    rolldownOptions: {
      input: { lobby: "index.html", play: "play.html", arcade: "arcade.html", studio: "studio.html" },
    },
  },
});
