import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

/**
 * Stamps each script and style sheet of a page with the hash of its bytes on disk. The hashes of those that load later
 * go into a meta tag, which `preload.js` reads: an import map would do the same, but only as an inline script.
 */
export function integrity(): Plugin {
  return {
    name: "oddsmith-integrity",
    enforce: "pre",
    config: () => ({
      build: {
        modulePreload: {
          polyfill: false,
          // Vite preloads a chunk only if it has imports of its own.
          resolveDependencies: (file, imports, { hostType }) =>
            hostType === "js" ? [...new Set([file, ...imports])] : imports,
        },
      },
    }),
    load: (id) =>
      id === "\0vite/preload-helper.js" ? readFileSync(new URL("preload.js", import.meta.url), "utf8") : null,
    writeBundle({ dir = "dist" }, bundle) {
      const hash = (file: string) => {
        const bytes = readFileSync(join(dir, file));
        return `sha256-${createHash("sha256").update(bytes).digest("base64")}`;
      };
      const files = Object.keys(bundle);
      const hashes = files.filter((file) => /\.(js|css)$/.test(file)).map((file) => `${file} ${hash(file)}`);
      for (const page of files.filter((file) => file.endsWith(".html"))) {
        const html = readFileSync(join(dir, page), "utf8")
          .replace(/(?:src|href)="\/(assets\/[^"]+\.(?:js|css))"/g, (url, file) => `${url} integrity="${hash(file)}"`)
          .replace("<title>", `<meta name="oddsmith-integrity" content="${hashes.join(",")}" />\n    <title>`);
        writeFileSync(join(dir, page), html);
      }
    },
  };
}

/** Moves source maps from `assets/`, which is served, to `maps/`, which is not. */
export function privateSourceMaps(): Plugin {
  return {
    name: "oddsmith-private-source-maps",
    writeBundle({ dir = "dist" }) {
      mkdirSync(join(dir, "maps"), { recursive: true });
      for (const file of readdirSync(join(dir, "assets")).filter((name) => name.endsWith(".map"))) {
        renameSync(join(dir, "assets", file), join(dir, "maps", file));
      }
    },
  };
}
