/** The one place that orders what is drawn. Higher is nearer. */
export const ZLayers = {
  BACKGROUND: 0,
  CABINET: 5,
  REELS: 10,
  FEATURE_BOARD: 15,
  FRAME: 20,
  LINES: 30,
  WINNERS: 40,
  TRACE: 45,
  METERS: 50,
  BONUS: 55,
  PARTICLES: 60,
  AMOUNTS: 70,
  HUD: 100,
  SHADE: 500,
  CELEBRATION: 600,
  MODAL: 1000,
} as const;
