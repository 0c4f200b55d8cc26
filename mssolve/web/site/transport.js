// How a question reaches the solver on the site: it runs in a worker. This file takes the place of
// the server's transport.js.

import { keepForOffline, takeShare } from "./app.js";
import { OPTIONS } from "./build.js";
import { Engine } from "./engine.js";

let engine;
const restart = () => {
  engine = new Engine(restart);
  engine.ready.then(keepForOffline, () => {});
};
restart();
takeShare();

/** The parts of the answer to `body`, in batches as they come. A failure is the last part. */
export async function* batches(route, body, signal) {
  if (route === "options") return yield [OPTIONS]; // so the board can be painted at once
  let given = 0;
  try {
    // No question changes anything. So one that broke off is asked again, and its start left out.
    for (let isNew = true; !signal?.aborted; isNew = false) {
      if (engine.isStopped) restart();
      let seen = 0;
      let end = null;
      for await (const messages of engine.ask(route, body, signal, isNew)) {
        const parts = messages.flatMap(({ part }) => part ?? []);
        const fresh = parts.slice(given - seen);
        seen += parts.length;
        given += fresh.length;
        if (fresh.length) yield fresh;
        end ??= messages.find(({ part }) => !part);
      }
      if (!end) return;
      if (end.needs) await engine.install(end.needs);
    }
  } catch ({ message }) {
    yield [{ error: `${message} Your work is kept.`, unreachable: true }];
  }
}
