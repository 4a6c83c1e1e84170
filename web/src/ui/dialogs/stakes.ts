import type { Services } from "../../systems/services";
import { button, h } from "../dom";
import { oddsText } from "../hud/status";
import type { Modal, ModalView } from "../Modals";

export function stakesDialog({ store, i18n, controls }: Services, { close }: Modal): ModalView {
  const { stakes, stake, figures } = store.getState();
  const rung = (amount: number) => {
    const choose = () => {
      controls.setStake(amount);
      close();
    };
    return button(h("bdi", {}, i18n.money(amount)), choose, { "aria-pressed": String(amount === stake) });
  };
  return {
    title: i18n.t("hud.chooseStake"),
    variant: "form",
    body: [
      h("div", { class: "ladder" }, stakes.map(rung)),
      figures && h("p", { class: "fine" }, oddsText(i18n, figures)),
    ],
  };
}
