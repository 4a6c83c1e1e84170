import "./navigator";
import fc from "fast-check";
import { Container, Texture } from "pixi.js";
import { describe, expect, it, vi } from "vitest";
import { AbstractDrawable } from "../../../src/core/AbstractDrawable";
import { Timeline } from "../../../src/core/animation/Timeline";
import { Clock } from "../../../src/core/Clock";
import { resolveConfig } from "../../../src/core/EngineConfig";
import { EventBus } from "../../../src/core/EventBus";
import { NO_INSETS } from "../../../src/core/insets";
import { ASPECT_RATIOS, Layout } from "../../../src/core/Layout";
import { Particles } from "../../../src/core/Particles";
import { Quality } from "../../../src/core/Quality";
import { chooseBackend } from "../../../src/core/renderer";
import { Scene, SceneManager, Transitions } from "../../../src/core/SceneManager";
import { ZLayers } from "../../../src/core/ZLayers";
import { planBoard } from "../../../src/slot/views/boardPlan";

const makeHost = () => ({
  bus: new EventBus(),
  clock: new Clock(),
  stage: new Container(),
  layout: { width: 800, height: 600 },
});

describe("the event bus", () => {
  it("carries each public event to its own listeners, until they leave", () => {
    const events = [
      { type: "SPIN_START" },
      { type: "SPIN_STOP", payload: { stops: [4, 0, 19] } },
      { type: "WIN_EVALUATED", payload: { total: 250_000 } },
      { type: "FEATURE_TRIGGERED", payload: { kind: "WHEEL" } },
      { type: "UI/OPEN_MODAL", payload: { id: "paytable" } },
    ];
    const bus = new EventBus();
    const heard = [];
    const offs = events.map(({ type }) => bus.on(type, (event) => heard.push(event)));
    for (const event of events) bus.emit(event);
    for (const off of offs) off();
    for (const event of events) bus.emit(event);
    expect(heard).toEqual(events);
    expect(bus.listenerCount).toBe(0);
  });

  it("reports a listener that throws, and still calls the next", () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    const bus = new EventBus();
    const heard = [];
    bus.on("SPIN_START", () => JSON.parse("{"));
    bus.on("SPIN_START", () => heard.push("next"));
    bus.on("ERROR", ({ payload }) => heard.push(payload.code));
    bus.emit({ type: "SPIN_START" });
    logged.mockRestore();
    expect(heard).toEqual(["listener_failed", "next"]);
  });
});

describe("EngineConfig", () => {
  it("reads a full config", () => {
    const config = {
      renderer: { backend: "webgl2", antialias: false },
      layout: { orientation: "auto", minScale: 0.6, maxScale: 1.5 },
      assets: { atlas: ["fx@1x.json", "fx@2x.json"], audio: ["cues.json"] },
      features: ["freeGames", "stickyWilds"],
      telemetry: { endpoint: "/measure", sampleRate: 0.1 },
    };
    expect(resolveConfig(JSON.parse(JSON.stringify(config)))).toMatchObject(config);
    expect(resolveConfig().telemetry).toEqual({});
  });

  it("names every mistake at once", () => {
    const wrong = {
      renderer: { backend: "vulkan" },
      layout: { minscale: 1, maxScale: 0 },
      features: "all",
      telemetry: { sampleRate: 25 },
    };
    const message = (() => {
      try {
        resolveConfig(wrong);
      } catch (error) {
        return error.message;
      }
    })();
    expect(message).toContain('renderer.backend must be one of auto, webgl2, canvas, not "vulkan"');
    expect(message).toContain("layout.minscale is not a setting (use orientation,");
    expect(message).toContain("layout.maxScale must be a number above 0");
    expect(message).toContain("features must be a list of strings");
    expect(message).toContain("telemetry.sampleRate must be from 0 to 1");
  });

  it("refuses or accepts any JSON without crashing", () => {
    const property = fc.property(
      fc.dictionary(fc.constantFrom("layout", "renderer", "assets", "width"), fc.jsonValue()),
      (config) => {
        try {
          expect(resolveConfig(config).width).toBeGreaterThan(0);
        } catch (error) {
          expect(error.message).toMatch(/^EngineConfig: /);
        }
      },
    );
    fc.assert(property, { seed: 2 });
  });
});

