// Runs the solver's Python for engine.js, one turn at a time.

import { decoded } from "./decoding.js";
import { startPython } from "./python.js";

const TURN_MS = 50; // for which the parts of a long answer are gathered
const PATIENCE_MS = 100; // between looks at the ticket

const questions = new Map();
let python;
let control;
let ticket;
let checkedAt;

function isValid(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** In a browser that can read no ticket at all, work goes on. */
function isAbandoned() {
  if (performance.now() < checkedAt + PATIENCE_MS) return false;
  if (!isValid(ticket) && isValid(control)) return true;
  checkedAt = performance.now();
  return false;
}

/** The first part goes out at once. */
async function advance({ id, route, body, ticket: own }) {
  if (route) {
    const bytes = new Uint8Array(body);
    questions.set(id, python.messages(route, bytes, isAbandoned, await decoded(bytes)));
  }
  [ticket, checkedAt] = [own, performance.now()];
  const end = route ? 0 : checkedAt + TURN_MS;
  const messages = [];
  let isDone;
  do {
    const { value } = questions.get(id).next();
    if (value) messages.push(JSON.parse(value));
    isDone = !value;
  } while (!isDone && performance.now() < end);
  return { messages, isDone, bytes: python.bytes() };
}

function forget(id) {
  questions.get(id)?.close();
  questions.get(id)?.destroy();
  questions.delete(id);
}

async function obey(order) {
  if (order.start) [control, python] = [order.control, await startPython(order.start)];
  else if (order.install) python.install(order.install);
  else return advance(order);
  return {};
}

self.onmessage = async ({ data }) => {
  if ("forget" in data) return forget(data.forget);
  try {
    postMessage(await obey(data));
  } catch (failure) {
    console.error(failure);
    postMessage({ failure: true });
  }
};
