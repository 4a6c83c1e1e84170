import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { resolveConfig } from "../../../src/core/EngineConfig";
import { Layout } from "../../../src/core/Layout";
import { BigWinController } from "../../../src/features/bigwin/BigWinController";
import { pageOf, valueBefore } from "../../../src/features/shelves/GaugeState";
import { finalScreen } from "../../../src/slot/controllers/screens";
import { buildStopMap } from "../../../src/slot/controllers/stopMap";
import { GridShape } from "../../../src/slot/Grid";
import { tiling } from "../../../src/slot/kit/tiling";
import { placeAmount } from "../../../src/slot/views/amountPlace";
import { planBoard } from "../../../src/slot/views/boardPlan";
import { selectCelebrating, selectPrice } from "../../../src/systems/state/selectors";
import { SEEDED, session, systems, UNIT } from "../shell/fixtures";

const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.01 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.01;
const overlaps = (boxes) => boxes.filter((box, index) => boxes.slice(0, index).some((other) => overlap(box, other)));
const between = (min, max) => fc.integer({ min, max });

describe("a win's amount", () => {
  const boxOf = ({ x, y, scale }, { width, height }) => ({
    ...{ x: x - (width * scale) / 2, y: y - (height * scale) / 2 },
    ...{ width: width * scale, height: height * scale },
  });
  const artOf = ({ x, y, width, height }) =>
    boxOf({ x: x + width / 2, y: y + height / 2, scale: 0.83 }, { width, height });

  it("hides no winner, however many there are, and keeps at least a plaque's height", () => {
    const rows = fc.array(between(1, 7), { minLength: 3, maxLength: 7 });
    const sizes = fc.record({ width: between(150, 700), height: between(70, 150) });
    const property = fc.property(rows, sizes, fc.infiniteStream(between(0, 3)), (rows, size, draws) => {
      const grid = new GridShape(rows);
      const cells = grid.cells.filter(() => draws.next().value > 0);
      const plate = boxOf(placeAmount(grid, cells, size, 62, []), size);
      expect(cells.filter((cell) => overlap(plate, artOf(grid.cellBox(cell))))).toEqual([]);
      expect(plate.height).toBeGreaterThan(61.9);
    });
    fc.assert(property, SEEDED);
  });

  it("stands beside a line at full size, and on the frame's free edge when the whole screen wins", () => {
    const [grid, size] = [new GridShape([3, 3, 3]), { width: 300, height: 108 }];
    const topRow = grid.cells.filter(([, row]) => row === 0);
    expect(placeAmount(grid, topRow, size, 62, [])).toEqual({ x: 0, y: 0, scale: 1 });
    expect(placeAmount(grid, grid.cells, size, 62, []).y).toBeGreaterThan(240);
    const counter = { x: -200, y: 242, width: 400, height: 52 };
    expect(placeAmount(grid, grid.cells, size, 62, [counter]).y).toBeLessThan(-240);
  });
});

describe("the layout of features", () => {
  it("keeps the grid, the logo and the shelves apart and in any window", () => {
    const kinds = fc.subarray(["meter", "trail", "symbolUpgrade", "expandingReels"]);
    const window = fc.record({ width: between(300, 2600), height: between(300, 1500) });
    const property = fc.property(
      window,
      between(3, 8),
      between(1, 8),
      kinds,
      fc.boolean(),
      (size, reels, rows, types, linked) => {
        const sheet = {
          rows: Array(reels).fill(rows),
          features: types.map((type) => ({ type })),
          jackpots: linked ? [{}] : [],
        };
        const { scale, centre, pitch, logo, shelves } = planBoard(new Layout(size, resolveConfig({})), sheet, 40);
        const grid = { x: -reels * 80, y: (-rows * pitch) / 2, width: reels * 160, height: rows * pitch };
        const boxes = [grid, ...shelves.gauges, ...(linked ? [shelves.jackpots] : [])];
        expect(overlaps([...boxes, { ...logo, height: logo.height - 12 }])).toEqual([]);
        for (const { x, y, width, height } of boxes) {
          const margins = [centre.x + x * scale, centre.y + y * scale];
          margins.push(size.width - margins[0] - width * scale, size.height - margins[1] - height * scale);
          expect(Math.min(...margins)).toBeGreaterThanOrEqual(0);
        }
      },
    );
    fc.assert(property, SEEDED);
  });

  it("gives each of a pick's tiles a place of its own", () => {
    const property = fc.property(between(1, 64), between(4, 24), (count, tenths) => {
      const { boxes } = tiling(count, { width: 190, height: 176 }, tenths / 10);
      expect([boxes.length, overlaps(boxes)]).toEqual([count, []]);
    });
    fc.assert(property, SEEDED);
  });

  it("shares a reel's whole height among the rows that were drawn", () => {
    const grid = new GridShape([6, 6]);
    grid.shown[1] = 2;
    expect([grid.cellBox([1, 1]), grid.cells.length]).toEqual([{ x: 0, y: 0, width: 160, height: 480 }, 8]);
  });
});

