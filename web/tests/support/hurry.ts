/**
 * Runs in a slot's page. From ten times the speed of life, a round no longer waits for the display: its frames follow
 * each other at once, and only a few a second are drawn. Slower clocks run as they do for a player.
 */
export function hurry() {
  if (window.hurries) return;
  window.hurries = true;
  const { app } = window.oddsmith;
  const root = document.getElementById("game");
  const isFast = () => app.running && app.clock.speed >= 10;
  const isWaiting = () =>
    !["REVEAL", "FEATURES"].includes(root.dataset.roundState) || root.querySelector("[data-testid=choices] button");

  const best = app.quality.current;
  Object.defineProperty(app.quality, "current", { get: () => (isFast() ? { ...best, maxFps: 5 } : best) });
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = function step() {
    if (!isFast() || isWaiting()) return void setTimeout(step, 10);
    app.clock.advance(1 / 60);
    app.onFrame?.(0);
    port2.postMessage(null);
  };
  port2.postMessage(null);
}

/** Runs in the page before its scripts. Synthesising a theme's music takes a second or two, and a muted game does not. */
export function mute() {
  try {
    localStorage["oddsmith.audio"] ??= JSON.stringify({ format: 1, value: { muted: true } });
  } catch {
    // A page with no storage plays with sound.
  }
}
