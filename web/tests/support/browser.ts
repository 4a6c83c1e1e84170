import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium } from "playwright-core";
import { afterAll, afterEach, describe } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The browser that CHROMIUM names, or else the first on the PATH. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = [...NAMES.flatMap((name) => folders.map((folder) => join(folder, name))), MAC_CHROME];
  return (process.env.CHROMIUM ? [process.env.CHROMIUM] : found).find((path) => existsSync(path));
}

/** A full Chromium draws its address bar's popups, and starts a spare process, for each profile: half of a page load. */
const UNUSED =
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess";
/** Playwright turns these off too, but Chromium reads only the last such list. */
const IN_THE_WAY =
  "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning,DestroyProfileOnBrowserClose," +
  "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,SuppressFullscreenFromUnfocusedView," +
  "MediaRouter,LensOverlay,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch";

export function launchChromium(more: string[] = []): Promise<Browser> {
  const args = [`--disable-features=${UNUSED},${IN_THE_WAY}`, ...more];
  // Chromium refuses to start its sandbox as root.
  return chromium.launch({ executablePath: findChromium(), chromiumSandbox: process.getuid?.() !== 0, args });
}

/** A name for the test server that is not localhost, so that its pages are no secure context. */
export const PLAIN_HTTP_HOST = "phone.test";

let browser: Promise<Browser> | undefined;

/** A fresh profile. It is closed after the test. */
export async function newContext(options: BrowserContextOptions = {}): Promise<BrowserContext> {
  browser ??= launchChromium([`--host-resolver-rules=MAP ${PLAIN_HTTP_HOST} 127.0.0.1`]);
  const context = await (await browser).newContext({
    viewport: { width: 800, height: 450 },
    locale: "en-US",
    ...options,
  });
  context.setDefaultTimeout(30_000);
  return context;
}

/** Like `describe`, for tests that need Chromium. Without it the suite is named as skipped, or fails under CI=true. */
export function browserSuite(name: string, tests: () => void): void {
  const isRunnable = findChromium() !== undefined;
  if (!isRunnable) {
    const reason = "Chromium was not found; install it, or set CHROMIUM to its path";
    if (process.env.CI === "true") throw new Error(`${name}: ${reason}`);
    process.stdout.write(`SKIPPED ${name}: ${reason}\n`);
  }
  describe.runIf(isRunnable)(name, () => {
    afterEach(async () => {
      for (const context of (await browser)?.contexts() ?? []) {
        // A route's request that is cut off would be an unhandled rejection, which fails the run.
        await Promise.all(context.pages().map((page) => page.unrouteAll({ behavior: "ignoreErrors" })));
        await context.close();
      }
    });
    afterAll(async () => {
      await (await browser)?.close();
      browser = undefined;
    });
    tests();
  });
}