describe("a gauge", () => {
  it("knows where it stood before it went round", () => {
    const property = fc.property(between(1, 50), fc.nat(49), fc.nat(200), (size, seed, gained) => {
      expect(valueBefore(((seed % size) + gained) % size, gained, size)).toBe(seed % size);
    });
    fc.assert(property, SEEDED);
  });

  it("shows the run of marks that holds the next prize", () => {
    const state = { size: 100, marks: [2, 4, 10, 20, 100].map((at) => ({ at })) };
    const page = (value) => pageOf(state, value, 2);
    expect([0, 4, 99].map((value) => page(value).marks.map(({ at }) => at))).toEqual([
      [2, 4],
      [10, 20],
      [20, 100],
    ]);
    expect([page(1).shareOf(1), page(15).shareOf(15), page(100).shareOf(100)]).toEqual([0.25, 0.75, 1]);
  });
});

describe("a tower", () => {
  const features = [{ type: "wheel", start: { symbol: "X", count: 2 } }];
  const sheet = {
    symbols: [{ name: "X" }, { name: "A" }],
    features,
    reelSets: [
      {
        id: "base",
        strips: [
          [1, 0, 1],
          [0, 1, 1],
        ],
      },
    ],
  };
  const spin = {
    type: "spin",
    index: 0,
    reelSet: "base",
    stops: [],
    screen: [
      ["X", "A", "A"],
      ["A", "W", "X"],
    ],
  };

  it("makes nothing of the symbols in locked rows", () => {
    expect(buildStopMap(sheet, spin)).toMatchObject([{ triggerRows: [0], stacks: [[1, 2]] }, { anticipated: true }]);
    expect(buildStopMap(sheet, { ...spin, locked: 1 })).toMatchObject([{ triggerRows: [] }, { anticipated: false }]);
  });

  it("lets a wild fill only the open rows, and leaves the events as they were", () => {
    const expanded = { type: "wildExpanded", cell: [1, 1], symbol: "W" };
    expect(finalScreen([{ ...spin, locked: 1 }, expanded])[1]).toEqual(["A", "W", "W"]);
    expect(spin.screen[1]).toEqual(["A", "W", "X"]);
  });
});

describe("bet modes", () => {
  const modes = [
    { id: "ante", cost: 27, buysFeature: false },
    { id: "buy", cost: 2000, buysFeature: true },
  ];
  const withModes = (change = {}) => {
    const parts = systems(change);
    parts.store.dispatch({ type: "modes", change: { offers: { modes, cost: 20 } } });
    return parts;
  };

  it("price a round as the server does, and leave a gift free", () => {
    const { store, controls } = withModes({ stakes: [UNIT / 10] });
    controls.toggleMode("ante");
    expect(store.select(selectPrice)).toBe(130_000);
    store.dispatch({ type: "session", session: session({ freeRounds: [{ stake: UNIT }] }), now: 0 });
    expect(store.select(selectPrice)).toBe(0);
  });

  it("never leave a purchase switched on", () => {
    const { bus, store, controls, setRound } = withModes();
    controls.toggleMode("buy");
    // Nothing takes the spin up.
    controls.buy("buy");
    expect(store.select(selectPrice)).toBe(UNIT);
    bus.on("UI/SPIN", () => setRound("SPIN_REQUESTED"));
    controls.buy("buy");
    expect(store.select(selectPrice)).toBe(100 * UNIT);
    setRound("IDLE");
    expect(store.select(selectPrice)).toBe(UNIT);
  });

  it("count towards the session's loss limit", () => {
    const { store, controls } = withModes({ rules: { lossLimit: UNIT } });
    expect(controls.maySpin()).toBe(true);
    controls.toggleMode("ante");
    expect([controls.maySpin(), store.getState().mode]).toEqual([false, "ante"]);
  });

  it("are not celebrated for a return below their price", () => {
    const { store, receive, finish } = withModes({ rules: { celebrateLosses: false } });
    receive(60 * UNIT, { price: 100 * UNIT });
    finish(60 * UNIT);
    expect(store.select(selectCelebrating)).toBe(false);
    const isBig = (price) => {
      const round = { stake: UNIT, price, payout: 60 * UNIT, events: [] };
      return new BigWinController(null).canEnter({ event: { type: "roundEnded" }, round, celebrate: true });
    };
    expect([isBig(UNIT), isBig(100 * UNIT)]).toEqual([true, false]);
  });
});
