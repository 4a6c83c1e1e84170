import { readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import {
  browserSuite,
  oddsmith,
  openStudio,
  REPOSITORY,
  type StudioOptions,
  startServer,
  startStudio,
  violations,
} from "../../support";

async function start(options?: StudioOptions) {
  const studio = await startStudio(options);
  onTestFinished(studio.stop);
  return studio;
}

async function open(options?: StudioOptions) {
  const studio = await start(options);
  const opened = await openStudio(studio.url);
  const save = async () => {
    // Until an edit has reached the draft, the state is still that of the last save.
    await expect.poll(() => opened.text("state")).toBe("game.json, not saved");
    await opened.press("Save");
    await expect.poll(() => opened.text("state")).toBe("game.json, saved");
  };
  const changeOutside = (from: string, to: string) => writeFileSync(studio.file, studio.read().replace(from, to));
  return { ...studio, ...opened, save, changeOutside };
}

const serveThreeBars = () => startServer({ games: ["web/tests/browser/shell/three-bars.json"] });
const analyze = (file: string) => JSON.parse(oddsmith("analyze", file, "--json"));
const shown = (rtp: number) => `${(rtp * 100).toFixed(4)} %`;
const commented = (text: string) => text.replace('"paytable": {', '"paytable": { // Agreed in May.');

browserSuite("the studio", () => {
  test("an edit shows its figures beside the old ones, undoes, and is saved with nothing else touched", async () => {
    const asSavedOnWindows = (text: string) => `\ufeff${commented(text).replaceAll("\n", "\r\n")}`;
    const studio = await open({ edit: asSavedOnWindows });
    const [original, before] = [studio.read(), analyze(studio.file)];
    await expect.poll(() => studio.text("rtp")).toBe(shown(before.rtp));

    await studio.cell("Stop 1, Reel 1").click();
    await studio.page.keyboard.type("cr\n");
    const next = studio.cell("Stop 2, Reel 1");
    const kept = await next.inputValue();
    // It reaches the draft as it is typed. That Escape takes it out again, the saved file shows below.
    await studio.page.keyboard.type("ge");
    await expect.poll(() => next.inputValue()).toBe("GEM");
    await studio.page.keyboard.press("Escape");
    await expect.poll(() => next.inputValue()).toBe(kept);
    await studio.tab("Paytable");
    await studio.type("Symbol GEM, 5", "1 200");
    await studio.page.keyboard.press("Control+z");
    await expect.poll(() => studio.cell("Symbol GEM, 5").inputValue()).toBe("500");
    await studio.press("Redo");
    await expect.poll(() => studio.cell("Symbol GEM, 5").inputValue()).toBe("1200");
    await expect.poll(() => studio.text("rtp-before")).toContain(`from ${shown(before.rtp)}`);
    expect(await violations(studio.page)).toEqual([]);
    expect(studio.read()).toBe(original);

    await studio.page.reload();
    await expect.poll(() => studio.text("state")).toBe("game.json, not saved");
    await studio.save();
    expect(studio.read()).toBe(original.replace('["A", "BELL"', '["A", "CROWN"').replace('"5": 500', '"5": 1200'));
    const after = analyze(studio.file);
    await expect.poll(() => studio.text("method")).toBe("Every figure is exact.");
    expect(await studio.text("rtp")).toBe(shown(after.rtp));
    const figures = await studio.page.getByRole("complementary").innerText();
    for (const part of [after.stdDev.toFixed(3), (after.hitRate * 100).toFixed(2), "Free games", "2x to 5x"]) {
      expect(figures).toContain(part);
    }
    expect(readdirSync(studio.folder).sort()).toEqual(["game.json", "slot.schema.json"]);
    expect(studio.errors).toEqual([]);
  });

  test("cells paste from a spreadsheet, and a mistake is shown at its cell", async () => {
    const studio = await open();
    await studio.paste("Stop 2, Reel 4", "wild\tGEM\r\nBELL\tGME\r\n");
    const wrong = studio.cell("Stop 3, Reel 5");
    await expect.poll(() => wrong.getAttribute("aria-invalid")).toBe("true");
    expect(await studio.cell("Stop 2, Reel 4").inputValue()).toBe("WILD");
    await studio.tab("Paytable");
    await studio.page.getByRole("button", { name: /GME/ }).click();
    expect(await studio.page.getByRole("tooltip").innerText()).toContain('did you mean "GEM"?');
    expect(await violations(studio.page)).toEqual([]);
    await studio.page.keyboard.type("GEM\n");

    await studio.tab("Paytable");
    await studio.paste("Symbol A, 3", "Symbol\t5x\t4x\t2x\nCROWN\t1,000\t250\t5\n");
    await studio.page.getByText("could be 1000 or 1.").waitFor();
    await studio.paste("Symbol A, 3", "Symbol\t5x\t4x\t2x\nCROWN\t900\t250\t5\nj\t70\t\t\n");
    await studio.paste("Symbol A, 2", "3\n\n1\n");
    await studio.save();
    const { paytable, reels } = JSON.parse(studio.read());
    expect(["A", "K", "Q"].map((symbol) => paytable[symbol][2])).toEqual([3, undefined, 1]);
    expect([paytable.CROWN, paytable.J]).toEqual([
      { 2: 5, 3: 50, 4: 250, 5: 900 },
      { 3: 5, 5: 70 },
    ]);
    expect(reels.strips[4].slice(2, 4)).toEqual(["GEM", "GEM"]);
  });

  test("it follows the file and its tables, and a conflict loses neither side", async () => {
    const pays = (top: number) => `Symbol,3,4,5\nCROWN,50,200,${top}\nGEM,30,100,500\n`;
    const named = (text: string) => text.replace(/"paytable": \{.*?\n {2}\}/s, '"paytable": "pays.csv"');
    const studio = await open({ edit: named, files: { "pays.csv": pays(1000) } });
    const stop = (reel: number) => studio.cell(`Stop 0, Reel ${reel}`);
    studio.changeOutside('["A", "BELL"', '["Q", "BELL"');
    await expect.poll(() => stop(1).inputValue()).toBe("Q");
    writeFileSync(join(studio.folder, "pays.csv"), pays(3000));
    const rtp = shown(analyze(studio.file).rtp);
    await expect.poll(() => studio.text("rtp")).toBe(rtp);

    await studio.type("Stop 0, Reel 2", "K");
    await expect.poll(() => studio.text("state")).toContain("not saved");
    studio.changeOutside('"multiplier": 2', '"multiplier": 3 /* Agreed. */');
    await studio.page.getByRole("dialog").getByText("2 → 3").waitFor();
    expect(await violations(studio.page)).toEqual([]);
    await studio.press("Merge both");
    await studio.save();
    expect(studio.read()).toMatch(/\["K", "GEM".*"multiplier": 3 \/\* Agreed/s);

    for (const [number, choice, kept, copied] of [
      [1, "Keep mine", "CROWN", "GEM"],
      [2, "Take the file's", "J", "BELL"],
    ]) {
      const [mine, theirs] = number === 1 ? [kept, copied] : [copied, kept];
      const first = await stop(1).inputValue();
      await studio.type("Stop 0, Reel 1", mine);
      await expect.poll(() => studio.text("state")).toContain("not saved");
      studio.changeOutside(`["${first}", "BELL", "K"`, `["${theirs}", "BELL", "K"`);
      await studio.press(choice);
      await studio.page.getByText(`kept as game.conflict-${number}.json`).waitFor();
      const firstStop = (name: string) =>
        /"strips": \[\s*\["(\w+)"/.exec(readFileSync(join(studio.folder, name), "utf8"))[1];
      expect([firstStop("game.json"), firstStop(`game.conflict-${number}.json`)]).toEqual([kept, copied]);
      expect(await stop(1).inputValue()).toBe(kept);
    }
  });

  test("tuning is previewed, applied with the comments kept, and documented in a PAR sheet", async () => {
    const studio = await open({ edit: commented });
    const original = studio.read();
    await studio.tab("Tune");
    await studio.page.getByLabel("RTP, %", { exact: true }).fill("93");
    await studio.page.getByRole("group", { name: "Lock reels" }).getByLabel("1").check();
    await studio.page.getByRole("tabpanel").getByRole("button", { name: "Tune" }).click();
    await studio.page.getByRole("table", { name: "Changed stops" }).waitFor();
    expect(await studio.text("state")).toBe("game.json, saved");
    expect(await violations(studio.page)).toEqual([]);
    await studio.press("Apply");
    await studio.save();
    expect(Math.abs(analyze(studio.file).rtp - 0.93)).toBeLessThan(0.00005);
    const outsideReels = (text: string) => text.split("\n").toSpliced(10, 4);
    expect(outsideReels(studio.read())).toEqual(outsideReels(original));

    const [download] = await Promise.all([studio.page.waitForEvent("download"), studio.press("PAR workbook")]);
    expect(download.suggestedFilename()).toBe("my-game-par.xlsx");
    const workbook = join(studio.folder, "par.xlsx");
    await download.saveAs(workbook);
    oddsmith("import", workbook, "--out", join(studio.folder, "back.json"));
    expect(analyze(join(studio.folder, "back.json")).rtp).toBe(analyze(studio.file).rtp);
  });

  test("the tuner aims at the bet mode that is chosen", async () => {
    const game = JSON.parse(readFileSync(join(REPOSITORY, "examples/slot-features/modes.json"), "utf8"));
    const uncapped = { ...game, maxWin: undefined, modes: { ante: game.modes.ante } };
    const studio = await open({ edit: () => JSON.stringify(uncapped) });
    const ordinary = analyze(studio.file).rtp;
    await studio.page.getByLabel("Bet mode").selectOption("ante");
    await studio.tab("Tune");
    await studio.page.getByLabel("RTP, %", { exact: true }).fill("93");
    await studio.page.getByRole("tabpanel").getByRole("button", { name: "Tune" }).click();
    await studio.press("Apply");
    await expect.poll(async () => Number.parseFloat(await studio.text("rtp"))).toBeCloseTo(93, 1);
    await studio.save();
    expect(analyze(studio.file).rtp).toBe(ordinary);
  });

  test("a slow game's figures are labelled as they narrow, and its tuning can be cancelled", async () => {
    const studio = await open({ edit: () => readFileSync(join(REPOSITORY, "tests/cases/bench-clusters.json")) });
    await expect.poll(() => studio.text("method")).toMatch(/simulated over (200,000|2,000,000) rounds.*narrowing/);
    expect(await studio.text("rtp")).toMatch(/% ± /);
    await studio.tab("Tune");
    await studio.page.getByLabel("RTP, %", { exact: true }).fill("85");
    await studio.page.getByRole("tabpanel").getByRole("button", { name: "Tune" }).click();
    await studio.page.getByText("Tuning to 85 %").waitFor();
    await studio.press("Cancel");
    await studio.page.getByText("Cancelled.").waitFor();
    expect(await studio.page.getByRole("button", { name: "Apply" }).count()).toBe(0);
  });

  test("a round is found, stepped through and played, and a recorded one is replayed", async () => {
    const studio = await open({ edit: (text) => text.replace('"cost": 20,', '"cost": 20, "maxWin": 30,') });
    const { page } = studio;
    const events = () => page.getByRole("listbox", { name: "Events" }).getByRole("option").allInnerTexts();
    await studio.tab("Play");
    await studio.press("Find and force");
    await expect.poll(async () => (await events()).join()).toContain("Free games started");
    await page.getByLabel("A round with").selectOption("the cap");
    await studio.press("Find and force");
    await page.getByRole("heading", { name: /: 600 credits/ }).waitFor();
    await page.getByLabel("A round with").selectOption("a win over…");
    await page.getByLabel("Times the cost").fill("0");
    await studio.press("Find and force");
    const heading = page.getByRole("heading", { name: /: (?!600)\d+ credits/ });
    const [, seed, credits] = /Seed (\w+): (\d+)/.exec(await heading.innerText());
    await studio.press("Next");
    expect(await page.locator(".screen mark").count()).toBeGreaterThan(2);

    await page.locator(`iframe[src$="seed=${seed}"]`).waitFor();
    await page.evaluate(`void (window.ended = new Promise((done) =>
      addEventListener("message", ({ data }) => data.type === "roundEnded" && done(data.payload))))`);
    const spin = page.frameLocator("iframe").getByTestId("spin");
    await expect.poll(() => spin.click().then(() => spin.getAttribute("data-mode"))).not.toBe("spin");
    const { payout, stake } = await page.evaluate("ended");
    expect(payout).toBe((stake * credits) / 20);

    const served = await serveThreeBars();
    const { token, stakes } = await served.api("sessions", undefined, { game: "three-bars" });
    const round = await served.api("spin", token, { stake: stakes[0] });
    const buffer = Buffer.from(JSON.stringify(await served.api(`rounds/${round.roundId}/export`, token)));
    await page.locator("input[type=file]").setInputFiles({ name: "round.json", mimeType: "application/json", buffer });
    await page.getByRole("heading", { name: /^round.json/ }).waitFor();
    expect(await page.locator(".screen span").allInnerTexts()).toEqual(round.events[0].screen.flat());
    expect(await violations(page)).toEqual([]);
    expect(readdirSync(studio.home)).toEqual(["my-game"]);
    expect(studio.errors).toEqual([]);
  });

  test("an arcade game's numbers are edited, and the lab's finding is watched", async () => {
    const classic = readFileSync(join(REPOSITORY, "games/numbers-classic/game.json"), "utf8");
    const studio = await open({ kind: "numbers", edit: () => classic });
    const { page } = studio;
    await page.getByLabel("Filter").fill("minWithdrawal");
    await page.getByRole("tabpanel").getByRole("textbox").fill("12");
    await studio.save();
    expect(studio.read()).toBe(classic.replace(/("minWithdrawal": )10/, (_, key) => `${key}12`));
    await expect.poll(() => studio.text("method")).toContain("simulated over");

    await studio.tab("Lab");
    await page.getByLabel("Effort").selectOption("A first look");
    await studio.press("Run the lab");
    const flaws = page.getByRole("list", { name: "Flaws" });
    await flaws.getByText(/54.*62/).waitFor({ timeout: 80_000 });
    await page.frameLocator("iframe.report").locator("svg").first().waitFor();
    expect(await violations(page)).toEqual([]);
    await flaws.getByRole("button", { name: "Watch" }).first().click();
    await page.frameLocator(".game iframe").getByText("Replay").first().waitFor();
    expect(studio.errors).toEqual([]);
  });

  test("it answers only its own page, writes through no link, and is no part of a server", async () => {
    const studio = await start();
    const status = (path: string, headers = {}, body?: object) =>
      new Promise((done) => {
        const options = { method: body ? "PUT" : "GET", headers: { "Content-Type": "application/json", ...headers } };
        request(studio.url + path, options, (reply) => done(reply.resume().statusCode)).end(JSON.stringify(body));
      });
    const original = studio.read();
    const { revision } = (await (await fetch(`${studio.url}/studio/file`)).json()).result;
    const overwrite = { text: "{}", revision };
    expect(await status("/healthz")).toBe(200);
    for (const headers of [
      { Host: `rebound.test:${new URL(studio.url).port}` },
      { Origin: "http://127.0.0.1:1" },
      { Origin: "null" },
      { "Sec-Fetch-Site": "same-site" },
    ]) {
      expect([await status("/studio/file", headers), await status("/studio/file", headers, overwrite)]).toEqual([
        403, 403,
      ]);
    }
    expect(await status("/studio/file", { "Content-Type": "text/plain" }, overwrite)).toBe(403);
    const task = { text: original, task: "par", format: "html", flags: { out: [join(studio.home, "par.html")] } };
    const headers = { "Content-Type": "application/json" };
    const refused = await fetch(`${studio.url}/studio/jobs`, { method: "POST", headers, body: JSON.stringify(task) });
    expect(await refused.text()).toContain("does not set --out");

    renameSync(studio.file, join(studio.home, "outside.json"));
    symlinkSync(join(studio.home, "outside.json"), studio.file);
    expect(await status("/studio/file", {}, overwrite)).toBe(422);
    expect(studio.read()).toBe(original);
    const served = await serveThreeBars();
    for (const path of ["/studio/file", "/studio.html"]) expect((await fetch(served.url + path)).status).toBe(404);
  });
});