describe("layout", () => {
  const config = resolveConfig({
    layout: {
      orientation: "auto",
      aspectPolicies: { landscape: "fit-width", portrait: "fit-height" },
      safeAreaPadding: { top: 30, bottom: 10, left: 8, right: 16 },
    },
  });

  it("scales by the policy of each orientation", () => {
    expect(new Layout({ width: 2560, height: 1080 }, config)).toMatchObject({ orientation: "landscape", scale: 2 });
    expect(new Layout({ width: 300, height: 640 }, config)).toMatchObject({ orientation: "portrait", scale: 0.5 });
    const scaleOf = (layout) => new Layout({ width: 2560, height: 720 }, resolveConfig({ layout })).scale;
    expect(scaleOf({})).toBe(1);
    expect(scaleOf({ aspectPolicies: { landscape: "cover" } })).toBe(2);
    expect(scaleOf({ aspectPolicies: { landscape: "cover" }, maxScale: 1.5 })).toBe(1.5);
    expect(scaleOf({ minScale: 1.25 })).toBe(1.25);
  });

  it("keeps clear of notches, padding and the HUD, and anchors to what is left", () => {
    const layout = new Layout(
      { width: 1280, height: 720 },
      config,
      { ...NO_INSETS, left: 44 },
      { ...NO_INSETS, bottom: 90 },
    );
    expect(layout.safeArea).toEqual({ x: 52, y: 30, width: 1212, height: 600 });
    expect(layout.anchor(1, 1, { x: -10, y: 0 })).toEqual({ x: 1254, y: 630 });
  });

  it.each(Object.entries(ASPECT_RATIOS))("recognises %s", (name, ratio) => {
    expect(new Layout({ width: Math.round(700 * ratio), height: 700 }, config).aspect).toBe(name);
  });

  it("fits any grid and its logo inside the safe area of any window", () => {
    const side = fc.integer({ min: 280, max: 3000 });
    const rows = fc.array(fc.integer({ min: 1, max: 10 }), { minLength: 1, maxLength: 10 });
    const property = fc.property(side, side, rows, (width, height, rows) => {
      const layout = new Layout({ width, height }, config, NO_INSETS, { ...NO_INSETS, bottom: 100 });
      const { scale, centre, pitch, logo } = planBoard(layout, { rows, features: [] }, 44);
      const area = layout.safeArea;
      expect(Math.max(rows.length * 160 + 88, logo.width) * scale).toBeLessThanOrEqual(area.width + 0.01);
      expect(centre.y + logo.y * scale).toBeGreaterThanOrEqual(area.y - 0.01);
      expect(centre.y + ((Math.max(...rows) * pitch) / 2 + 44) * scale).toBeLessThanOrEqual(
        area.y + area.height + 0.01,
      );
    });
    fc.assert(property, { seed: 3, numRuns: 300 });
  });
});

describe("the renderer", () => {
  it.each([
    ["auto", "Apple M2", "webgl2"],
    ["auto", "ANGLE (Google, Vulkan (SwiftShader Device))", "canvas"],
    ["webgl2", "llvmpipe (LLVM 15)", "webgl2"],
    ["webgl2", null, "canvas"],
    ["canvas", "Apple M2", "canvas"],
  ])("takes %s on %s as %s", (wanted, driver, backend) => {
    expect(chooseBackend(wanted, driver)).toBe(backend);
  });

  const run = (quality, gapMs, seconds) => {
    for (let time = 0; time < seconds * 1000; time += gapMs) quality.record(gapMs, 1);
    return quality;
  };

  it("steps quality down to 30 fps while frames stay slow", () => {
    const quality = new Quality();
    expect(run(quality, 40, 4).level).toBe(1);
    expect(run(quality, 40, 60).current).toMatchObject({ maxFps: 30, maxResolution: 1 });
  });

  it("keeps quality through a short stall, a hidden tab, or when told to", () => {
    expect(run(run(run(new Quality(), 16, 10), 200, 1), 16, 10).level).toBe(0);
    expect(run(new Quality(), 5000, 60).level).toBe(0);
    expect(run(new Quality(false), 40, 60).level).toBe(0);
  });

  it("orders the background, reels, HUD and modals", () => {
    expect(ZLayers).toMatchObject({ BACKGROUND: 0, REELS: 10, HUD: 100, MODAL: 1000 });
  });
});

