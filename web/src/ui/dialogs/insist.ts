import { exitOf, postToParent } from "../../systems/frame";
import type { I18n } from "../../systems/i18n/I18n";
import { codeOf } from "../../systems/net/errors";
import type { Modals } from "../Modals";
import { fatalDialog, noStakeDialog } from "./connection";

/** Runs `task` until it succeeds, with a dialog between the attempts. A stake cap ends them: it will not lift. */
export async function insist<T>(modals: Modals, i18n: I18n, task: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await task();
    } catch (error) {
      postToParent("error", { code: codeOf(error) });
      await new Promise<void>((retry) => {
        // Only play money is refused here: an operator hears of the cap when it launches the player.
        const capped = codeOf(error) === "stake_limit";
        const leave = exitOf({ lobbyUrl: null, playMoney: true });
        modals.register("fatal", capped ? noStakeDialog(i18n, leave, true) : fatalDialog(i18n, error, retry));
        modals.open("fatal");
      });
    }
  }
}
