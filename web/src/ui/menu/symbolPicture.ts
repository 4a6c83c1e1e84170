import type { Services } from "../../systems/services";
import { h } from "../dom";
import { wordingOf } from "./wording";

/** A symbol's art, or its name where there is none. */
export function symbolPicture(services: Services, name: string): HTMLElement {
  const alt = wordingOf(services).symbol(name);
  const holder = h("span", { class: "symbol" }, alt);
  const load = async () => {
    const src = await services.skin.symbolImage?.(name);
    if (src) holder.replaceChildren(h("img", { src, alt, title: alt, draggable: "false" }));
  };
  // The name stays in place of a picture that does not load.
  load().catch(() => {});
  return holder;
}
