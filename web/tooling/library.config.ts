import { readFileSync } from "node:fs";
import { defineConfig } from "vite";

const manifest = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const dependencies = Object.keys(manifest.dependencies);

// The npm package. Dependencies stay outside it, so that a studio's page and the runtime share one Pixi.
export default defineConfig({
  publicDir: false,
  build: {
    target: "es2022",
    outDir: "lib",
    minify: false,
    sourcemap: true,
    lib: { entry: "src/index.ts", formats: ["es"], fileName: "index", cssFileName: "style" },
    rolldownOptions: { external: (id) => dependencies.some((name) => id === name || id.startsWith(`${name}/`)) },
  },
});
