// A position is `{lines, mines}`, and is never altered. One that was read from a screenshot also
// has its `picture`, and the `unsure` cells that may have been misread.

export const blank = (size) => resized({ lines: [] }, size);

export const isBlank = ({ lines }) => !/[^.]/.test(lines.join(""));

export const sizeOf = ({ lines, mines }) => ({ rows: lines.length, cols: lines[0].length, mines });

export const sameCell = (one, other) => String(one) === String(other);

export const symbolAt = ({ lines }, [row, col]) => lines[row][col];

export const isUnsure = ({ unsure }, cell) => Boolean(unsure?.some((each) => sameCell(each, cell)));

export function resized(position, { rows, cols, mines }) {
  const { lines } = position;
  if (lines.length === rows && lines[0].length === cols) return { ...position, mines };
  const line = (_, row) => (lines[row] ?? "").slice(0, cols).padEnd(cols, ".");
  const unsure = position.unsure?.filter(([row, col]) => row < rows && col < cols);
  return { lines: Array.from({ length: rows }, line), mines, unsure };
}

/** A cell that the user has painted is no longer in doubt. */
export function painted(position, [row, col], symbol) {
  const { lines } = position;
  return {
    ...position,
    lines: lines.with(row, [...lines[row]].with(col, symbol).join("")),
    unsure: position.unsure?.filter((each) => !sameCell(each, [row, col])),
  };
}

export const withoutFlags = (position) => ({
  ...position,
  lines: position.lines.map((line) => line.replaceAll("F", ".")),
});

export const count = ({ lines }, symbol) => lines.join("").split(symbol).length - 1;

/** The keys with which the server reads `position`. It takes the unsure cells as covered. */
export const asRequest = ({ lines, mines, unsure }) => ({ lines, mines, unsure });
