// Calls to the server.

import { inPageTerms } from "./words.js";

/** Resolves to the answer, or to `{error}`, with `cells` for a contradiction. */
export async function post(path, body = {}, signal = null) {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Private-Soft-Errors": "1" },
      body: JSON.stringify(body),
      signal,
    });
    const answer = await response.json();
    for (const key of ["error", "summary"]) answer[key] &&= inPageTerms(answer[key]);
    return answer;
  } catch {
    return { error: "The server does not answer. Is mssolve serve still running?" };
  }
}

/** A line of questions in which only the newest counts: asking again drops the one before. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /** As `post`, but resolves to null if it was overtaken. A `delay` lets a burst of edits pass. */
  async ask(path, body, delay = 0) {
    this.cancel();
    const { signal } = this.#controller;
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    const answer = signal.aborted ? null : await post(path, body, signal);
    return signal.aborted ? null : answer;
  }
}
