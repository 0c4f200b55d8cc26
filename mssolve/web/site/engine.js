// A worker that runs the solver, and the turns that questions take with it.
//
// A worker that is busy hears no message, and shared memory would need special headers. So each
// turn has a ticket, a blob's address, which the worker checks as it goes. Revoking it ends the turn.

import { CORE } from "./build.js";
import { download } from "./packs.js";
import { waitingFor } from "./status.js";

const MOST_UNWANTED_MS = 3000; // after this, a fresh worker is quicker than one that is stuck
const MOST_IDLE_BYTES = 300e6; // a worker never gives memory back
const IDLE_MS = 5000;
const BROKEN_OFF = { messages: [{ abandoned: true }], isDone: true };
const NO_START = "The solver could not start. Reload the page, or try a newer browser.";
const CRASH = "The solver broke down on this, perhaps for want of memory.";

const newTicket = () => URL.createObjectURL(new Blob());
const CONTROL = newTicket(); // never revoked

export class Engine {
  isStopped = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #turns = Promise.resolve();
  #installs = new Map();
  #questions = 0;
  #reply = null;
  #ticket = null;
  #giveWay = null;
  #lastUrgent = -1;
  #open = 0;
  #bytes = 0;
  #idle;
  #retired;

  /** Calls `retired()` if it stops to give memory back. */
  constructor(retired) {
    this.#retired = retired;
    this.#worker.onmessage = ({ data }) => this.#reply?.(data);
    this.#worker.onerror = () => this.#stop({ failure: NO_START });
    this.ready = waitingFor(this.#start());
    this.ready.catch(() => this.#stop());
  }

  /** Batches of browser.py's messages. If it `isUrgent`, a slow question gives way to it. */
  async *ask(route, body, signal, isUrgent) {
    await this.ready;
    const id = this.#questions++;
    this.#open++;
    clearTimeout(this.#idle);
    if (isUrgent) {
      this.#lastUrgent = id;
      this.#giveWay?.();
    }
    try {
      for (let order = { id, route, body }; order; ) {
        const { messages, isDone } = await this.#inTurn(() => this.#advance(order, signal));
        yield messages;
        order = isDone ? null : { id };
      }
    } finally {
      this.#worker.postMessage({ forget: id });
      const isBloated = !--this.#open && this.#bytes > MOST_IDLE_BYTES;
      if (isBloated) this.#idle = setTimeout(() => this.#retire(), IDLE_MS);
    }
  }

  /** Other questions go on while the pack is fetched. */
  install(name) {
    const install = async () => {
      const pack = await download(name);
      await this.#inTurn(() => this.#order({ install: pack }, [pack]));
    };
    const forget = () => this.#installs.delete(name);
    if (!this.#installs.has(name)) this.#installs.set(name, waitingFor(install()).finally(forget));
    return this.#installs.get(name);
  }

  async #start() {
    const start = await Promise.all(CORE.map(download));
    if (this.isStopped || (await this.#send({ start, control: CONTROL }, start)).failure)
      throw new Error(NO_START);
  }

  #inTurn(step) {
    const turn = this.#turns.then(() => (this.isStopped ? BROKEN_OFF : step()));
    this.#turns = turn.catch(() => {});
    return turn;
  }

  async #advance(order, signal) {
    if (signal?.aborted) return BROKEN_OFF;
    this.#ticket ??= newTicket(); // which is slow, so one serves until it is revoked
    const ticket = this.#ticket;
    const revoke = () => {
      URL.revokeObjectURL(ticket);
      this.#ticket = null;
    };
    let stuck;
    const cancel = () => {
      revoke();
      stuck = setTimeout(() => this.#stop(), MOST_UNWANTED_MS);
    };
    signal?.addEventListener("abort", cancel);
    this.#giveWay = order.route ? revoke : null; // later turns have too much work behind them
    if (order.id < this.#lastUrgent) this.#giveWay?.();
    return this.#order({ ...order, ticket }).finally(() => {
      signal?.removeEventListener("abort", cancel);
      clearTimeout(stuck);
      this.#giveWay = null;
    });
  }

  async #order(message, transfers) {
    const reply = await this.#send(message, transfers);
    this.#bytes = reply.bytes ?? this.#bytes;
    if (!reply.failure) return reply;
    this.#stop();
    throw new Error(CRASH);
  }

  #send(message, transfers = []) {
    this.#worker.postMessage(message, transfers);
    return new Promise((resolve) => {
      this.#reply = resolve;
    });
  }

  #retire() {
    if (this.isStopped) return;
    this.#stop();
    this.#retired();
  }

  #stop(reply = BROKEN_OFF) {
    this.isStopped = true;
    this.#worker.terminate();
    this.#reply?.(reply);
  }
}
