/** A chore is not begun with less than this left before the next frame. */
const ROOM_MS = 2;
/** A device that is never idle needs its chores most, as they make frames cheaper. It gets a short spell this often. */
const PATIENCE_MS = 30;
const SHORTEST_SPELL_MS = 1.5;

const chores: (() => void)[] = [];

/** Does small jobs that no frame depends on, in order, in the time that frames leave over. */
export function whenIdle(chore: () => void): void {
  if (chores.push(chore) === 1) askForTime();
}

function askForTime(): void {
  // Safari cannot tell when it is idle.
  if (typeof requestIdleCallback === "function") requestIdleCallback(work, { timeout: PATIENCE_MS });
  else setTimeout(work, PATIENCE_MS / 3);
}

function work(deadline?: IdleDeadline): void {
  const endMs = performance.now() + Math.max(SHORTEST_SPELL_MS, (deadline?.timeRemaining() ?? 0) - ROOM_MS);
  try {
    do {
      try {
        chores[0]?.();
      } finally {
        chores.shift();
      }
    } while (chores.length > 0 && performance.now() < endMs);
  } finally {
    if (chores.length > 0) askForTime();
  }
}