describe("a drawable", () => {
  class Busy extends AbstractDrawable {
    constructor(host) {
      super(host, ZLayers.REELS);
      this.listen("SPIN_START", () => {});
      this.everyFrame(() => {});
      this.animate(Timeline().to(this, { x: 100, repeat: Infinity }));
      this.clip([{ x: 0, y: 0, width: 10, height: 10 }]);
    }
  }

  it("attaches, detaches, and takes its children's subscriptions with it when destroyed", () => {
    const host = makeHost();
    const parent = new Busy(host).attach(host.stage);
    const child = new Busy(host).attach(parent.addChild(new Container()));
    expect([host.bus.listenerCount, host.clock.listenerCount, parent.zIndex]).toEqual([2, 4, 10]);
    expect(parent.detach().parent).toBeNull();
    parent.destroy();
    expect([host.bus.listenerCount, host.clock.listenerCount, child.destroyed]).toEqual([0, 0, true]);
  });

  it("reuses the sprites of dead particles, and thins bursts by density", () => {
    const host = makeHost();
    let density = 1;
    const particles = new Particles(host, 0, () => density);
    const burst = { frames: [Texture.WHITE], x: 0, y: 0, count: 20, life: 1 };
    for (let round = 0; round < 30; round++) {
      particles.burst(burst);
      particles.onRender();
      host.clock.advance(1);
    }
    particles.onRender();
    expect(particles.children.filter(({ visible }) => visible)).toEqual([]);
    expect([particles.children.length, particles.count]).toEqual([20, 0]);
    density = 0.25;
    particles.burst(burst);
    expect(particles.count).toBe(5);
  });
});

describe("the scene stack", () => {
  function setUp() {
    const host = makeHost();
    host.clock.instant = true;
    const log = [];
    class Page extends Scene {
      constructor(id) {
        super(host);
        this.id = id;
        this.own(() => log.push(`destroy ${id}`));
      }
      prepare = async () => this.id === "broken" && JSON.parse("{");
      enter = async () => log.push(`enter ${this.id}`);
      pause = () => log.push(`pause ${this.id}`);
      resume = () => log.push(`resume ${this.id}`);
    }
    return { host, log, Page, scenes: new SceneManager(host) };
  }

  it("pushes, replaces and pops in the order asked, even when nobody waits", async () => {
    const { host, log, Page, scenes } = setUp();
    await Promise.all([
      scenes.push(new Page("a")),
      scenes.push(new Page("b")),
      scenes.replace(new Page("c")),
      scenes.pop(),
    ]);
    expect(log).toEqual(["enter a", "pause a", "enter b", "destroy b", "enter c", "destroy c", "resume a"]);
    expect([scenes.depth, scenes.current.id, host.stage.children.length]).toEqual([1, "a", 1]);
  });

  it("keeps the old scene until the transition is over", async () => {
    const { host, Page, scenes } = setUp();
    const [old, next] = [new Page("old"), new Page("next")];
    await scenes.push(old);
    host.clock.instant = false;
    const replaced = scenes.replace(next, Transitions.slide);
    await vi.waitFor(() => expect(next.x).toBe(800));
    host.clock.advance(0.2);
    expect([next.x, old.destroyed]).toEqual([100, false]);
    host.clock.advance(0.2);
    await replaced;
    expect([next.x, old.destroyed]).toEqual([0, true]);
  });

  it("stays on the old scene when a new one fails to build", async () => {
    const { log, Page, scenes } = setUp();
    await scenes.push(new Page("a"));
    await expect(scenes.replace(new Page("broken"))).rejects.toThrow(SyntaxError);
    await scenes.push(new Page("b"));
    expect(log).toEqual(["enter a", "destroy broken", "pause a", "enter b"]);
  });
});
