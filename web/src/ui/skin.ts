import type { ThemeColors, ThemeManifest } from "../generated/theme";

/** What the HUD and the dialogs take from a theme. */
export interface Skin {
  colors?: Partial<ThemeColors>;
  /** Font families, in order of preference. */
  fonts?: { display: readonly string[]; body: readonly string[] };
  messages?: ThemeManifest["messages"];
  /** The address of a symbol's picture. */
  symbolImage?(name: string): string | Promise<string>;
  /** A symbol's name for players. */
  symbolLabel?(name: string): string;
}

const GENERIC_FAMILY = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui)$/;

/** Turns a theme's tokens into CSS variables: `accentText` becomes `--theme-accentText`. */
export function applySkin({ colors = {}, fonts }: Skin): void {
  const { style } = document.documentElement;
  for (const [name, color] of Object.entries(colors)) {
    if (typeof color === "string") style.setProperty(`--theme-${name}`, color);
  }
  for (const role of ["display", "body"] as const) {
    const families = fonts?.[role].map((family) => (GENERIC_FAMILY.test(family) ? family : JSON.stringify(family)));
    if (families) style.setProperty(`--font-${role}`, families.join(", "));
  }
  if (colors.background) document.querySelector("meta[name=theme-color]")?.setAttribute("content", colors.background);
}
