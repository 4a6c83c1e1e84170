import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { BrowserContextOptions } from "playwright-core";
import { newContext } from "./browser";
import { binary, oddsmith } from "./server";

export interface StudioOptions {
  /** Starts from `oddsmith new --kind`. */
  kind?: string;
  /** Changes the new game's text, or gives another. */
  edit?(text: string): string | Buffer;
  files?: Record<string, string>;
  device?: BrowserContextOptions;
}

/** The real studio on a new game in a temporary folder. Nothing is in its home folder, and nothing may be put there. */
export async function startStudio({ kind = "slot", edit = (text) => text, files = {} }: StudioOptions = {}) {
  const home = mkdtempSync(join(tmpdir(), "oddsmith-studio-"));
  const folder = join(home, "my-game");
  const file = join(folder, "game.json");
  oddsmith("new", folder, "--kind", kind);
  writeFileSync(file, edit(readFileSync(file, "utf8")));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const env = { ...process.env, HOME: home, XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home, TMPDIR: home };
  const child = spawn(binary(), ["studio", folder, "--port", "0"], {
    cwd: home,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const url = /http:\S+/.exec(String(await once(child.stdout, "data")))?.[0] ?? "";
  const stop = async () => {
    if (child.kill()) await once(child, "exit");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  return { url, home, folder, file, stop, read: () => readFileSync(file, "utf8") };
}

export async function openStudio(url: string, device?: BrowserContextOptions) {
  const page = await (await newContext({ viewport: { width: 1280, height: 800 }, ...device })).newPage();
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (line) => /Content.Security.Policy/i.test(line.text()) && errors.push(line.text()));
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(url);
  const cell = (name: string) => page.getByLabel(name, { exact: true }).first();
  return {
    page,
    errors,
    cell,
    tab: (name: string) => page.getByRole("tab", { name }).click(),
    press: (name: string) => page.getByRole("button", { name, exact: true }).click(),
    text: (id: string) => page.getByTestId(id).innerText(),
    async type(name: string, text: string) {
      await cell(name).fill(text);
      await page.keyboard.press("Enter");
    },
    async paste(name: string, text: string) {
      await cell(name).focus();
      await cell(name).evaluate((input, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
      }, text);
    },
  };
}
