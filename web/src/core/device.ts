import type { Insets } from "./insets";

/** What decides which textures a device gets. */
export interface DeviceProfile {
  /** Whether the connection is slow, or the player asked to save data. */
  frugal: boolean;
  /** In gigabytes. */
  memory: number;
}

interface Hints {
  deviceMemory?: number;
  connection?: { saveData?: boolean; effectiveType?: string };
}

export function deviceProfile(hints: Hints = navigator as Hints): DeviceProfile {
  const { saveData = false, effectiveType = "" } = hints.connection ?? {};
  return { frugal: saveData || /2g|3g/.test(effectiveType), memory: hints.deviceMemory ?? 4 };
}

/** The notches and rounded corners, which only CSS can tell. */
export function safeAreaInsets(): Insets {
  const probe = document.body.appendChild(document.createElement("div"));
  probe.style.position = "fixed";
  probe.style.padding = ["top", "right", "bottom", "left"].map((side) => `env(safe-area-inset-${side}, 0px)`).join(" ");
  const { paddingTop, paddingRight, paddingBottom, paddingLeft } = getComputedStyle(probe);
  probe.remove();
  const px = (length: string) => Number.parseFloat(length) || 0;
  return { top: px(paddingTop), right: px(paddingRight), bottom: px(paddingBottom), left: px(paddingLeft) };
}

/** The theme keys that the server wrote into the page. */
export function pageKeys(): string[] {
  const meta = document.querySelector<HTMLMetaElement>('meta[name="oddsmith-theme-key"]');
  return meta?.content.split(/\s+/).filter(Boolean) ?? [];
}
