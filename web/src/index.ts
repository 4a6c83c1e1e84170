// The npm package's public API. Every name here is kept across minor versions, and explained in docs/package.md.

export { ArcadeView } from "./arcade/ArcadeView";
export type { ArcadeContext, ArcadeGame, Update, ViewContext } from "./arcade/contract";
export { startArcade } from "./arcade/start";
export { AbstractDrawable } from "./core/AbstractDrawable";
export { Application } from "./core/Application";
export { Animations } from "./core/animation/Animations";
export { spring } from "./core/animation/easing";
export { Timeline, type TweenOpts } from "./core/animation/Timeline";
export type { EngineConfig } from "./core/EngineConfig";
export { EventBus, type IEventBus } from "./core/EventBus";
export type { EventOf, Events } from "./core/events";
export type { Howl, IResourceManager, ResourceManager } from "./core/ResourceManager";
export { Scene, SceneManager, Transitions } from "./core/SceneManager";
export { perform } from "./core/stageCommands";
export { ZLayers } from "./core/ZLayers";
export {
  announce,
  customData,
  type Feature,
  type IFeatureController,
  type RoundCtx,
  type RoundEvent,
} from "./features/Feature";
export { FeatureRegistry } from "./features/FeatureRegistry";
export { BaseBonusBall } from "./features/holdAndSpin/BaseBonusBall";
export type { Cell, SlotSheet } from "./generated/slot";
export { openDevtools } from "./scenes/devtools";
export { LoadingPage } from "./scenes/LoadingPage";
export { SlotMachine } from "./scenes/SlotMachine";
export { type Runtime, start } from "./scenes/start";
export { CELL } from "./slot/Grid";
export { Label } from "./slot/kit/Label";
export { Meter } from "./slot/kit/Meter";
export type { Stage } from "./slot/kit/Stage";
export { StageView } from "./slot/kit/StageView";
export type { Words } from "./slot/kit/Words";
export { SymbolFactory, type SymbolRig } from "./slot/reels/SymbolFactory";
export { TraceEffect } from "./slot/TraceEffect";
export { Audio } from "./systems/audio";
export type { SoundBank } from "./systems/audio/notation";
export { ApiError } from "./systems/net/errors";
export { buildSpinRequest, type SpinResult } from "./systems/net/MathApi";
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
