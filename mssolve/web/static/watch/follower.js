// When to send a frame: only if it has changed, and one at a time.
//
// A shared screen shows this page too. So its picture of the game is down for as long as a board
// is being looked for, and goes up only when a second frame has the board in the same place.

import { Latest } from "../api.js";
import { areAlike, cropped } from "./camera.js";

const STALE_MS = 300; // for which an answer outlasts its frame, which spares the eye a flash
const ERASING_MS = 400; // for our own picture to leave the shared screen
const SEARCH_MS = 250;
const RETRY_MS = 1000;
const MOST_REST_MS = 3000;

export class Follower {
  #line = new Latest();
  #ticker = new Worker(new URL("ticker.js", import.meta.url));
  #last = {}; // the solver's answer: `{watcher, focus, box, shown, told}`
  #seen = null; // the pixels that it depends on
  #isAsking = false;
  #changedAt = null;
  #due = performance.now() + ERASING_MS;
  #searches = 0;
  #camera;
  #on;

  /**
   * Sends `on.settings()` with each frame. Calls `on.answer(told, picture, isFollowing)`,
   * `on.stale()` or `on.failure(answer)`.
   */
  constructor(camera, on) {
    this.#camera = camera;
    this.#on = on;
    this.#ticker.onmessage = () => this.#tick();
  }

  stop() {
    this.#ticker.onmessage = null;
    this.#ticker.terminate();
    this.#line.cancel();
  }

  /** Ask again, since the settings have changed. */
  refresh() {
    this.#line.cancel();
    this.#isAsking = false;
    this.#seen = null;
  }

  #tick() {
    const now = performance.now();
    if (this.#changedAt && now - this.#changedAt > STALE_MS) this.#on.stale();
    if (this.#isAsking || now < this.#due) return;
    const { focus } = this.#last;
    const pixels = this.#camera.pixels(focus);
    if (!focus) this.#due = now + SEARCH_MS;
    if (!pixels || areAlike(pixels, this.#seen)) return;
    if (focus) this.#changedAt ??= now;
    this.#ask(focus ? this.#camera.pixels() : pixels, now);
  }

  async #ask(frame, start) {
    const { watcher, focus, shown, told } = this.#last;
    const { width, height } = frame;
    this.#isAsking = true;
    const fields = { ...this.#on.settings(), watcher, shown, width, height };
    const answer = await this.#line.ask("watch", packed(fields, frame));
    if (!answer) return;
    const now = performance.now();
    this.#isAsking = false;
    this.#changedAt = this.#seen = null;
    this.#last = { ...answer, told: answer.told ?? told };
    if (answer.error) {
      this.#due = now + RETRY_MS;
      return this.#on.failure(answer);
    }
    if (answer.focus && !focus) return;
    this.#seen = cropped(frame, answer.focus);
    // A video may be playing, so vain searches grow rarer.
    this.#searches = focus ? 0 : this.#searches + 1;
    const rest = Math.min((now - start) * this.#searches, MOST_REST_MS);
    this.#due = answer.focus ? 0 : now + Math.max(ERASING_MS, rest);
    this.#on.answer(this.#last.told, answer.box && cropped(frame, answer.box), !!answer.focus);
  }
}

function packed(fields, { data }) {
  const head = new TextEncoder().encode(`${JSON.stringify(fields)}\n`);
  const body = new Uint8Array(head.length + data.length);
  body.set(head);
  body.set(data, head.length);
  return body.buffer;
}
