// The four heroes, 48 pixels a side, looking right.
import type { Operation } from "../../../generated/equalizer";
import { box, cut, INK, join, oval, Pixels, polygon, type Shape, stroke, WHITE } from "./Pixels";

const OPERATION_COLORS: Record<Operation, number> = {
  add: 0xf2665e,
  subtract: 0x4fa8f2,
  multiply: 0xf7b733,
  divide: 0xb088f7,
};

const BLUSH = 0xf58a8a;
const WOOD = 0xa9713d;

/** An operation's sign, 11 pixels a side, around this middle. */
function sign(operation: Operation, x: number, y: number): Shape {
  const bar = box(x - 5, y - 1, 11, 3);
  if (operation === "add") return join(bar, box(x - 1, y - 5, 3, 11));
  if (operation === "multiply")
    return join(stroke(2.6, x - 4, y - 4, x + 4, y + 4), stroke(2.6, x + 4, y - 4, x - 4, y + 4));
  return operation === "divide"
    ? join(bar, box(x - 1, y - 6, 3, 3), box(x - 1, y + 4, 3, 3))
    : box(x - 6, y - 2, 12, 5);
}

interface Costume {
  skin: number;
  /** Painted behind the body, over the clothes, and over the face. */
  behind?(p: Pixels): void;
  clothes(p: Pixels): void;
  hair(p: Pixels): void;
}

const fringe = (...gap: number[]) => cut(oval(21, 19, 11, 9), polygon(...gap));

const COSTUMES: Record<Operation, Costume> = {
  add: {
    skin: 0xc98652,
    behind: (p) => p.solid(join(oval(10, 22, 5), oval(31, 20, 4)), 0x5a2e26),
    clothes: (p) =>
      p.solid(polygon(18, 33, 25, 33, 27, 42, 16, 42), WHITE).stamp(19, 36, ".bbb. bbbbb", { b: 0xe8a04c }),
    hair(p) {
      p.solid(fringe(14, 30, 15, 21, 19, 18, 22, 19, 26, 17, 33, 20, 33, 30), 0x5a2e26);
      p.solid(join(oval(14, 7, 5, 4), oval(21, 5, 6, 4), oval(28, 7, 5, 4), box(14, 8, 14, 4)), WHITE);
      p.solid(box(13, 11, 16, 3), 0xf2665e);
    },
  },
  subtract: {
    skin: 0xffdcb8,
    behind: (p) => p.solid(polygon(15, 30, 4, 32, 2, 37, 9, 35, 16, 34), WHITE).solid(oval(20, 23, 12, 9), 0x34406b),
    clothes: (p) =>
      p
        .solid(box(15, 31, 13, 2), WHITE)
        .fill(box(14, 38, 15, 2), 0x34406b)
        .fill(box(21, 38, 2, 2), 0xffd75e),
    hair(p) {
      p.solid(fringe(15, 30, 15, 19, 33, 19, 33, 30), 0x34406b);
      p.solid(join(oval(19, 11, 12, 4.5), box(18, 5, 2, 3)), 0x4fa8f2);
    },
  },
  multiply: {
    skin: 0xf7c99b,
    behind(p) {
      p.solid(oval(14, 8, 3, 7), 0xf7b733).solid(oval(25, 7, 3, 6.5), 0xf7b733);
      p.fill(oval(14, 8, 1, 4), 0xffd9d0)
        .fill(oval(25, 7, 1, 4), 0xffd9d0)
        .solid(oval(21, 21, 12, 11), 0xf7b733);
      p.solid(join(oval(6, 43, 5, 4), oval(4, 36, 1.2, 4), oval(8, 36, 1.2, 4)), WHITE);
      p.stamp(5, 42, "k..k .pp.", { k: INK, p: BLUSH });
    },
    clothes: (p) => p.solid(join(box(16, 36, 11, 6), box(17, 32, 2, 4), box(24, 32, 2, 4)), 0x4c9a5a),
    hair: (p) =>
      p.solid(
        cut(oval(22, 18, 9, 5), polygon(12, 24, 16, 18, 19, 20, 22, 17, 25, 19, 28, 17, 32, 21, 32, 25)),
        0xd1562e,
      ),
  },
  divide: {
    skin: 0xa8683f,
    behind: (p) => {
      for (const [x, y] of [
        [7, 38],
        [8, 34],
        [9, 30],
        [11, 25],
      ] as const)
        p.solid(oval(x, y, 3), 0x33264d);
      p.solid(box(5, 40, 4, 2), 0xffd75e);
    },
    clothes: (p) => p.fill(stroke(2, 16, 32, 27, 41), 0xffd75e).solid(box(20, 31, 4, 3), WHITE),
    hair(p) {
      p.solid(fringe(14, 30, 15, 22, 23, 15, 33, 21, 33, 30), 0x33264d);
      p.solid(polygon(8, 9, 21, 4, 34, 9, 21, 13), 0x8a5fe0).fill(stroke(1, 21, 8, 11, 10, 11, 15), 0xffd75e);
      p.stamp(17, 20, ".gggg..gggg. g....gg....g g....gg....g g....gg....g .gggg..gggg.", { g: 0xffe9a8 });
    },
  },
};

