// The position being painted, and the way back to every earlier one. It survives a reload.

import { keep, recall } from "../store.js";

const MOST_UNDOS = 500;
const MOST_CELLS_KEPT = 200_000; // storage is small

const identity = ({ lines, mines, unsure, picture }) =>
  [lines, mines, unsure ?? [], picture?.length].join(";");

const isPosition = (saved) => typeof saved?.lines?.[0] === "string";

export class History {
  #past = [];
  #future = [];

  constructor(fallback) {
    const { past, current, future } = recall("painting") ?? {};
    const isWhole = [past, future].every((steps) => steps?.every?.(isPosition));
    this.current = isPosition(current) ? current : fallback;
    if (isWhole) [this.#past, this.#future] = [past, future];
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Take a step from `before`: a stroke has shown its drafts by assigning to `current`. */
  push(position, before = this.current) {
    this.current = position;
    if (identity(position) === identity(before)) return;
    this.#past = [...this.#past.slice(1 - MOST_UNDOS), before];
    this.#future = [];
    this.#save();
  }

  undo() {
    this.#shift(this.#past, this.#future);
  }

  redo() {
    this.#shift(this.#future, this.#past);
  }

  #shift(from, to) {
    if (!from.length) return;
    to.push(this.current);
    this.current = from.pop();
    this.#save();
  }

  #save() {
    const [past, future] = [this.#past, this.#future].map(nearest);
    keep("painting", { past, current: this.current, future });
  }
}

/** As many of the last `steps` as there is room for, without their pictures. */
function nearest(steps) {
  let cells = 0;
  const isTooFar = ({ lines }) => {
    cells += lines.length * lines[0].length;
    return cells > MOST_CELLS_KEPT;
  };
  return steps.slice(steps.findLastIndex(isTooFar) + 1).map(({ picture: _, ...rest }) => rest);
}
