// Questions to the solver.

import { batches } from "./transport.js";

const bytesOf = (body) =>
  body instanceof ArrayBuffer ? body : new TextEncoder().encode(JSON.stringify(body)).buffer;

/** Sends JSON or a file. Resolves to the answer, or to `{error, place, remedies, cells}`. */
export async function post(route, body = {}, signal = null) {
  for await (const [answer] of batches(route, bytesOf(body), signal)) return answer;
}

/** A line of questions in which only the newest counts: asking again drops the one before. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /** As `post`, but resolves to null if it was overtaken. A `delay` lets a burst of edits pass. */
  async ask(route, body, delay = 0) {
    this.cancel();
    const { signal } = this.#controller;
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    const answer = signal.aborted ? null : await post(route, body, signal);
    return signal.aborted ? null : answer;
  }

  /** Calls `take(parts)` with each batch of a streamed answer, until it is overtaken. */
  async follow(route, body, take) {
    this.cancel();
    const { signal } = this.#controller;
    for await (const parts of batches(route, bytesOf(body), signal)) {
      if (!signal.aborted) take(parts);
    }
  }
}
