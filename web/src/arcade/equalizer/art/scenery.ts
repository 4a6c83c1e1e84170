// Backdrops of any size, and the map.
import type { Scene } from "../../../generated/equalizer";
import { box, cut, darker, INK, join, lighter, mix, noise, oval, Pixels, polygon, stroke, WHITE } from "./Pixels";

/** Paints a landmark of this size, standing on x, y. */
type Prop = (p: Pixels, x: number, y: number, size: number, color: number) => void;

const tree: Prop = (p, x, y, size, color) => {
  p.fill(box(x - size / 12, y - size / 2, size / 6, size / 2), darker(mix(color, 0x8a5a36, 0.6)));
  const crown = join(
    oval(x, y - size * 0.75, size * 0.3),
    oval(x - size / 5, y - size / 2, size / 4),
    oval(x + size / 5, y - size / 2, size / 4),
  );
  p.solid(crown, color, darker(color));
};
const peak: Prop = (p, x, y, size, color) => {
  const snowLine = (at: number) => y - size * 0.62 + Math.abs((at % 6) - 3);
  p.fill(polygon(x - size * 0.8, y, x, y - size, x + size * 0.8, y), (px, py) =>
    darker(py < snowLine(px) ? WHITE : color, px > x ? 0.2 : 0),
  );
};
const mushroom: Prop = (p, x, y, size, color) => {
  const top = y - size * 0.55;
  p.fill(box(x - size / 12, top, size / 6, size * 0.55), lighter(color, 0.4));
  p.solid(cut(oval(x, top, size * 0.42, size * 0.36), box(x - size, top, size * 2, size)), color, darker(color));
  p.fill(join(oval(x - size / 6, top - size / 6, size / 14), oval(x + size / 6, top - size / 8, size / 18)), 0xb8fff0);
};
const pillar: Prop = (p, x, y, size, color) => {
  const [left, width] = [Math.round(x - size / 8), Math.ceil(size / 4)];
  p.fill(box(left, y - size, width, size), (px) => ((px - left) % 3 === 2 ? darker(color, 0.2) : color));
  for (const top of [y - size, y - 2]) p.solid(box(left - 2, Math.round(top), width + 4, 2), color, darker(color));
};
const pine: Prop = (p, x, y, size, color) => {
  const tiers = [0, 1, 2].map((tier) =>
    polygon(
      x - size * (0.32 - tier * 0.07),
      y - size * tier * 0.26,
      x,
      y - size * (0.5 + tier * 0.25),
      x + size * (0.32 - tier * 0.07),
      y - size * tier * 0.26,
    ),
  );
  p.fill(join(...tiers), (px) => darker(color, px > x ? 0.25 : 0));
};
const pyramid: Prop = (p, x, y, size, color) => {
  p.fill(polygon(x - size * 0.7, y, x, y - size * 0.7, x + size * 0.7, y), (px, py) =>
    darker(color, (px > x ? 0.22 : 0) + (py % 4 ? 0 : 0.08)),
  );
};
const turret: Prop = (p, x, y, size, color) => {
  const half = Math.ceil(size / 7);
  p.fill(box(x - half, y - size * 0.75, half * 2, size * 0.75), (px, py) =>
    darker(color, (px + py * 2) % 16 < 3 ? 0.3 : px > x ? 0.12 : 0),
  );
  p.fill(polygon(x - half - 2, y - size * 0.75, x, y - size * 1.15, x + half + 2, y - size * 0.75), 0xc2456b).fill(
    box(x - 1, y - size * 0.62, 2, 3),
    0xffd75e,
  );
};
const crystal: Prop = (p, x, y, size, color) => {
  const [middle, half] = [y - size * 0.65, size / 5];
  p.fill(polygon(x, middle - size / 2, x + half, middle, x, middle + size / 2, x - half, middle), (px, py) =>
    px < x && py < middle ? lighter(color) : darker(color, px < x ? 0 : 0.3),
  );
};

interface Land {
  sky: readonly [top: number, horizon: number];
  hills: number;
  ground: number;
  prop: Prop;
  color: number;
  isNight?: boolean;
}

// biome-ignore format: one land a line
const LANDS: Record<Scene, Land> = {
  meadow: { sky: [0x58aef0, 0xd8f3ff], hills: 0x7cc79a, ground: 0x74bf58, prop: tree, color: 0x4ea85e },
  peaks: { sky: [0x5a78c8, 0xe0e6ff], hills: 0x9fb0e0, ground: 0xd5e2f7, prop: peak, color: 0x8794c8 },
  marsh: { sky: [0x1f2450, 0x5fa596], hills: 0x35656e, ground: 0x3d6b58, prop: mushroom, color: 0x8a62b8, isNight: true },
  forest: { sky: [0x3d8a7a, 0xe8f0a8], hills: 0x5a9a68, ground: 0x4f8f48, prop: pine, color: 0x2f7555 },
  ruins: { sky: [0x6a58b0, 0xffc48f], hills: 0xb0809a, ground: 0xa08f80, prop: pillar, color: 0xe0c8b8 },
  lake: { sky: [0x141c4a, 0x5a68c0], hills: 0x2f3d85, ground: 0x3d62a8, prop: pine, color: 0x25356e, isNight: true },
  dunes: { sky: [0xe8806a, 0xffe8b0], hills: 0xe0a070, ground: 0xe0ae62, prop: pyramid, color: 0xf0c078 },
  tower: { sky: [0x3a2460, 0xe8809a], hills: 0x7a4a8a, ground: 0x6e6090, prop: turret, color: 0xa898c8, isNight: true },
  void: { sky: [0x0e0822, 0x58288a], hills: 0x2f1a58, ground: 0x33245e, prop: crystal, color: 0xd070e0, isNight: true },
};

