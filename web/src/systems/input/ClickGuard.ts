/** Lets one press through and drops those right behind it, so a double click is never two stakes or a skip. */
export class ClickGuard {
  private until = -Infinity;

  constructor(private readonly quietMs = 200) {}

  allows(now = performance.now()): boolean {
    if (now < this.until) return false;
    this.hold(now);
    return true;
  }

  /** Drops the presses that follow one which was handled elsewhere. */
  hold(now = performance.now()): void {
    this.until = now + this.quietMs;
  }
}
