import type { Services } from "../../systems/services";
import { button, h } from "../dom";
import type { Modal, ModalView } from "../Modals";

/** Each step names a message and the control that it lights up. */
const STEPS = ["stake", "spin", "autoplay", "paytable", "menu"] as const;
const HALO_PX = 6;

/** A tour of the controls that this session has. */
export function tutorial({ i18n }: Services, { scope, close }: Modal): ModalView {
  const { t } = i18n;
  const control = (step: string) => document.querySelector(`.hud [data-tour=${step}]`);
  const steps = STEPS.filter(control);
  const spotlight = h("div", { class: "spotlight" });
  const text = h("p", { "aria-live": "polite" });
  const position = h("span", { class: "fine" });
  let index = 0;

  const show = () => {
    const step = steps[index];
    const box = step && control(step)?.getBoundingClientRect();
    if (!box) return;
    text.textContent = t(`tutorial.${step}`);
    position.textContent = t("tutorial.step", { number: index + 1, of: steps.length });
    next.textContent = t(index + 1 < steps.length ? "tutorial.next" : "tutorial.done");
    spotlight.classList.toggle("low", box.top > innerHeight / 2);
    Object.assign(spotlight.style, {
      left: `${box.left - HALO_PX}px`,
      top: `${box.top - HALO_PX}px`,
      width: `${box.width + 2 * HALO_PX}px`,
      height: `${box.height + 2 * HALO_PX}px`,
    });
  };
  const next = button("", () => (++index < steps.length ? show() : close()), { class: "button primary" });
  show();
  scope.listen(window, "resize", show);
  return { title: t("tutorial.title"), variant: "tour", body: [spotlight, text], actions: [position, next] };
}
