// The room behind the field, painted once for each size of the window.
import type { Box } from "../../core/Layout";
import { decorativeRandom } from "../../core/random";

type Brush = CanvasRenderingContext2D;
const LONGEST_SIDE = 2048;

function glow(brush: Brush, x: number, y: number, radius: number, inner: string, outer: string): CanvasGradient {
  const gradient = brush.createRadialGradient(x, y, 0, x, y, radius);
  gradient.addColorStop(0, inner);
  gradient.addColorStop(1, outer);
  return gradient;
}

function wall(brush: Brush, room: Box, foot: number): void {
  const random = decorativeRandom(1);
  for (let y = foot - 30; y > room.y - 30; y -= 30) {
    for (let x = room.x - random() * 66, length = 0; x < room.x + room.width; x += length) {
      length = 50 + random() * 34;
      brush.fillStyle = `hsl(${250 + random() * 14} 30% ${17 + random() * 4}%)`;
      brush.fillRect(x + 1.5, y + 1.5, length - 3, 27);
    }
  }
}

/** Chequered tiles that run towards a point high above `middle`. */
function floor(brush: Brush, room: Box, middle: number, horizon: number): void {
  const random = decorativeRandom(2);
  const [tile, depth] = [64, 520];
  const reach = Math.ceil(room.width / tile);
  const corner = (column: number, y: number) => brush.lineTo(middle + column * tile * (1 + (y - horizon) / depth), y);
  brush.strokeStyle = "#1a0f2b";
  brush.lineWidth = 2;
  for (let far = horizon, row = 0; far < room.y + room.height; row++) {
    const near = far + 30 + (far - horizon) * 0.1;
    for (let column = -reach; column < reach; column++) {
      brush.fillStyle = `hsl(${272 + random() * 10} 32% ${((row + column) & 1 ? 23 : 27) + random() * 2}%)`;
      brush.beginPath();
      corner(column, far);
      corner(column + 1, far);
      corner(column + 1, near);
      corner(column, near);
      brush.fill();
      brush.stroke();
    }
    far = near;
  }
}

/** A heap of coins against the wall. */
function hoard(brush: Brush, x: number, y: number, width: number): void {
  const random = decorativeRandom(Math.round(Math.abs(x)) + 1);
  brush.strokeStyle = "#4a2a12";
  brush.lineWidth = 1;
  for (let layer = 7; layer >= 0; layer--) {
    const reach = width * (1 - layer / 8) ** 1.3;
    for (let at = -reach; at <= reach; at += 9) {
      brush.fillStyle = `hsl(${36 + random() * 8} 70% ${32 + random() * 16}%)`;
      brush.beginPath();
      brush.ellipse(x + at + random() * 5, y - layer * 5 + random() * 4, 7.5, 4.5, random() - 0.5, 0, 7);
      brush.fill();
      brush.stroke();
    }
  }
}

/** `room` is the whole window and `field` the floor that is played on, in design units. */
export function paintVault(room: Box, field: Box, pixelsPerUnit: number): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const scale = Math.min(pixelsPerUnit, LONGEST_SIDE / Math.max(room.width, room.height));
  [canvas.width, canvas.height] = [Math.ceil(room.width * scale), Math.ceil(room.height * scale)];
  const brush = canvas.getContext("2d");
  if (!brush) return canvas;
  brush.scale(scale, scale);
  brush.translate(-room.x, -room.y);
  const cover = (style: string | CanvasGradient) => {
    brush.fillStyle = style;
    brush.fillRect(room.x, room.y, room.width + 1, room.height + 1);
  };
  const [horizon, middle] = [field.y + Math.min(44, field.height * 0.1), field.x + field.width / 2];
  cover("#1a0f2b");
  wall(brush, room, horizon);
  floor(brush, room, middle, horizon);
  const shadow = brush.createLinearGradient(0, horizon, 0, horizon + 46);
  shadow.addColorStop(0, "#0c0418b0");
  shadow.addColorStop(1, "#0c041800");
  brush.fillStyle = shadow;
  brush.fillRect(room.x, horizon, room.width, 46);
  for (const share of [0.04, 0.42, 0.95])
    hoard(brush, field.x + field.width * share, horizon + 6, field.width * (share === 0.42 ? 0.06 : 0.12));
  const reach = Math.max(field.width, field.height);
  cover(glow(brush, middle, field.y + field.height * 0.6, reach * 0.62, "#ffb35c48", "#ffb35c00"));
  cover(glow(brush, middle, field.y + field.height * 0.55, reach * 1.15, "#0c041800", "#0c0418d8"));
  return canvas;
}
