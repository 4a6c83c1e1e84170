/** A chore is not begun with less than this left before the next frame. */
const ROOM_MS = 2;
/** A device that is never idle still gets through its chores, one at a time. */
const PATIENCE_MS = 50;

const chores: (() => void)[] = [];

/** Does small jobs that no frame depends on, in order, in the time that frames leave over. */
export function whenIdle(chore: () => void): void {
  if (chores.push(chore) === 1) askForTime();
}

function askForTime(): void {
  // Safari cannot tell when it is idle.
  if (typeof requestIdleCallback === "function") requestIdleCallback(work, { timeout: PATIENCE_MS });
  else setTimeout(work, PATIENCE_MS / 5);
}

function work(deadline?: IdleDeadline): void {
  try {
    do {
      try {
        chores[0]?.();
      } finally {
        chores.shift();
      }
    } while (chores.length > 0 && (deadline?.timeRemaining() ?? 0) > ROOM_MS);
  } finally {
    if (chores.length > 0) askForTime();
  }
}
