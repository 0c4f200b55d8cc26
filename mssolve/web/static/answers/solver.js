// Asks for an analysis in two steps: the colours come at once, and the search for the best guess,
// which can take a second, follows.

import { Latest } from "../api.js";

const PAUSE_MS = 40;
const SEARCH_PAUSE_MS = 150;
const STALE_MS = 250; // the last answer stays for this long, which spares the eye a flash

export class Solver {
  #line = new Latest();
  #stale;

  cancel() {
    this.#line.cancel();
    clearTimeout(this.#stale);
  }

  /** Calls `show(answer)` at each step, and `show({waiting: true})` if the first is slow. */
  async solve({ backend, strategy = "strong", ...position }, show) {
    this.cancel();
    this.#stale = setTimeout(show, STALE_MS, { waiting: true });
    const quick = { ...position, backend, strategy: strategy === "strong" ? "safest" : strategy };
    const answer = await this.#line.ask("private/analyse", quick, PAUSE_MS);
    if (!answer) return;
    clearTimeout(this.#stale);
    const isGuess = answer.status === "exact" && answer.best && !answer.safe.length;
    if (strategy !== "strong" || !isGuess) return show(answer);
    show({ ...answer, best: null, pending: true });
    const advised = await this.#line.ask("private/analyse", position, SEARCH_PAUSE_MS);
    if (advised) show(advised.error ? answer : advised);
  }
}
