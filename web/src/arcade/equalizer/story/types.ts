import type { Campaign, Fight, Hero } from "../../../generated/equalizer";

/** The words of the shipped campaign in one language. Cards, heroes and fights go by their ids; a fight has its enemy's. */
export interface Story extends Pick<Campaign, "prologue" | "epilogue"> {
  teacher: string;
  cards: Record<string, string>;
  heroes: Record<string, Pick<Hero, "name" | "about">>;
  fights: Record<string, Pick<Fight, "place" | "before" | "after"> & { enemy: string }>;
}
