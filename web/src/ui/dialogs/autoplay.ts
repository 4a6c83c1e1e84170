import type { Services } from "../../systems/services";
import { selectPrice, selectStake } from "../../systems/state/selectors";
import type { AutoplayPlan } from "../../systems/state/state";
import { button, h } from "../dom";
import { choices, toggle } from "../fields";
import type { Modal, ModalView } from "../Modals";

const ROUNDS = [10, 25, 50, 100];
const LOSS_LIMITS_IN_STAKES = [5, 10, 25, 100];
const WIN_LIMITS_IN_STAKES = [10, 50, 100];

export function autoplayDialog({ store, i18n, autoplay }: Services, { close }: Modal): ModalView {
  const { t } = i18n;
  const title = t("hud.autoplay");
  if (!store.getState().rules.autoplay) return { title, body: h("p", {}, t("autoplay.barred")) };

  const stake = store.select(selectPrice) || store.select(selectStake);
  const plan: AutoplayPlan = { rounds: 25, lossLimit: 25 * stake, winLimit: null, stopOnFeature: false };
  const set =
    <K extends keyof AutoplayPlan>(key: K) =>
    (value: AutoplayPlan[K]) => {
      plan[key] = value;
    };
  const amounts = (multiples: number[]) => multiples.map((n) => [n * stake, i18n.money(n * stake)] as const);
  const rounds = ROUNDS.map((count) => [count, i18n.number(count)] as const);
  const winLimits = [[null, t("autoplay.noLimit")] as const, ...amounts(WIN_LIMITS_IN_STAKES)];
  const start = () => {
    autoplay.start(plan);
    close();
  };
  return {
    title,
    variant: "form",
    body: [
      choices("rounds", t("autoplay.rounds"), rounds, plan.rounds, set("rounds")),
      choices("lossLimit", t("autoplay.lossLimit"), amounts(LOSS_LIMITS_IN_STAKES), plan.lossLimit, set("lossLimit")),
      choices<number | null>("winLimit", t("autoplay.winLimit"), winLimits, plan.winLimit, set("winLimit")),
      toggle(t("autoplay.stopOnFeature"), plan.stopOnFeature, set("stopOnFeature")),
    ],
    actions: button(t("autoplay.start", { stake: i18n.money(stake) }), start, { class: "button primary" }),
  };
}
