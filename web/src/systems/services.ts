import type { EventBus } from "../core/EventBus";
import type { SlotSheet } from "../generated/slot";
import type { Modals } from "../ui/Modals";
import type { Skin } from "../ui/skin";
import type { Toasts } from "../ui/Toasts";
import type { Autoplay } from "./autoplay";
import type { Controls } from "./Controls";
import type { I18n } from "./i18n/I18n";
import type { Client } from "./net/Client";
import type { GameStore } from "./state/state";

/** The part of the audio system that the player's controls reach. */
export interface AudioControls {
  readonly muted: boolean;
  readonly volume: number;
  setMuted(muted: boolean): void;
  setVolume(volume: number): void;
  subscribe(listener: () => void): () => void;
}

export interface GameInfo {
  id: string;
  title: string;
  profile?: string | null;
  sheet: SlotSheet;
}

/** What the HUD, the dialogs and the input systems work with. The reels are reached only through `bus`. */
export interface Services {
  bus: EventBus;
  store: GameStore;
  i18n: I18n;
  client: Client;
  controls: Controls;
  autoplay: Autoplay;
  modals: Modals;
  toasts: Toasts;
  audio: AudioControls | undefined;
  game: GameInfo;
  skin: Skin;
  /** Reads the balance, limits and free rounds from the server again. */
  refresh(): Promise<void>;
  setLanguage(tag: string): Promise<void>;
  /** Leaves for the lobby. It is undefined where there is nowhere to go. */
  leave: (() => void) | undefined;
}
