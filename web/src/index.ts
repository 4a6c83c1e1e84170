// The npm package's public API. Every name here is kept across minor versions, and listed in docs/runtime.md.

export { ArcadeView } from "./arcade/ArcadeView";
export type { ArcadeContext, ArcadeGame, Ending, GameTypes, Run, Update, ViewContext } from "./arcade/contract";
export { type ArcadeGames, startArcade } from "./arcade/start";
export { AbstractDrawable, type Host } from "./core/AbstractDrawable";
export { Application } from "./core/Application";
export { Animations } from "./core/animation/Animations";
export type { Point } from "./core/animation/bezier";
export { type Ease, type SpringOpts, spring } from "./core/animation/easing";
export { type Pacing, Timeline, type TweenOpts } from "./core/animation/Timeline";
export { IntegrityError } from "./core/assets/integrity";
export { Clock } from "./core/Clock";
export type { AspectPolicy, EngineConfig, LayoutConfig } from "./core/EngineConfig";
export {
  EventBus,
  type EventOf,
  type Events,
  type IEventBus,
  type RecordedRound,
  type RoundState,
} from "./core/EventBus";
export type { Box, Layout } from "./core/Layout";
export { type Burst, Particles } from "./core/Particles";
export { type Howl, type IResourceManager, ResourceManager } from "./core/ResourceManager";
export { Scene, SceneManager, type Transition, Transitions } from "./core/SceneManager";
export { perform, type StageCommands } from "./core/stageCommands";
export { ZLayers } from "./core/ZLayers";
export {
  announce,
  customData,
  type Feature,
  type IFeatureController,
  type RoundCtx,
  type RoundEvent,
} from "./features/Feature";
export { FeatureRegistry, type FeatureSource } from "./features/FeatureRegistry";
export { BaseBonusBall } from "./features/holdAndSpin/BaseBonusBall";
export type { Cell, PaidWin, SlotEvent, SlotSheet } from "./generated/slot";
export { type Devtools, openDevtools } from "./scenes/devtools";
export { LoadingPage } from "./scenes/LoadingPage";
export { SlotMachine } from "./scenes/SlotMachine";
export { type Runtime, start } from "./scenes/start";
export { CELL } from "./slot/Grid";
export type { BannerText } from "./slot/kit/Banner";
export { Label, type LabelOpts } from "./slot/kit/Label";
export { Meter, type MeterState } from "./slot/kit/Meter";
export type { Player, Stage } from "./slot/kit/Stage";
export { StageView } from "./slot/kit/StageView";
export { SymbolFactory, type SymbolRig } from "./slot/reels/SymbolFactory";
export { TraceEffect } from "./slot/TraceEffect";
export { Audio } from "./systems/audio";
export type { SoundBank } from "./systems/audio/notation";
export type { I18n, Messages } from "./systems/i18n/I18n";
export { ApiError } from "./systems/net/errors";
export { buildSpinRequest, type SpinRequest, type SpinResult } from "./systems/net/MathApi";
export type { Shell } from "./systems/shell";
export {
  selectBalance,
  selectHighContrast,
  selectLocale,
  selectReducedMotion,
  selectStake,
  selectToggles,
  selectTurbo,
  selectWin,
} from "./systems/state/selectors";
export type { State } from "./systems/state/state";
export type { ModalFactory, ModalView } from "./ui/Modals";
