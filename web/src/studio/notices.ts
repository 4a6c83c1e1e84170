import { button, h, setChildren } from "../ui/dom";

const SHOWN_MS = 6000;

export const noticeArea = h("div", { class: "notices", role: "status" });
let timer: ReturnType<typeof setTimeout> | undefined;

/** Shows one message at the foot of the page, in place of the last. */
export function notify(message: string, tone: "passing" | "lasting" | "error" = "passing"): void {
  const clear = () => noticeArea.replaceChildren();
  const dismiss = button("×", clear, { class: "dismiss", "aria-label": "Dismiss" });
  setChildren(noticeArea, h("div", { class: `notice ${tone}` }, h("span", {}, message), dismiss));
  clearTimeout(timer);
  if (tone === "passing") timer = setTimeout(clear, SHOWN_MS);
}
