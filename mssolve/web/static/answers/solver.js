// Asks for an analysis in two steps: the colours come at once, and the search for the best guess,
// which can take a second, follows.

import { Latest } from "../api.js";

const PAUSE_MS = 40; // within a burst of edits; the first is asked about at once
const SEARCH_PAUSE_MS = 150;
const STALE_MS = 250; // the last answer stays for this long, which spares the eye a flash

export const WAITING = { waiting: true, card: { tone: "plain", title: "Analysing…" } };

export class Solver {
  #line = new Latest();
  #stale;
  #askedAt = -Infinity;

  cancel() {
    this.#line.cancel();
    clearTimeout(this.#stale);
  }

  /** Calls `show(answer)` at each step, and `show(WAITING)` if the first is slow. */
  async solve(request, show) {
    this.cancel();
    this.#stale = setTimeout(show, STALE_MS, WAITING);
    const pause = performance.now() < this.#askedAt + SEARCH_PAUSE_MS ? PAUSE_MS : 0;
    this.#askedAt = performance.now();
    const answer = await this.#line.ask("analyse", { ...request, quick: true }, pause);
    if (!answer) return;
    clearTimeout(this.#stale);
    show(answer);
    const advised = answer.pending && (await this.#line.ask("analyse", request, SEARCH_PAUSE_MS));
    if (advised) show(advised);
  }
}
