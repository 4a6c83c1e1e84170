import "../styles/choices.css";
import type { ChoiceTarget } from "../../core/stageCommands";
import type { Scope } from "../../systems/Scope";
import type { Services } from "../../systems/services";
import { button, h, setChildren } from "../dom";

const STEPS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The nearest of `buttons` in a direction from one of them. */
function neighbour(from: Element, buttons: HTMLElement[], [across, down]: readonly [number, number]) {
  const middle = (element: Element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const start = middle(from);
  const ahead = buttons.flatMap((element) => {
    const [x, y] = [middle(element).x - start.x, middle(element).y - start.y];
    const [forward, aside] = [x * across + y * down, Math.abs(x * down + y * across)];
    return forward > 1 ? { element, distance: forward + 3 * aside } : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.element;
}

/**
 * Real buttons for the choices of a round that waits, so that they work by pointer, keyboard and screen reader. A view
 * lays them over what it draws; without one they stand in a plain row.
 */
export function choiceButtons(scope: Scope, { bus, store, i18n }: Services): HTMLElement {
  const group = h("div", {
    class: "round-choices",
    role: "group",
    tabindex: -1,
    hidden: true,
    "data-testid": "choices",
  });
  const buttons = () => [...group.querySelectorAll("button")];
  /** The place of the last choice made by keyboard, where the focus returns for the next. */
  let lastKeyed: number | undefined;

  const show = (title: string, targets: readonly (Omit<ChoiceTarget, "box"> & Partial<ChoiceTarget>)[]) => {
    const focused = buttons().indexOf(document.activeElement as HTMLButtonElement);
    const make = ({ choice, label, box, labelled = !box }: (typeof targets)[number], place: number) => {
      const element = button(labelled && label, () => bus.emit({ type: "UI/CHOOSE", payload: { choice } }), {
        class: labelled ? "button primary" : "target",
        "aria-label": label,
        onpointerdown: () => (lastKeyed = undefined),
        onkeydown: () => (lastKeyed = place),
      });
      if (box) {
        const [left, top, width, height] = [box.x, box.y, box.width, box.height].map((length) => `${length}px`);
        Object.assign(element.style, {
          position: "fixed",
          left,
          top,
          width,
          height,
          minHeight: "0",
          padding: "0",
          fontSize: `${Math.min(box.height * 0.45, box.width * 0.11)}px`,
        });
      }
      return element;
    };
    setChildren(group, targets.map(make));
    group.setAttribute("aria-label", title);
    group.hidden = false;
    // At first the focus is on no button, so that a Space meant to skip picks nothing.
    const pickable = buttons().filter((each) => each.className === "target");
    const next = lastKeyed === undefined ? undefined : (pickable[lastKeyed] ?? pickable.at(-1));
    if (!store.getState().modalOpen) (buttons()[focused] ?? next ?? group).focus();
  };
  const hide = () => {
    group.hidden = true;
    setChildren(group);
  };

  scope.listen<KeyboardEvent>(group, "keydown", (event) => {
    const step = STEPS[event.key];
    if (!step || !(event.target instanceof Element)) return;
    event.preventDefault();
    (event.target === group ? buttons()[0] : neighbour(event.target, buttons(), step))?.focus();
  });
  scope.add(
    bus.on("CHOICE_REQUESTED", ({ payload }) => {
      const label = (number: number) => i18n.t("stage.pickNumber", { number });
      const plain = payload.choices.map((choice, index) => ({ choice, label: label(index + 1) }));
      show(i18n.t("stage.chooseOption"), plain);
    }),
    bus.on("STAGE/CHOICE_TARGETS", ({ payload }) => show(payload.title, payload.targets)),
    bus.on("CHOICE_MADE", hide),
    bus.on("ROUND_EVENT", ({ payload }) => {
      if (payload.event.type === "bonusEnded" || payload.event.type === "spin") lastKeyed = undefined;
    }),
    bus.on("ROUND_STATE", ({ payload }) => payload.to === "IDLE" && hide()),
  );
  return group;
}