/** Goes from one colour to another in dithered bands. */
function banded(from: number, to: number, share: number, x: number, y: number, bands = 7): number {
  const step = Math.floor(Math.min(Math.max(share, 0), 1) * bands + ((x + y) % 2) * 0.3);
  return mix(from, to, Math.min(step / bands, 1));
}

export function paintBackdrop(scene: Scene, width: number, height: number, horizon: number): Pixels {
  const { sky, hills, ground, prop, color, isNight } = LANDS[scene];
  const p = new Pixels(width, height);
  p.fill(box(0, 0, width, horizon), (x, y) =>
    isNight && noise(x, y) > 0.994 ? WHITE : banded(...sky, y / horizon, x, y),
  );
  const [sunX, sunY] = [Math.round(width * 0.33), horizon - 44];
  p.fill(isNight ? cut(oval(sunX, sunY, 8), oval(sunX + 4, sunY - 2, 7)) : oval(sunX, sunY, 8), 0xfff3c0);
  for (let x = 10; x < width && !isNight; x += 62) {
    const y = Math.round(horizon - 30 - noise(x, 1) * (horizon - 34));
    const cloud = cut(
      join(oval(x, y, 14, 4), oval(x - 3, y - 3, 6, 5), oval(x + 5, y - 2, 5, 4)),
      box(x - 20, y + 3, 40, 9),
    );
    p.fill(cloud, (_, py) => mix(WHITE, sky[0], py > y ? 0.25 : 0.08));
  }
  for (const [rise, wave, tint] of [
    [24, 31, mix(hills, sky[1], 0.5)],
    [12, 19, hills],
  ] as const) {
    for (let x = 0; x < width; x++) {
      const top = Math.round(rise * (0.7 + 0.3 * Math.sin(x / wave + rise) + 0.12 * Math.sin(x / 7.3)));
      p.fill(box(x, horizon - top, 1, top), tint);
    }
  }
  for (let x = 4; x < width + 20; x += 27) {
    prop(
      p,
      x + Math.round(noise(x, 2) * 14),
      horizon + 1,
      16 + Math.round(noise(x, 3) * 20),
      mix(color, sky[1], noise(x, 4) * 0.3),
    );
  }
  // The ground darkens towards the cards, so that they stand out.
  const soil = (x: number, y: number) => banded(ground, mix(ground, INK, 0.92), (y - horizon - 10) / 44, x, y, 6);
  p.fill(box(0, horizon, width, height - horizon), (x, y) => (y === horizon ? lighter(ground, 0.2) : soil(x, y)));
  for (let tuft = 0; tuft < width / 3; tuft++) {
    const [x, y] = [Math.floor(noise(tuft, 5) * width), horizon + 3 + Math.floor(noise(tuft, 6) * 34)];
    const rows = scene === "lake" ? "lllll" : tuft % 6 ? "d.d .d." : ".l. lll";
    p.stamp(x, y, rows, { d: darker(soil(0, y), 0.18), l: lighter(soil(0, y), 0.35) });
  }
  return p;
}

/** The map of a campaign, as a road that winds through `rows` rows of lands, and where its stops are. */
export function paintMap(scenes: readonly Scene[], width: number, height: number, rows: number) {
  const columns = Math.ceil(scenes.length / rows);
  const stops = scenes.map((scene, index) => {
    const row = Math.floor(index / columns);
    const column = row % 2 ? columns - 1 - (index % columns) : index % columns;
    const sway = rows === 1 ? (index % 2 ? -9 : 9) : 0;
    const x = Math.round(6 + ((column + 0.5) / columns) * (width - 12));
    return { scene, x, y: Math.round(9 + ((row + 0.5) / rows) * (height - 12) + sway) };
  });
  const p = new Pixels(width, height);
  p.fill(box(0, 0, width, height), (x, y) => (noise(x >> 2, y) > 0.97 ? 0x7cc0f0 : 0x3d80c8));
  const reach = rows === 1 ? 23 : Math.max(width / columns, height / rows) * 0.54;
  const away = (stop: { x: number; y: number }, x: number, y: number) =>
    Math.hypot(x - stop.x, (y - stop.y + 3) * 1.1) + 1.6 * Math.sin(x / 3 + stop.y) + 1.4 * Math.cos(y / 2.6 + stop.x);
  const island = {
    bounds: [0, 0, width, height] as const,
    has: (x: number, y: number) => stops.some((stop) => away(stop, x, y) < reach),
  };
  p.solid(island, 0xf0dca0, 0xc8ecff);
  p.fill({ ...island, has: (x, y) => island.has(x, y) && island.has(x, y + 2) }, (x, y) => {
    const { ground } = LANDS[stops.reduce((a, b) => (away(a, x, y) <= away(b, x, y) ? a : b)).scene];
    return darker(ground, noise(x, y) > 0.93 ? 0.15 : 0);
  });
  if (stops.length > 1) p.solid(stroke(2, ...stops.flatMap(({ x, y }) => [x, y])), 0xf7e8c0, 0x8a6a4a);
  for (const { scene, x, y } of stops) {
    const { prop, color } = LANDS[scene];
    prop(p, x - 9, y - 5, 11, color);
    prop(p, x + 9, y - 4, 9, color);
    p.solid(oval(x + 0.5, y + 0.5, 4.5, 3), WHITE);
  }
  return { picture: p, stops };
}
