import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";

/** Stamps each script and style sheet of a page with the hash of its bytes on disk. */
export function integrity(): Plugin {
  return {
    name: "oddsmith-integrity",
    writeBundle({ dir = "dist" }, bundle) {
      const hash = (file: string) =>
        `sha384-${createHash("sha384")
          .update(readFileSync(join(dir, file)))
          .digest("base64")}`;
      for (const page of Object.keys(bundle).filter((file) => file.endsWith(".html"))) {
        const html = readFileSync(join(dir, page), "utf8").replace(
          /(?:src|href)="\/(assets\/[^"]+\.(?:js|css))"/g,
          (attribute, file) => `${attribute} integrity="${hash(file)}"`,
        );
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
