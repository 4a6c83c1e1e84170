import { h } from "./dom";

/** Hands the player a file. */
export function saveJson(name: string, content: unknown): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(content)], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
