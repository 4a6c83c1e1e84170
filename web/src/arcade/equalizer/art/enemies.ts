// The enemies, 48 pixels a side, looking left.
import type { Look } from "../../../generated/equalizer";
import { box, cut, darker, INK, join, oval, Pixels, polygon, stroke, WHITE } from "./Pixels";

const GOLD = 0xffd75e;
const FACE = { k: INK, w: WHITE, p: 0xf58a9a, g: GOLD, c: 0x8ff5f0, r: 0xe8465a };

function eye(p: Pixels, x: number, y: number, radius: number): void {
  p.solid(oval(x, y, radius), WHITE)
    .fill(oval(x - 1, y + 0.5, radius / 2 + 0.2), INK)
    .dot(x - 2, y - 1, WHITE);
}

/** Corners for `stroke`, winding outwards. */
function spiral(x: number, y: number, radius: number): number[] {
  return Array.from({ length: 40 }, (_, step) => {
    const reach = radius * 1.06 ** (step - 39);
    return [x + reach * Math.cos(step / 3), y + reach * Math.sin(step / 3)];
  }).flat();
}

const PAINTERS: Record<Look, (p: Pixels) => void> = {
  owl(p) {
    p.solid(box(10, 42, 28, 5), 0x4fa8f2).fill(box(11, 44, 26, 1), WHITE);
    p.solid(join(oval(24, 27, 13, 14), polygon(11, 11, 19, 16, 12, 20), polygon(37, 11, 29, 16, 36, 20)), 0xa9713d);
    p.fill(oval(23, 33, 8, 7), 0xf7e2b8).stamp(19, 32, "b.b...b.b .b.....b. ...b.b... ....b....", { b: 0xa9713d });
    p.solid(oval(36, 31, 3, 7), 0x855530)
      .solid(stroke(3, 12, 30, 7, 26), 0x855530)
      .fill(stroke(1, 6, 25, 2, 13), WHITE);
    eye(p, 18, 22, 4.5);
    eye(p, 29, 22, 4.5);
    p.solid(polygon(21, 25, 26, 25, 23.5, 30), GOLD).stamp(17, 40, "ggg......ggg g.g......g.g", FACE);
    p.solid(polygon(11, 9, 24, 4, 37, 9, 24, 14), 0x443a6b).fill(stroke(1, 24, 8, 34, 10, 34, 15), GOLD);
  },
  blob(p) {
    p.solid(join(oval(24, 33, 16, 14), oval(24, 42, 19, 5), polygon(21, 21, 29, 12, 30, 21)), 0xff9f58);
    p.fill(oval(31, 25, 3, 2), 0xffe8c8)
      .fill(oval(36, 29, 1.2), 0xffe8c8)
      .solid(oval(4, 31, 2), 0xff9f58);
    eye(p, 16, 31, 4);
    eye(p, 27, 32, 3);
    p.stamp(10, 37, "pp....k.....k....pp .......kkkkk....... ........krk........ .........k.........", FACE);
  },
  bat(p) {
    for (const side of [-1, 1]) {
      const wing = [6, 18, 14, 9, 22, 14, 23, 30, 18, 25, 14, 31, 11, 26, 6, 30].map((n, at) =>
        at % 2 ? n : 24 + side * n,
      );
      p.solid(polygon(...wing), 0x5f56b8).fill(stroke(1, 24 + side * 14, 11, 24 + side * 14, 27), 0x3d3585);
      p.solid(polygon(24 + side * 2, 16, 24 + side * 8, 6, 24 + side * 9, 19), 0x8880e8).solid(
        box(23 + side * 4, 34, 2, 4),
        GOLD,
      );
    }
    p.solid(oval(24, 24, 10, 11), 0x8880e8).solid(box(20, 30, 8, 2), WHITE);
    p.stamp(
      16,
      18,
      "kk..........kk.. .kkkk....kkkk... .ggkg....gkgg... .ggkg....gkgg... ................ ...kkkkkkkk..... ...w......w.....",
      FACE,
    );
  },
  imp(p) {
    p.solid(stroke(2, 29, 39, 37, 40, 41, 35, 40, 30), 0xe86fc8).solid(polygon(36, 31, 40, 24, 44, 31), 0xe86fc8);
    p.solid(join(box(19, 31, 10, 11), box(17, 42, 5, 4), box(26, 42, 5, 4), stroke(2, 19, 34, 11, 31)), 0xe86fc8);
    p.solid(join(polygon(13, 20, 10, 11, 19, 16), polygon(34, 20, 37, 11, 28, 16)), WHITE);
    p.solid(join(oval(23.5, 24, 11, 9), polygon(14, 21, 6, 20, 14, 27), polygon(33, 21, 41, 19, 33, 27)), 0xe86fc8);
    p.stamp(
      15,
      20,
      ".kk.......kk... kcck.....kcck.. kkck.....kkck.. .kk.......kk... ............... .k..........k.. ..kwwkwwkwwk... ...kkkkkkkk....",
      FACE,
    );
    p.solid(oval(24, 7, 4), 0x8ff5f0)
      .stamp(5, 4, ".c. ccc .c.", FACE)
      .stamp(39, 5, ".c. ccc .c.", FACE)
      .fill(oval(24, 37, 3), 0xffc8f0);
  },
  stump(p) {
    p.solid(stroke(3, 2, 27, 5, 25, 9, 34, 14, 22), 0x8a5a36);
    p.solid(polygon(14, 14, 35, 14, 36, 38, 44, 47, 33, 47, 30, 44, 26, 47, 20, 44, 17, 47, 7, 47, 13, 38), 0xa06c40);
    p.fill(join(stroke(1, 31, 20, 32, 33, 35, 41), stroke(1, 15, 36, 13, 43), stroke(1, 28, 37, 28, 42)), 0x70452c);
    p.solid(join(oval(15, 11, 8, 6), oval(26, 8, 10, 7), oval(37, 11, 9, 5)), 0x57b05c).stamp(
      13,
      6,
      "........r........... .................... r..................r ............r.......",
      FACE,
    );
    eye(p, 18, 24, 3);
    eye(p, 27, 23, 3.6);
    p.solid(polygon(15, 30, 29, 30, 26, 37, 22, 41, 18, 37), 0xcfe8b0).stamp(18, 31, "kkkkkkk .kkkkk.", FACE);
    p.solid(box(40, 33, 2, 4), WHITE).solid(cut(oval(41, 33, 4, 3.5), box(36, 33, 10, 5)), 0xe8465a);
  },
  golem(p) {
    const stone = 0x9aa5bd;
    p.solid(box(14, 38, 8, 9), darker(stone))
      .solid(box(26, 38, 8, 9), darker(stone))
      .solid(box(37, 19, 8, 18), stone);
    p.solid(polygon(10, 17, 38, 17, 35, 39, 13, 39), stone)
      .solid(box(16, 5, 16, 13), stone)
      .solid(box(14, 3, 20, 3), GOLD);
    p.stamp(18, 9, "kkkkkkkkkkk kccckkkccck kkkkkkkkkkk ........... ..k.k.k.k..", FACE);
    p.stamp(23, 22, "ccccccc ccccccc .....cc ....cc. ...cc.. ...cc.. ..cc... ..cc...", FACE);
    p.fill(join(oval(35, 18, 4, 1.5), oval(30, 38, 4, 1.5)), 0x6fb86a).fill(
      stroke(1, 33, 25, 31, 29, 33, 32),
      darker(stone, 0.5),
    );
    p.solid(polygon(2, 19, 17, 19, 17, 33, 9.5, 42, 2, 33), 0x4f6fc2).solid(oval(9.5, 28, 3.5), GOLD);
  },
  fox(p) {
    const fur = 0x9fe0f5;
    p.solid(join(oval(39, 27, 6, 13), oval(33, 40, 8, 5)), 0xc59bf5).fill(oval(39, 19, 4, 4.5), WHITE);
    p.solid(join(oval(34, 31, 5, 11), oval(30, 41, 7, 5)), fur).fill(oval(34, 24, 3, 3.5), WHITE);
    p.solid(join(oval(20, 38, 8, 9), box(12, 43, 16, 4)), fur)
      .fill(oval(18, 35, 4, 5), WHITE)
      .fill(box(18, 42, 1, 5), darker(fur, 0.5));
    p.solid(
      join(
        oval(18, 22, 11, 8),
        polygon(8, 19, 7, 5, 17, 15),
        polygon(28, 19, 29, 5, 19, 15),
        polygon(3, 25, 9, 19, 27, 19, 32, 25, 17, 31),
      ),
      fur,
    );
    p.fill(join(polygon(10, 16, 9, 9, 14, 15), polygon(26, 16, 27, 9, 22, 15)), 0xc59bf5).fill(
      polygon(5, 25, 16, 24, 30, 25, 17, 30),
      WHITE,
    );
    p.stamp(
      9,
      17,
      ".......pp....... .......pp....... ................ kkk.........kkk. .kkkk.....kkkk.. ................ ................ ......kkk....... .......k........",
      FACE,
    );
    p.solid(oval(38, 7, 2.5), 0x8ff5f0).solid(oval(4, 36, 2), 0x8ff5f0);
  },
  snail(p) {
    const skin = 0xf5c9a8;
    p.solid(join(stroke(2, 6, 26, 4, 17), stroke(2, 12, 26, 13, 17)), skin);
    p.solid(join(oval(9, 33, 7, 9), oval(25, 43, 21, 4)), skin).solid(oval(30, 26, 15.5), 0xf7bd3a);
    p.fill(stroke(1.4, ...spiral(28, 24, 15)), 0xa8642a).stamp(21, 14, "..www ww... w....", FACE);
    eye(p, 5, 15, 3.2);
    eye(p, 13, 14, 3.2);
    p.stamp(3, 31, "pp......pp ..k....k.. ...kkkk...", FACE).solid(
      polygon(25, 11, 24, 4, 28, 7, 31, 2, 34, 7, 38, 4, 37, 11),
      GOLD,
    );
  },
  serpent(p) {
    const scales = 0xe8584f;
    p.solid(stroke(3, 38, 40, 44, 34, 43, 27), scales)
      .solid(oval(26, 42, 17, 5), scales)
      .solid(oval(27, 36, 13, 4), scales);
    p.solid(
      join(polygon(24, 4, 34, 3, 29, 10), polygon(29, 10, 39, 12, 32, 17), polygon(32, 17, 40, 23, 31, 25)),
      GOLD,
    );
    p.solid(stroke(8, 24, 32, 28, 23, 26, 15, 20, 12), scales).fill(stroke(2, 21, 33, 24, 25, 23, 19), 0xffe0b0);
    p.solid(join(oval(17, 12, 10, 7), oval(9, 15, 6, 4)), scales);
    eye(p, 16, 10, 3);
    p.stamp(
      1,
      13,
      "....k........... ................ ................ ...kkkkkkkkkkk.. rrr..w...w...... .r...w...w......",
      FACE,
    ).fill(stroke(1, 13, 7, 19, 5), INK);
    p.stamp(23, 40, "ggggggg .g...g. .g...g. .g...gg", FACE);
  },
  hood(p) {
    const cloak = 0x6a45b8;
    p.solid(polygon(15, 18, 33, 18, 43, 45, 37, 42, 33, 47, 28, 43, 23, 47, 18, 43, 13, 47, 10, 42, 5, 45), cloak);
    p.fill(polygon(22, 24, 26, 24, 29, 43, 23, 46, 19, 43), 0x1c1233).stamp(
      22,
      29,
      ".c... ..... ....w ..... w.... ...c. ..... ..... .w...",
      FACE,
    );
    p.solid(join(stroke(5, 15, 25, 8, 29), stroke(5, 33, 25, 40, 29)), cloak);
    p.solid(join(oval(24, 15, 12, 11), polygon(20, 6, 33, 1, 34, 11)), cloak).solid(
      oval(22.5, 16, 8.5, 7.5),
      0x1c1233,
      GOLD,
    );
    p.stamp(17, 12, "rrr.....ccc .rrr...ccc. ........... ........... .ggg...ppp. ..gg...pp..", FACE);
    p.solid(box(1, 17, 10, 2), GOLD)
      .solid(box(1, 21, 10, 2), GOLD)
      .solid(oval(42, 22, 3), 0xe86fc8);
  },
};

export function paintEnemy(look: Look): Pixels {
  const pixels = new Pixels(48);
  PAINTERS[look](pixels);
  return pixels;
}
