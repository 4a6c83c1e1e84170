import type { Device } from "../../generated/server";

/** What only Chromium tells. */
interface DeviceHints {
  deviceMemory?: number;
  connection?: { effectiveType?: string };
}

export function deviceProfile(): Device {
  const { deviceMemory, connection } = navigator as DeviceHints;
  return {
    userAgent: navigator.userAgent,
    renderer: document.querySelector<HTMLElement>("canvas[data-backend]")?.dataset.backend,
    width: innerWidth,
    height: innerHeight,
    pixelRatio: devicePixelRatio,
    cores: navigator.hardwareConcurrency,
    memoryGb: deviceMemory,
    connection: connection?.effectiveType,
    language: document.documentElement.lang,
  };
}
