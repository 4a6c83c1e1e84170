import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, test } from "vitest";
import { browserSuite, openStudio, REPOSITORY, SHIPPED_SLOT, startStudio } from "../support";

const EDITS = 40;

/** In the page: types into a field, and gives the milliseconds until the new RTP and until all figures are shown. */
function timeEdit(input: HTMLInputElement, text: string): Promise<number[]> {
  const shown = (id: string) => document.querySelector(`[data-testid=${id}]`).textContent;
  const [old, times] = [shown("rtp"), []];
  return new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (shown("rtp") !== old) times[0] ??= performance.now() - began;
      if (times.length === 0 || shown("method") !== "Every figure is exact.") return;
      observer.disconnect();
      done([times[0], performance.now() - began]);
    });
    observer.observe(document.querySelector("aside"), { subtree: true, childList: true });
    input.focus();
    const began = performance.now();
    input.value = text;
    input.dispatchEvent(new Event("input"));
  });
}

browserSuite("the studio", () => {
  test("from a key to the figures", async () => {
    const studio = await startStudio({
      edit: () => readFileSync(join(REPOSITORY, "games", SHIPPED_SLOT, "game.json")),
    });
    onTestFinished(studio.stop);
    const { page, cell } = await openStudio(studio.url);
    await page.getByText("Every figure is exact.").waitFor();
    const times = [];
    for (let edit = 0; edit < EDITS; edit++) {
      const stop = cell(`Stop ${edit}, Reel ${1 + (edit % 3)}`);
      times.push(await stop.evaluate(timeEdit, (await stop.inputValue()) === "TIGER" ? "J" : "TIGER"));
    }
    for (const [column, name] of ["Exact RTP", "All figures"].entries()) {
      const sorted = times.map((row) => row[column]).sort((a, b) => a - b);
      const [median, p95] = [0.5, 0.95].map((level) => sorted[Math.floor(level * EDITS)].toFixed(0));
      console.log(`${name}: median ${median} ms, p95 ${p95} ms`);
    }
  });
});