export function paintHero(operation: Operation): Pixels {
  const [p, costume, color] = [new Pixels(48), COSTUMES[operation], OPERATION_COLORS[operation]];
  costume.behind?.(p);
  p.solid(join(box(16, 42, 4, 5), box(23, 42, 5, 5)), 0x6b4232);
  p.solid(polygon(16, 29, 27, 29, 30, 43, 13, 43), color);
  costume.clothes(p);
  p.solid(box(39, 22, 2, 25), WOOD).solid(sign(operation, 40, 17), color);
  p.solid(stroke(3, 28, 33, 36, 35), color)
    .solid(oval(39, 35, 2.5), costume.skin)
    .solid(oval(13, 37, 2.2), costume.skin);
  p.solid(oval(22, 22, 9.5, 8.5), costume.skin);
  p.stamp(17, 21, "..wk....wk.. ..kk....kk.. ..kk....kk.. pp........pp ....k..k.... .....kk.....", {
    k: INK,
    w: WHITE,
    p: BLUSH,
  });
  costume.hair(p);
  return p;
}

/** The picture on a plain card: what the operation's hero makes. */
export function paintEmblem(operation: Operation): Pixels {
  const p = new Pixels(20, 15);
  switch (operation) {
    case "add":
      p.solid(oval(6, 10, 5, 3.5), 0xe8a04c)
        .solid(oval(14, 10, 5, 3.5), 0xe8a04c)
        .solid(oval(10, 5, 5, 3.5), 0xf2b866);
      return p.stamp(7, 3, ".w..w. w..w..", { w: WHITE });
    case "subtract":
      p.solid(polygon(2, 14, 3, 5, 9, 4, 9, 9, 14, 9, 15, 14), 0xc8d2e6).solid(stroke(2, 12, 6, 17, 2), WOOD);
      return p.stamp(16, 8, "s.. ..s ... .s.", { s: WHITE });
    case "multiply":
      for (const x of [5, 14]) {
        p.solid(join(oval(x, 10.5, 4, 3.5), box(x - 3, 2, 2, 6), box(x + 1, 2, 2, 6)), WHITE);
        p.stamp(x - 2, 9, "k..k .pp.", { k: INK, p: BLUSH });
      }
      return p;
    case "divide":
      p.solid(oval(10, 7.5, 8, 6.5), 0xe8a04c).fill(oval(10, 7, 6, 4.5), 0xe8568a);
      p.fill(join(stroke(1, 10, 1, 10, 13), stroke(1, 2, 7, 17, 7)), INK)
        .stamp(7, 4, "w.....w", { w: WHITE })
        .stamp(7, 9, "w.....w", { w: WHITE });
      return p;
  }
}
