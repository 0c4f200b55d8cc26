// A position is `{lines, mines}`, and is never altered. It may have its `picture`, the doubts,
// the counter and the shape or level that painted.py describes.

const NO_COUNT = { mines: null, left: null, added: 0 };
const LARGE = 0x100;

/** A cell is one character, even if it shows a number above 9. */
export const symbolOf = (number) =>
  number > 9 ? String.fromCharCode(LARGE + number) : `${number}`;

export const numberOf = (symbol) => (symbol > "~" ? `${symbol.charCodeAt(0) - LARGE}` : symbol);

export const blank = (size) => resized({ lines: [] }, size);

export const isBlank = ({ lines, level }) => !level && !/[^.]/.test(lines.join(""));

export const sizeOf = ({ lines, shape = "square", wrap = false }) => ({
  rows: lines.length,
  cols: lines[0].length,
  shape,
  wrap,
});

export const isPlain = ({ shape = "square", wrap, level }) => shape === "square" && !wrap && !level;

export const sameCell = (one, other) => String(one) === String(other);

export const symbolAt = ({ lines }, [row, col]) => lines[row][col];

export const isAmong = (cells, cell) => Boolean(cells?.some((each) => sameCell(each, cell)));

/** The unsure cells, with those of the unsure edges. */
export function doubted({ lines, unsure = [], edges = [] }) {
  const row = (at) => [...lines[0]].map((_, col) => [at, col]);
  const col = (at) => lines.map((_, row) => [row, at]);
  const { rows, cols } = sizeOf({ lines });
  const sides = { top: row(0), bottom: row(rows - 1), left: col(0), right: col(cols - 1) };
  return [...unsure, ...edges.flatMap((side) => sides[side])];
}

/** With `count` in force, which is `{mines}` or `{left}`. */
export const counting = (position, count) => ({ ...position, ...NO_COUNT, ...count });

/** The count and the picture were of another board. */
export function resized({ lines, unsure, known, edges, sure_flags }, { rows, cols, shape, wrap }) {
  const line = (_, row) => (lines[row] ?? "").slice(0, cols).padEnd(cols, ".");
  const within = (cells) => cells?.filter(([row, col]) => row < rows && col < cols);
  const doubts = { unsure: within(unsure), known: within(known), edges, sure_flags };
  return counting({ lines: Array.from({ length: rows }, line), shape, wrap, ...doubts });
}

/** The cell was misread, and shows `symbol`. So it is no longer in doubt, and the counter holds. */
export function mended(position, [row, col], symbol) {
  const { lines } = position;
  const others = (cells) => cells?.filter((each) => !sameCell(each, [row, col]));
  return {
    ...position,
    lines: lines.with(row, [...lines[row]].with(col, symbol).join("")),
    unsure: others(position.unsure),
    known: others(position.known),
  };
}

/** As `mended`, but a flag on a cell that was not in doubt may be a move, which moves the counter. */
export function painted(position, cell, symbol) {
  // A level's numbers are its own.
  const isOpinion = /^[.F]{2}$/.test(symbolAt(position, cell) + symbol);
  if (position.level && (!isOpinion || isAmong(position.known, cell))) return position;
  const after = mended(position, cell, symbol);
  if (typeof position.left !== "number" || isAmong(position.unsure, cell)) return after;
  const wasFlag = symbolAt(position, cell) === "F" && !isAmong(position.known, cell);
  return { ...after, added: (position.added ?? 0) + (symbol === "F") - wasFlag };
}

/** All that the solver needs. */
export const asRequest = ({ picture: _, ...position }) => position;
