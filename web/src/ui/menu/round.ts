import type { RoundDetails } from "../../generated/server";
import { timedObstacle } from "../../systems/compliance";
import { checkProof } from "../../systems/net/fairness";
import { recorded } from "../../systems/net/MathApi";
import { wasWitnessed, witness } from "../../systems/net/witness";
import type { Services } from "../../systems/services";
import { selectIdle } from "../../systems/state/selectors";
import { button, type Child, facts, h } from "../dom";
import { saveJson } from "../download";
import { icon } from "../icons";
import { code, fillWith } from "./loading";
import { symbolPicture } from "./symbolPicture";

/** One round of the history: its first screen, a replay, and the check of its seed. */
export async function roundDetails(services: Services, roundId: string, holder: HTMLElement): Promise<Child> {
  const { bus, i18n, client, store, modals, autoplay } = services;
  const { t } = i18n;
  const details = await client.call("round", { roundId });
  const { seed, proof } = details;
  const round = details.round && recorded(details.round);
  const screen = round?.events.find((event) => event.type === "spin")?.screen;
  const state = store.getState();
  // A replay closes every dialog, so it is not offered from within one that must be answered.
  const canReplay = selectIdle(state) && !timedObstacle(state, Date.now());

  const replay = () => {
    autoplay.stop("player");
    modals.closeAll();
    if (round) bus.emit({ type: "UI/REPLAY", payload: round });
  };
  const reveal = () =>
    fillWith(holder, i18n, async () => {
      witness(await client.callOnce("rotateSeed", {}));
      return roundDetails(services, roundId, holder);
    });
  const download = async () => {
    const file = await client.call("exportRound", { roundId }).catch(() => undefined);
    if (!file) return void problem.replaceChildren(t("error.general"));
    saveJson(`${roundId}.json`, file);
  };
  const problem = h("p", { class: "problem", role: "alert" });
  const verdict = verdictOf(details);
  const reel = (names: string[]) =>
    h(
      "div",
      {},
      names.map((name) => symbolPicture(services, name)),
    );

  return [
    screen && h("div", { class: "screen", dir: "ltr" }, screen.map(reel)),
    verdict && verdictLine(verdict, t(`fairness.${verdict}`)),
    h(
      "div",
      { class: "actions" },
      round && button([icon("play"), t("stage.replay")], replay, { class: "button primary", disabled: !canReplay }),
      verdict === "hidden" && button(t("fairness.reveal"), reveal),
      seed !== null && button(t("history.download"), download),
    ),
    problem,
    h(
      "div",
      { class: "seeds" },
      facts([
        [t("history.round"), code(roundId)],
        seed !== null && [t("fairness.roundSeed"), code(seed)],
        proof && [t("fairness.commitment"), code(proof.commitment)],
        !!proof?.serverSeed && [t("fairness.serverSeed"), code(proof.serverSeed)],
        proof && [t("fairness.clientSeed"), code(proof.clientSeed)],
        proof && [t("fairness.nonce"), code(String(proof.nonce))],
      ]),
    ),
  ];
}

function verdictOf({ seed, proof }: RoundDetails) {
  if (seed === null) return undefined;
  if (!proof) return "forced";
  const verdict = checkProof(proof, seed);
  return verdict === "verified" && !wasWitnessed(proof) ? "consistent" : verdict;
}

export function verdictLine(verdict: string, text: string): HTMLElement {
  const badge = icon(verdict === "verified" ? "shield" : verdict === "hidden" ? "clock" : "warning");
  return h("p", { class: "verdict", role: "status", "data-verdict": verdict }, badge, text);
}
