import type { Fairness } from "../../generated/server";
import { opensCommitment } from "../../systems/net/fairness";
import { witness } from "../../systems/net/witness";
import type { Services } from "../../systems/services";
import { type Child, facts, h } from "../dom";
import { code, fillWith } from "./loading";
import { verdictLine } from "./round";

const CLIENT_SEED = /^[ -~]{1,64}$/;

/** The commitment in force, the player's own seed, and the check of the last server seed. */
export function fairnessPage({ i18n, client }: Services): Child {
  const { t } = i18n;
  const holder = h("div", { class: "seeds" });

  /** `earlier` is what this page showed before the rotation: the promise that the server is held to. */
  const view = (now: Fairness, earlier?: Fairness): Child => {
    const { previous } = now;
    witness(now);
    const isKept =
      previous !== null &&
      opensCommitment(previous.serverSeed, earlier?.commitment ?? previous.commitment) &&
      now.commitment === (earlier?.nextCommitment ?? now.commitment);
    const input = h("input", {
      ...{ type: "text", value: now.clientSeed, dir: "ltr", spellcheck: "false", autocomplete: "off" },
      oninput: () => input.setCustomValidity(CLIENT_SEED.test(input.value.trim()) ? "" : t("fairness.seedRule")),
    });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      const clientSeed = input.value.trim();
      fillWith(holder, i18n, async () => {
        // Read again, in case another tab has rotated since this page was drawn.
        const before = await client.call("fairness", {});
        return view(await client.callOnce("rotateSeed", { clientSeed }), before);
      });
    };
    return [
      facts([
        [t("fairness.commitment"), code(now.commitment)],
        [t("fairness.nextCommitment"), code(now.nextCommitment)],
        [t("fairness.nextNonce"), code(String(now.nonce))],
      ]),
      h(
        "form",
        { class: "seed-form", onsubmit },
        h("label", {}, h("span", {}, t("fairness.clientSeed")), input),
        h("button", { class: "button primary" }, t("fairness.rotate")),
      ),
      previous && [
        h("h3", {}, t("fairness.previous")),
        isKept ? verdictLine("verified", t("fairness.kept")) : verdictLine("mismatch", t("fairness.mismatch")),
        facts([
          [t("fairness.serverSeed"), code(previous.serverSeed)],
          [t("fairness.commitment"), code(previous.commitment)],
          [t("fairness.clientSeed"), code(previous.clientSeed)],
          [t("autoplay.rounds"), i18n.number(previous.rounds)],
        ]),
      ],
    ];
  };
  fillWith(holder, i18n, async () => view(await client.call("fairness", {})));
  return [h("p", {}, t("fairness.intro")), holder];
}
