// A small painter of pixel art. It needs no DOM, and never blends an edge.

/** A set of pixels within `[left, top, right, bottom]`. */
export interface Shape {
  readonly bounds: readonly [number, number, number, number];
  has(x: number, y: number): boolean;
}

export const INK = 0x221833;
export const WHITE = 0xfffaf0;

export function mix(from: number, to: number, share: number): number {
  const channel = (shift: number) =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

export const darker = (color: number, share = 0.25) => mix(color, 0x2a1650, share);
export const lighter = (color: number, share = 0.3) => mix(color, 0xfff6d8, share);

export function box(left: number, top: number, width: number, height: number): Shape {
  return {
    bounds: [left, top, left + width, top + height],
    has: (x, y) => x >= left && x < left + width && y >= top && y < top + height,
  };
}

export function oval(cx: number, cy: number, rx: number, ry = rx): Shape {
  return {
    bounds: [cx - rx, cy - ry, cx + rx, cy + ry],
    has: (x, y) => ((x + 0.5 - cx) / rx) ** 2 + ((y + 0.5 - cy) / ry) ** 2 <= 1,
  };
}

function pairs(numbers: readonly number[]): [number, number][] {
  return numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1] ?? 0] as [number, number]]));
}

/** Its corners are x, y, x, y… */
export function polygon(...corners: number[]): Shape {
  const points = pairs(corners);
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return {
    bounds: [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)],
    has: (x, y) =>
      points.reduce((inside, [ax, ay], at) => {
        const [bx, by] = points.at(at - 1) ?? [ax, ay];
        const crosses = ay > y + 0.5 !== by > y + 0.5 && x + 0.5 < ((bx - ax) * (y + 0.5 - ay)) / (by - ay) + ax;
        return inside !== crosses;
      }, false),
  };
}

export function join(...shapes: Shape[]): Shape {
  const edge = (side: 0 | 1 | 2 | 3) => shapes.map((shape) => shape.bounds[side]);
  return {
    bounds: [Math.min(...edge(0)), Math.min(...edge(1)), Math.max(...edge(2)), Math.max(...edge(3))],
    has: (x, y) => shapes.some((shape) => shape.has(x, y)),
  };
}

export function cut(shape: Shape, hole: Shape): Shape {
  return { bounds: shape.bounds, has: (x, y) => shape.has(x, y) && !hole.has(x, y) };
}

/** A line of this width through x, y, x, y… */
export function stroke(width: number, ...corners: number[]): Shape {
  const points = pairs(corners);
  const segments = points.slice(1).map(([bx, by], at): Shape => {
    const [ax, ay] = points[at] ?? [bx, by];
    const [dx, dy] = [bx - ax, by - ay];
    return {
      bounds: [Math.min(ax, bx) - width, Math.min(ay, by) - width, Math.max(ax, bx) + width, Math.max(ay, by) + width],
      has(x, y) {
        const along = Math.min(Math.max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1), 0), 1);
        return Math.hypot(x - ax - along * dx, y - ay - along * dy) <= width / 2 + 0.01;
      },
    };
  });
  return join(...segments);
}

/** The same number in 0..1 for the same place, so that scenery does not move when it is painted again. */
export function noise(x: number, y = 0): number {
  const mixed = Math.imul(Math.imul(x, 374761393) + Math.imul(y, 668265263) + 1442695041, 1274126177);
  return (Math.imul(mixed ^ (mixed >>> 13), 1597334677) >>> 0) / 2 ** 32;
}

export class Pixels {
  /** Red, green, blue and alpha, row by row. */
  readonly data: Uint8ClampedArray<ArrayBuffer>;

  constructor(
    readonly width: number,
    readonly height = width,
  ) {
    this.data = new Uint8ClampedArray(width * height * 4);
  }

  dot(x: number, y: number, color: number): this {
    if (x < 0 || y < 0 || x >= this.width || y >= this.height) return this;
    const at = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    this.data[at] = (color >> 16) & 255;
    this.data[at + 1] = (color >> 8) & 255;
    this.data[at + 2] = color & 255;
    this.data[at + 3] = 255;
    return this;
  }

  /** The colour of a pixel, if it has been painted. */
  at(x: number, y: number): number | undefined {
    const [red = 0, green = 0, blue = 0, alpha] = this.data.subarray((y * this.width + x) * 4);
    return alpha ? (red << 16) | (green << 8) | blue : undefined;
  }

  fill(shape: Shape, paint: number | ((x: number, y: number) => number)): this {
    return this.visit(shape, (x, y) => {
      if (shape.has(x, y)) this.dot(x, y, typeof paint === "number" ? paint : paint(x, y));
    });
  }

  /** Lit from the top left, and outlined. */
  solid(shape: Shape, color: number, outline = mix(color, INK, 0.82)): this {
    return this.visit(shape, (x, y) => {
      const has = (dx: number, dy: number) => shape.has(x + dx, y + dy);
      if (!has(0, 0)) {
        if (has(1, 0) || has(-1, 0) || has(0, 1) || has(0, -1)) this.dot(x, y, outline);
      } else if (!has(0, -1)) this.dot(x, y, lighter(color));
      else this.dot(x, y, has(1, 1) && has(0, 2) ? color : darker(color, 0.2));
    });
  }

  /** Rows of letters, with spaces between the rows. A letter that is not in `palette` leaves its pixel alone. */
  stamp(left: number, top: number, rows: string, palette: Readonly<Record<string, number>>): this {
    for (const [y, row] of rows.split(" ").entries()) {
      for (const [x, letter] of [...row].entries()) {
        const color = palette[letter];
        if (color !== undefined) this.dot(left + x, top + y, color);
      }
    }
    return this;
  }

  private visit({ bounds: [left, top, right, bottom] }: Shape, each: (x: number, y: number) => void): this {
    for (let y = Math.max(Math.floor(top) - 1, 0); y <= Math.min(bottom + 1, this.height - 1); y++) {
      for (let x = Math.max(Math.floor(left) - 1, 0); x <= Math.min(right + 1, this.width - 1); x++) each(x, y);
    }
    return this;
  }
}
