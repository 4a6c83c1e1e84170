// A jar on a table, by the sea at dusk. It is painted in the jar's own units, with `y` negative above its floor.
import type { Box } from "../../core/Layout";
import { decorativeRandom } from "../../core/random";
import type { Jar } from "../../generated/pebbles";
import { disc, glow, type Pen, shades } from "./paint";

/** The thickness of the glass, as a share of the jar's width. */
export const GLASS = 1 / 36;

function band(pen: Pen, area: Box, top: number, bottom: number, ...colors: string[]): void {
  const stops = colors.map((color, index) => [index / (colors.length - 1), color] as const);
  pen.fillStyle = shades(pen.createLinearGradient(0, top, 0, bottom), ...stops);
  pen.fillRect(area.x, top, area.width, bottom - top + 1);
}

function paintShore(pen: Pen, area: Box, jar: Jar): void {
  const random = decorativeRandom(7);
  const [horizon, table, unit] = [-jar.line * 0.3, -jar.width * 0.07, jar.width / 540];
  band(pen, area, area.y, horizon, "#0d1533", "#1b2a58", "#46407a", "#a35d7d", "#f0996b");
  for (let left = 110; left > 0; left--) {
    const [x, share] = [area.x + random() * area.width, random() ** 1.6];
    pen.globalAlpha = (1 - share) * 0.8;
    disc(pen, x, area.y + share * (horizon - area.y) * 0.7, (0.6 + random() * 1.3) * unit, "#ffffff");
  }
  const sun = jar.width * -0.7;
  glow(pen, sun, horizon, 330 * unit, "#ffb877", 0.6);
  disc(pen, sun, horizon + 10 * unit, 46 * unit, "#ffe6b8");
  for (const [from, width, height, color] of [
    [0.9, 1.5, 96, "#4b3a6b"],
    [1.35, 1.6, 60, "#322c58"],
    [-2, 0.95, 52, "#54406e"],
  ] as const) {
    const [x, w, h] = [from * jar.width, width * jar.width, height * unit];
    pen.fillStyle = color;
    pen.fill(new Path2D(`M${x} ${horizon}q${w * 0.2} ${-h * 1.5} ${w * 0.45} ${-h * 0.8}t${w * 0.55} ${h * 0.8}Z`));
  }
  band(pen, area, horizon, table, "#6b5585", "#23386a", "#16264d");
  pen.fillStyle = "#ffd9a8";
  for (let left = 90; left > 0; left--) {
    const [depth, inSun] = [random(), left % 2 === 0];
    const length = (14 + random() * 50) * unit * (0.5 + depth);
    const x = inSun ? sun + (random() - 0.5) * (50 + depth * 190) * unit : area.x + random() * area.width;
    pen.globalAlpha = (inSun ? 0.55 : 0.13) * (1 - depth * 0.7);
    pen.fillRect(x - length / 2, horizon + 2 + depth * (table - horizon - 4), length, 1.8 * unit);
  }
  pen.globalAlpha = 1;
  const bottom = Math.max(area.y + area.height, 160 * unit);
  band(pen, area, table, bottom, "#5b3b2e", "#33201f", "#1a1219");
  pen.fillStyle = "#e9a87766";
  pen.fillRect(area.x, table, area.width, 2 * unit);
  pen.fillStyle = "#12080a44";
  for (let gap = 20 * unit, y = table + gap; y < bottom; gap *= 1.5, y += gap) {
    pen.fillRect(area.x, y, area.width, 1.6 * unit);
  }
}

function paintJar(pen: Pen, { width, line }: Jar, highContrast: boolean): void {
  const glass = width * GLASS;
  const top = -line - glass * 1.6;
  pen.save();
  pen.scale(1, 0.09);
  glow(pen, width / 2, (glass * 1.5) / 0.09, width * 0.72, "#000000", 0.9);
  pen.restore();

  const inside = pen.createLinearGradient(0, top, 0, 0);
  pen.fillStyle = shades(inside, [0, "#0c183a66"], [0.3, "#0c183ac4"], [0.85, "#0b1630ee"], [1, "#101c38fa"]);
  pen.fillRect(0, top, width, -top);
  const across = pen.createLinearGradient(0, 0, width, 0);
  pen.fillStyle = shades(across, [0, "#a8e4ff38"], [0.1, "#a8e4ff08"], [0.88, "#a8e4ff05"], [1, "#ffc9a030"]);
  pen.fillRect(0, top, width, -top);
  const streak = pen.createLinearGradient(0, top, 0, 0);
  pen.fillStyle = shades(streak, [0, "#ffffff00"], [0.2, "#ffffff24"], [1, "#ffffff00"]);
  pen.beginPath();
  pen.roundRect(glass * 1.5, top + glass * 3, glass * 1.5, line * 0.8, glass);
  pen.roundRect(glass * 3.6, top + glass * 3, glass * 0.45, line * 0.55, glass);
  pen.fill();

  const foot = glass * 1.6;
  const walls = new Path2D(
    `M0 ${top}V0H${width}V${top}h${glass}V${-glass}q0 ${foot + glass} ${-2 * glass} ${foot + glass}` +
      `H${glass}q${-2 * glass} 0 ${-2 * glass} ${-foot - glass}V${top}Z`,
  );
  const lips = new Path2D();
  for (const x of [-glass * 1.5, width]) lips.roundRect(x, top - glass * 0.8, glass * 1.5, glass * 1.5, glass * 0.6);
  Object.assign(pen, { strokeStyle: highContrast ? "#ffffff" : "#e3f6ffb0", lineWidth: glass / 8 });
  pen.fillStyle = shades(
    pen.createLinearGradient(0, top, width, foot),
    [0, "#c9eeff77"],
    [0.5, "#8fc4e644"],
    [1, "#ffe0c266"],
  );
  pen.fill(walls);
  pen.stroke(walls);
  pen.fillStyle = "#b9dcf0";
  pen.fill(lips);
  pen.stroke(lips);
}

export function paintBackdrop(pen: Pen, area: Box, jar: Jar, highContrast: boolean): void {
  if (highContrast) band(pen, area, area.y, area.y + area.height, "#000000", "#000000");
  else paintShore(pen, area, jar);
  paintJar(pen, jar, highContrast);
}
