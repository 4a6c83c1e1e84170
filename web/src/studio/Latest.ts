/** Work of which only the newest request matters. */
export class Latest {
  private wanted = "";
  private working: AbortController | undefined;

  /** Stops the work under way, and gives the signal for the next. Gives nothing if `subject` has not changed. */
  begin(subject: unknown[]): AbortSignal | undefined {
    const wanted = JSON.stringify(subject);
    if (wanted === this.wanted) return undefined;
    this.wanted = wanted;
    this.working?.abort();
    this.working = new AbortController();
    return this.working.signal;
  }
}
