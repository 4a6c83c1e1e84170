/** Runs in the page: counts the scores that go to a worker, and those that come back. */
export const COUNT_SCORES = `window.scores = { sent: 0, back: 0 };
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => data.samples && scores.back++);
    }
    postMessage(order) { scores.sent++; super.postMessage(order); }
  };`;
