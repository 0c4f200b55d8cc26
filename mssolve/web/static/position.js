// The position being painted, `{lines, mines}`, and its history. Positions are never altered.

const MOST_UNDOS = 500;

export const blank = ({ rows, cols, mines }) => resized({ lines: [] }, { rows, cols, mines });

export const sizeOf = ({ lines, mines }) => ({ rows: lines.length, cols: lines[0].length, mines });

export function resized({ lines }, { rows, cols, mines }) {
  const line = (_, row) => (lines[row] ?? "").slice(0, cols).padEnd(cols, ".");
  return { lines: Array.from({ length: rows }, line), mines };
}

export function painted({ lines, mines }, [row, col], symbol) {
  return { lines: lines.with(row, [...lines[row]].with(col, symbol).join("")), mines };
}

export const count = ({ lines }, symbol) => lines.join("").split(symbol).length - 1;

export function nativeText({ lines, mines }) {
  return (mines === null ? lines : [`mines: ${mines}`, ...lines]).join("\n");
}

/** The keys with which the server reads `position`. */
export const asRequest = (position) => ({ board: nativeText(position), format: "native" });

export class History {
  #past = [];
  #future = [];

  constructor(position) {
    this.current = position;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Start a new step. Assign to `current` instead to extend the last, as a drag does. */
  push(position) {
    if (nativeText(position) === nativeText(this.current)) return;
    this.#past = [...this.#past.slice(1 - MOST_UNDOS), this.current];
    this.#future = [];
    this.current = position;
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
  }
}
