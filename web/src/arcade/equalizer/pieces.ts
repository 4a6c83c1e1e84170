// Pixel art and controls as elements.
import type { Enemy } from "../../generated/equalizer";
import { type Child, h, svg } from "../../ui/dom";
import { type Icon, lettering, paintIcon } from "./art/icons";
import type { Pixels } from "./art/Pixels";
import { type Context, say } from "./types";

export function toCanvas({ data, width, height }: Pixels): HTMLCanvasElement {
  const canvas = h("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(data, width, height), 0, 0);
  return canvas;
}

/** A decoration. The style sheet says how large its pixels are, by `--pixel`. */
export function picture(pixels: Pixels, name = ""): HTMLCanvasElement {
  const canvas = toCanvas(pixels);
  canvas.className = `eq-picture ${name}`;
  canvas.style.setProperty("--across", String(pixels.width));
  canvas.setAttribute("aria-hidden", "true");
  return canvas;
}

export const icon = (name: Icon) => picture(paintIcon(name), "eq-icon");

export const numeral = (value: number) => String(value).replace("-", "−");

/** Keeps a sum in its order inside right-to-left text. */
export const isolated = (text: string) => `\u2066${text}\u2069`;

/** Digits and signs in pixels, one em high. */
export function digits(value: number | string): SVGElement {
  const text = typeof value === "number" ? numeral(value) : value;
  const { path, width } = lettering(text);
  const attributes = { class: "eq-digits", viewBox: `0 0 ${width} 7`, role: "img", "aria-label": text };
  return svg("svg", attributes, svg("path", { d: path }));
}

/** The story may be in another language than the page. */
export const story = (text: string) => text && h("p", { class: "eq-story", dir: "auto" }, text);

/** A button that `key`, such as "E" or "1", presses too. */
export function control(id: string, label: Child, press: () => void, key?: string, look = "eq-button"): HTMLElement {
  // The second click of a double one would land on whatever has taken the first control's place.
  const onclick = (event: Event): unknown =>
    element.getAttribute("aria-disabled") !== "true" && (event as MouseEvent).detail < 2 && press();
  const attributes = { type: "button", class: look, "data-testid": id, "aria-keyshortcuts": key, onclick };
  const element = h("button", attributes, label, key && h("kbd", { "aria-hidden": "true" }, key));
  return element;
}

/** An icon with its explanation. */
export const note = (name: Icon, text: string) => h("li", { class: "eq-note" }, icon(name), h("span", {}, text));

/** What sets an enemy apart. */
export function traits(context: Context, enemy: Partial<Enemy>): [Icon, string][] {
  const amounts = { stealth: enemy.stealth, wild: enemy.wildPercent, endure: enemy.endure, fury: enemy.fury };
  return (Object.keys(amounts) as (keyof typeof amounts)[]).flatMap((name) => {
    const amount = amounts[name];
    return amount ? [[name, say(context, `trait.${name}`, { amount })] as [Icon, string]] : [];
  });
}
