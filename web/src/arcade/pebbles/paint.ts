// Pictures made once with Canvas2D, for sprites and for the page alike.
import type { Stone } from "../../generated/pebbles";
import { LOOKS } from "./looks";

export type Pen = CanvasRenderingContext2D;
type Stop = readonly [offset: number, color: string];

export function picture(width: number, height: number, draw: (pen: Pen) => void): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [Math.max(1, Math.ceil(width)), Math.max(1, Math.ceil(height))];
  const pen = canvas.getContext("2d");
  if (pen) draw(pen);
  return canvas;
}

/** A square picture whose pen has 100 units from the centre to each side. */
export function roundPicture(pixels: number, draw: (pen: Pen) => void): HTMLCanvasElement {
  return picture(pixels, pixels, (pen) => {
    const half = pen.canvas.width / 2;
    pen.setTransform(half / 100, 0, 0, half / 100, half, half);
    pen.lineCap = "round";
    pen.lineJoin = "round";
    draw(pen);
  });
}

export function shades(gradient: CanvasGradient, ...stops: Stop[]): CanvasGradient {
  for (const [offset, color] of stops) gradient.addColorStop(offset, color);
  return gradient;
}

export function disc(pen: Pen, x: number, y: number, radius: number, fill: string | CanvasGradient): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

/** A soft spot of light. `color` has six hex digits. */
export function glow(pen: Pen, x: number, y: number, radius: number, color: string, opacity = 1): void {
  pen.globalAlpha = opacity;
  const light = pen.createRadialGradient(x, y, 0, x, y, radius);
  disc(pen, x, y, radius, shades(light, [0, color], [0.45, `${color}66`], [1, `${color}00`]));
  pen.globalAlpha = 1;
}

/** The part of a stone that turns as it rolls. */
export function paintBody(pen: Pen, stone: Stone, highContrast: boolean): void {
  const { body, rim, marks } = LOOKS[stone];
  pen.save();
  disc(pen, 0, 0, 98, shades(pen.createRadialGradient(0, 0, 10, 0, 0, 98), [0, body[0]], [1, body[1]]));
  pen.clip();
  for (const { path, color, width } of marks) {
    Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth: width ?? 1 });
    if (width) pen.stroke(new Path2D(path));
    else pen.fill(new Path2D(path));
  }
  pen.restore();
  pen.lineWidth = Math.max(2, (highContrast ? 800 : 400) / pen.canvas.width);
  pen.strokeStyle = highContrast ? "#ffffff" : rim;
  pen.beginPath();
  pen.arc(0, 0, 99.5 - pen.lineWidth / 2, 0, 2 * Math.PI);
  pen.stroke();
}

/** The part that does not: light from the upper left. */
export function paintLight(pen: Pen, stone: Stone): void {
  const dark = stone === "sunstone" ? "#c2410c" : "#0b0a24";
  const shade = pen.createRadialGradient(-30, -36, 8, -10, -12, 116);
  disc(pen, 0, 0, 99, shades(shade, [0, "#ffffff30"], [0.45, "#ffffff00"], [0.68, `${dark}0c`], [1, `${dark}80`]));
  pen.globalAlpha = 0.2 + 0.65 * LOOKS[stone].polish;
  pen.fillStyle = shades(pen.createLinearGradient(-56, -66, -32, -40), [0, "#ffffff"], [1, "#ffffff10"]);
  pen.beginPath();
  pen.ellipse(-43, -53, 32, 17, -0.68, 0, 2 * Math.PI);
  pen.fill();
  Object.assign(pen, { strokeStyle: "#ffffff55", lineWidth: 4 });
  pen.beginPath();
  pen.arc(0, 0, 88, 0.35, 1.3);
  pen.stroke();
  pen.globalAlpha = 1;
}

/** A stone for the page, `size` CSS pixels wide. Its name must stand beside it. */
export function stoneIcon(stone: Stone, size: number, highContrast: boolean): HTMLCanvasElement {
  const icon = roundPicture(size * Math.max(2, devicePixelRatio), (pen) => {
    paintBody(pen, stone, highContrast);
    paintLight(pen, stone);
  });
  icon.className = "pebbles-icon";
  icon.setAttribute("aria-hidden", "true");
  icon.style.width = `${size}px`;
  return icon;
}
