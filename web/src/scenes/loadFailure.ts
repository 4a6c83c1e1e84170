import { IntegrityError } from "../core/assets/integrity";
import { EventBus } from "../core/EventBus";
import { I18n } from "../systems/i18n/I18n";

/** Covers the page with the reason why its game will not start. */
export async function explainLoadFailure(error: unknown): Promise<void> {
  const tampered = error instanceof IntegrityError;
  EventBus.emit({ type: "ERROR", payload: { code: tampered ? "asset_tampered" : "load_failed", error } });
  const i18n = new I18n();
  await i18n.use([new URLSearchParams(location.search).get("lang"), ...navigator.languages]);
  const notice = Object.assign(document.createElement("p"), {
    role: "alert",
    dir: i18n.dir,
    textContent: i18n.t(tampered ? "stage.tampered" : "stage.loadFailed"),
  });
  notice.dataset.testid = "load-failure";
  Object.assign(notice.style, {
    position: "fixed",
    inset: "0",
    display: "grid",
    placeItems: "center",
    margin: "0",
    padding: "2rem",
    textAlign: "center",
    font: "1.25rem/1.5 system-ui, sans-serif",
    color: "#ffffff",
    background: "#14081f",
  });
  (document.getElementById("game") ?? document.body).append(notice);
}
