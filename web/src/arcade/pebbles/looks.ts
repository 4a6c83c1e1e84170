// The eleven stones. Each has a pattern of its own, so that none is known by its colour alone.
import { decorativeRandom } from "../../core/random";
import type { Stone } from "../../generated/pebbles";

/** An SVG path on a stone of radius 100: filled, or stroked if it has a width. */
export interface Mark {
  path: string;
  color: string;
  width?: number;
}

export interface Look {
  /** From the centre to the rim. */
  body: readonly [string, string];
  rim: string;
  /** How much it shines, from 0 to 1. */
  polish: number;
  marks: readonly Mark[];
}

type Point = readonly [number, number];

const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));
const polar = (radius: number, turns: number, [x, y]: Point = [0, 0]): Point => [
  x + radius * Math.sin(turns * 2 * Math.PI),
  y - radius * Math.cos(turns * 2 * Math.PI),
];
const line = (points: readonly Point[]) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
const shape = (points: readonly Point[]) => `${line(points)}Z`;
const dot = ([x, y]: Point, r: number) =>
  `${line([[x - r, y]])}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const star = (tips: number, outer: number, inner: number, centre?: Point) =>
  shape(times(2 * tips, (i) => polar(i % 2 ? inner : outer, i / (2 * tips), centre)));
/** Evenly scattered, as a sunflower's seeds are. */
const scatter = (count: number, radius: number) =>
  times(count, (i) => polar(radius * Math.sqrt((i + 0.3) / count), i * 0.382));

function zigzag(y: number): string {
  return line(times(9, (i) => [i * 26 - 104, y + (i % 2 ? -13 : 13)]));
}

function fern(): Mark[] {
  const leaves = times(4, (i) => {
    const [y, size] = [56 - i * 31, 62 - i * 9];
    const leaf = (side: number) =>
      `M0 ${y}q${side * size * 0.8} 2 ${side * size} -36q${-side * size * 0.8} -2 ${-side * size} 36`;
    return leaf(1) + leaf(-1);
  });
  return [
    { path: `${leaves.join("")}M0 -44q18 -22 0 -42q-18 20 0 42`, color: "#d6f5a3" },
    { path: "M0 84V-48", color: "#d6f5a3", width: 6 },
  ];
}

function web(): Mark[] {
  const random = decorativeRandom(11);
  const ring = (count: number, radius: number, offset: number) =>
    times(count, (i) => polar(radius * (0.86 + random() * 0.28), (i + offset + random() * 0.3) / count));
  const [inner, outer] = [ring(5, 32, 0), ring(10, 68, 0)];
  const spokes = outer.map((point, i) => line([point, i % 2 ? polar(110, (i + 0.3) / 10) : (inner[i / 2] ?? point)]));
  const path = shape(inner) + shape(outer) + spokes.join("");
  return [
    { path: shape(inner), color: "#b8fff055" },
    { path, color: "#b8fff066", width: 9 },
    { path, color: "#27474a", width: 4 },
  ];
}

function bands(): Mark[] {
  return ["#ffe9cf", "#8c3f1c", "#e58f4a", "#fff6e6", "#6b2d17", "#f2b774", "#fffaf0", "#4a1d12"].map((color, band) => {
    const radius = [90, 84, 72, 60, 53, 40, 27, 17][band] ?? 0;
    const wave = (turns: number) =>
      1 + 0.05 * Math.sin(turns * 6 * Math.PI + band / 3) + 0.025 * Math.sin(turns * 14 * Math.PI);
    return { path: shape(times(56, (i) => polar(radius * wave(i / 56), i / 56, [band * 1.5, band * -1]))), color };
  });
}

function night(): Mark[] {
  const stars = times(7, (i) => star(4, i % 2 ? 11 : 16, 4, polar(i % 2 ? 76 : 68, i / 7 + 0.1)));
  return [
    {
      path: scatter(46, 96)
        .map((point, i) => dot(point, i % 3 ? 1.2 : 2))
        .join(""),
      color: "#bcd0ff",
    },
    { path: `${stars.join("")}M12 -38A40 40 0 1 0 38 14A32 32 0 0 1 12 -38Z`, color: "#ffd86b" },
  ];
}

/** Shards that meet off-centre, as in a cracked geode. */
function shards(): Mark[] {
  const random = decorativeRandom(5);
  const corner = (i: number) => polar(i % 2 ? 44 : 66, i / 7 + 0.02);
  const shades = ["#ffffff47", "#2b0a5c55", "#f2c8ff38", "#2b0a5c22", "#ffffff1c"];
  const faces = times(7, (i) => {
    const [a, b, far] = [corner(i), corner((i + 1) % 7), polar(125, (i + 0.5) / 7)];
    return [shape([[-10, 8], a, b]), shape([a, far, b]), shape([a, polar(125, (i - 0.5) / 7), far])];
  }).flat();
  return [
    ...faces.map((path) => ({ path, color: shades[Math.floor(random() * shades.length)] ?? "#0000" })),
    { path: faces.join(""), color: "#efd9ffaa", width: 1.6 },
  ];
}

/** A jeweller's cut round an eight-sided table. */
function brilliant(): Mark[] {
  const table = (i: number) => polar(46, i / 8);
  const crown = (i: number) => polar(72, (i + 0.5) / 8);
  const girdle = (i: number) => polar(99, i / 8);
  const facets = (face: (i: number) => Point[]) => times(8, (i) => shape(face(i))).join("");
  const points = facets((i) => [table(i), crown(i), table(i + 1)]);
  const kites = facets((i) => [table(i), crown(i - 1), girdle(i), crown(i)]);
  return [
    { path: shape(times(8, table)), color: "#ff6b7d88" },
    { path: star(8, 46, 17), color: "#ffc2c944" },
    { path: points, color: "#ff8d9a77" },
    { path: kites, color: "#4d001666" },
    { path: points + kites + facets((i) => [crown(i), polar(99, (i + 0.5) / 8)]), color: "#ffc2c9bb", width: 1.4 },
  ];
}

function sun(): Mark[] {
  return [
    { path: star(16, 97, 58), color: "#ff7a1a99" },
    { path: star(8, 90, 44), color: "#fff3b0" },
    { path: dot([0, 0], 47), color: "#ff9d1f" },
    { path: dot([0, 0], 41), color: "#ffd23f" },
    { path: dot([0, 0], 30), color: "#fff0a0" },
    { path: star(4, 27, 6), color: "#ffffff" },
    { path: times(8, (i) => dot(polar(76, (i + 0.5) / 8), 3.5)).join(""), color: "#fffbe6" },
  ];
}

export const LOOKS: Record<Stone, Look> = {
  sand: {
    body: ["#fbe9b7", "#e3bf78"],
    rim: "#8f6c2f",
    polish: 0.2,
    marks: [
      {
        path: scatter(15, 86)
          .map((point, i) => dot(point, i % 2 ? 8 : 11))
          .join(""),
        color: "#a87b35",
      },
    ],
  },
  clay: {
    body: ["#ee8d5c", "#c4532d"],
    rim: "#6f2710",
    polish: 0.25,
    marks: [{ path: [-46, 0, 46].map(zigzag).join(""), color: "#ffe8cf", width: 12 }],
  },
  slate: {
    body: ["#7c8da6", "#4a5871"],
    rim: "#222b3d",
    polish: 0.35,
    marks: [
      { path: "M-104 6Q0 34 104 6", color: "#f4f7fb", width: 24 },
      { path: "M-104 -34Q0 -6 104 -34", color: "#f4f7fb", width: 8 },
    ],
  },
  moss: { body: ["#69b84f", "#2f7d3b"], rim: "#16461f", polish: 0.35, marks: fern() },
  quartz: {
    body: ["#ffb9d2", "#e9739f"],
    rim: "#92315a",
    polish: 0.7,
    marks: [
      {
        path: times(6, (i) =>
          shape([[0, 0], polar(48, (i - 0.36) / 6), polar(84, i / 6), polar(48, (i + 0.36) / 6)]),
        ).join(""),
        color: "#fff5fa",
      },
      {
        path: times(6, (i) => shape([[0, 0], polar(84, i / 6), polar(48, (i + 0.36) / 6)])).join(""),
        color: "#f9cfe0",
      },
    ],
  },
  turquoise: { body: ["#62e6d6", "#1aa5ad"], rim: "#0b555e", polish: 0.6, marks: web() },
  agate: { body: ["#d9823f", "#a14c1f"], rim: "#4d200b", polish: 0.75, marks: bands() },
  lapis: { body: ["#3a63e6", "#1a2c94"], rim: "#0c154f", polish: 0.8, marks: night() },
  amethyst: { body: ["#b678f5", "#6c2fc2"], rim: "#33116b", polish: 0.9, marks: shards() },
  garnet: { body: ["#ec2f4d", "#9a0d2e"], rim: "#4a0316", polish: 1, marks: brilliant() },
  sunstone: { body: ["#ffe873", "#ffab1f"], rim: "#b85a00", polish: 1, marks: sun() },
};
