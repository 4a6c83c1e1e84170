// Without this, Pixi compiles code at run time, which the Content-Security-Policy forbids.
import "pixi.js/unsafe-eval";
import { CanvasRenderer, type Renderer, Ticker, WebGLRenderer } from "pixi.js";
import type { ResolvedConfig } from "./EngineConfig";

export type Backend = "webgl2" | "canvas";

const SOFTWARE = /swiftshader|llvmpipe|software|basic render/i;

/** The name of the device's WebGL2 driver, or `null` if it has none. */
function webgl2Driver(): string | null {
  const gl = document.createElement("canvas").getContext("webgl2", { stencil: true });
  if (!gl) return null;
  const plain = String(gl.getParameter(gl.RENDERER));
  // Chromium and Safari hide the name behind an extension.
  const info = plain.startsWith("WebKit") ? gl.getExtension("WEBGL_debug_renderer_info") : null;
  const name = info ? String(gl.getParameter(info.UNMASKED_RENDERER_WEBGL)) : plain;
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return name;
}

export function chooseBackend(wanted: ResolvedConfig["renderer"]["backend"], driver: string | null): Backend {
  if (wanted === "canvas" || driver === null) return "canvas";
  // In software, Canvas2D is several times faster than WebGL.
  return wanted === "auto" && SOFTWARE.test(driver) ? "canvas" : "webgl2";
}

/** Pixi looks for textures to free in an animation frame of its own, every frame. Once a second is enough. */
export function tidySeldom({ scheduler }: Renderer): () => void {
  const { _update: tidy } = scheduler as unknown as { _update(): void };
  Ticker.system.remove(tidy, scheduler);
  const timer = setInterval(() => tidy.call(scheduler), 1000);
  return () => clearInterval(timer);
}

export async function createRenderer(config: ResolvedConfig["renderer"]): Promise<Renderer> {
  // Input and accessibility are the DOM's job, so Pixi's own systems for them are left out.
  const options = { antialias: config.antialias, background: 0x0c0614, skipExtensionImports: true };
  const driver = webgl2Driver();
  if (chooseBackend(config.backend, driver) === "webgl2") {
    try {
      const renderer = new WebGLRenderer();
      await renderer.init({ ...options, preferWebGLVersion: 2 });
      return renderer;
    } catch (error) {
      console.warn("WebGL2 did not start, so the game is drawn with Canvas2D.", error);
    }
  }
  const renderer = new CanvasRenderer();
  const canvas = document.createElement("canvas");
  // A frame then goes to the screen as soon as it is drawn, and not while the script of the next one runs.
  // With a GPU it might go there half drawn.
  canvas.getContext("2d", { alpha: false, desynchronized: driver === null || SOFTWARE.test(driver) });
  await renderer.init({ ...options, canvas });
  mendCanvasRenderer(renderer);
  return renderer;
}

/** Works around two faults of Pixi 8.23. The golden frames and the leak test show whether a later version needs this. */
function mendCanvasRenderer({ canvasContext, renderPipes, uid }: CanvasRenderer): void {
  // It skips a blend mode that it set last, but its own `restore()` undoes that, and "add" spreads to the whole frame.
  canvasContext.setBlendMode = (mode) => {
    canvasContext.activeContext.globalCompositeOperation = canvasContext.blendModes[mode] ?? "source-over";
  };
  // It lets go of a destroyed Graphics only if that has GPU data, which on Canvas2D none has.
  const pipe = renderPipes.graphics;
  const addRenderable = pipe.addRenderable.bind(pipe);
  pipe.addRenderable = (graphics, instructions) => {
    (graphics._gpuData as Record<number, { destroy(): void }>)[uid] ??= { destroy() {} };
    addRenderable(graphics, instructions);
  };
}
