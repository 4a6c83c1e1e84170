import type { Chest, Currency, Effector, Loot, Skill, Upgrade } from "../../generated/chests";
import { h } from "../../ui/dom";
import drawings from "./art.svg?raw";

export type Picture = Currency | Effector | Loot | Skill | Upgrade | "chest";

/** The ladder of tiers wears these looks in turn, and then again with a rank. */
export const LOOKS = ["wood", "copper", "iron", "jade", "sapphire", "gold", "amethyst", "obsidian"] as const;

const SHARED: Partial<Record<Picture, Picture>> = {
  money: "coins",
  gem: "gems",
  chestsPerTap: "chests",
  storeroom: "chests",
  fortune: "pouch",
  might: "damage",
};
const sheet = new DOMParser().parseFromString(drawings, "image/svg+xml");

export function art(name: Picture): Element {
  const drawing = sheet.getElementById(SHARED[name] ?? name);
  if (!drawing) throw new Error(`art.svg has no picture "${name}".`);
  const copy = document.importNode(drawing, true);
  copy.removeAttribute("id");
  copy.setAttribute("class", "chests-art");
  copy.setAttribute("aria-hidden", "true");
  return copy;
}

export const lookOf = (tier: number) => LOOKS[tier % LOOKS.length] ?? "wood";
export const rankOf = (tier: number) => Math.floor(tier / LOOKS.length) + 1;

export function effectsOf({ effects }: Pick<Chest, "effects">): string[] {
  return Object.entries(effects).flatMap(([name, has]) => (has ? name : []));
}

export function chestArt(tier: number, effects: readonly string[] = []): HTMLElement {
  const picture = art("chest");
  for (const [index, emblem] of picture.querySelectorAll(".emblem").entries()) {
    if (index !== tier % LOOKS.length) emblem.remove();
  }
  return h("span", { class: "chests-look", "data-look": lookOf(tier), "data-effects": effects.join(" ") }, picture);
}
