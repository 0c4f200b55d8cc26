// The line that shows the solver loading. It floats, so that nothing moves when it comes and goes.

import { element, overAll } from "./dom.js";

const NEWS_MS = 3000;

const [words, bar] = [element("span"), element("progress")];
const line = Object.assign(element("div", "", words, bar), { id: "loading", hidden: true });
bar.ariaLabel = "Loading the solver";

let [waits, fetching, done, total] = [0, 0, 0, 0];

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function show() {
  overAll(line).hidden = !waits;
  bar.hidden = false;
  words.textContent = fetching
    ? `Loading the solver: ${megabytes(done)} of ${megabytes(total)} MB`
    : "Starting the solver…";
  if (fetching) bar.value = done / total;
  else bar.removeAttribute("value");
}

/** Shows the line until `work` is settled. */
export function waitingFor(work) {
  waits++;
  show();
  return work.finally(() => {
    waits--;
    show();
  });
}

export function countBytes(bytes) {
  if (!fetching++) done = total = 0;
  total += bytes;
  show();
  return {
    add(count) {
      done += count;
      show();
    },
    end() {
      fetching--;
      show();
    },
  };
}

/** Passing news, which is left unsaid while something loads. */
export function mention(news) {
  if (waits) return;
  words.textContent = news;
  [line.hidden, bar.hidden] = [false, true];
  setTimeout(show, NEWS_MS);
}
