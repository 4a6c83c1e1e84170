export type { ModalFactory, ModalView } from "../ui/Modals";
export type { Skin } from "../ui/skin";
export { I18n, type Messages } from "./i18n/I18n";
export { ApiError } from "./net/errors";
export { buildSpinRequest, type SpinRequest, type SpinResult } from "./net/MathApi";
export { createShell, type Shell, type ShellOptions } from "./shell";
export type { ReadableStore } from "./state/Store";
export {
  selectBalance,
  selectCanSkip,
  selectCelebratesLosses,
  selectHighContrast,
  selectLocale,
  selectMinRoundMs,
  selectReducedMotion,
  selectStake,
  selectToggles,
  selectTurbo,
  selectWin,
} from "./state/selectors";
export type { State } from "./state/state";
export type { TelemetryConfig } from "./telemetry/measurements";
