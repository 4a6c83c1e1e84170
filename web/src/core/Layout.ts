import type { Point } from "./animation/bezier";
import type { ResolvedConfig } from "./EngineConfig";
import { type Insets, NO_INSETS } from "./insets";

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {}

/** The shapes that are designed for and tested. Any other window works, and is named after the nearest. */
export const ASPECT_RATIOS = {
  "21:9": 21 / 9,
  "16:9": 16 / 9,
  "16:10": 16 / 10,
  "1:1": 1,
  "3:4": 3 / 4,
  "9:16": 9 / 16,
} as const;

export type AspectName = keyof typeof ASPECT_RATIOS;

/** How one window is divided, in CSS pixels. */
export class Layout implements Size {
  readonly width: number;
  readonly height: number;
  readonly orientation: "landscape" | "portrait";
  readonly aspect: AspectName;
  /** CSS pixels to a pixel of the design box, by the aspect policy and within the scale limits. */
  readonly scale: number;
  /** What is left by notches, the configured padding and the HUD. */
  readonly safeArea: Box;
  private readonly maxScale: number;

  /** @internal */
  constructor(window: Size, config: ResolvedConfig, device: Insets = NO_INSETS, hud: Insets = NO_INSETS) {
    const { orientation, aspectPolicies, safeAreaPadding, minScale, maxScale } = config.layout;
    this.width = Math.max(window.width, 1);
    this.height = Math.max(window.height, 1);
    this.maxScale = maxScale;
    const ratio = this.width / this.height;
    this.orientation = orientation !== "auto" ? orientation : ratio > 1 ? "landscape" : "portrait";

    const distance = (name: AspectName) => Math.abs(Math.log(ratio / ASPECT_RATIOS[name]));
    this.aspect = (Object.keys(ASPECT_RATIOS) as AspectName[]).reduce((a, b) => (distance(b) < distance(a) ? b : a));

    const wide = this.orientation === "landscape";
    const across = this.width / (wide ? config.width : config.height);
    const down = this.height / (wide ? config.height : config.width);
    const scales = {
      fit: Math.min(across, down),
      cover: Math.max(across, down),
      "fit-width": across,
      "fit-height": down,
    };
    this.scale = Math.min(Math.max(scales[aspectPolicies[this.orientation]], minScale), maxScale);

    const inset = (side: keyof Insets) => Math.max(device[side] + safeAreaPadding[side], hud[side]);
    this.safeArea = {
      x: inset("left"),
      y: inset("top"),
      width: Math.max(this.width - inset("left") - inset("right"), 1),
      height: Math.max(this.height - inset("top") - inset("bottom"), 1),
    };
  }

  /** A point of the safe area: (0, 0) is its top left and (1, 1) its bottom right. The offset is in design pixels. */
  anchor(x: number, y: number, offset: Point = { x: 0, y: 0 }): Point {
    const area = this.safeArea;
    return { x: area.x + area.width * x + offset.x * this.scale, y: area.y + area.height * y + offset.y * this.scale };
  }

  /** The largest scale, up to `maxScale`, at which all of `content` is inside the safe area. */
  fit(content: Size): number {
    return Math.min(this.safeArea.width / content.width, this.safeArea.height / content.height, this.maxScale);
  }

  /** The smallest scale at which `content` covers the window. */
  cover(content: Size): number {
    return Math.max(this.width / content.width, this.height / content.height);
  }
}
