// Numbers and cells as people read them.

export const cellName = ([row, col]) => `(${row}, ${col})`;

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => capitalised(text) + (/^.*[\w)%]$/.test(text) ? "." : "");

/** Only a proved cell reads 0 or 100. */
export function percentFigure(chance, digits = 0) {
  const step = 10 ** -digits;
  if (chance === 0 || chance === 1) return String(100 * chance);
  if (100 * chance < step) return `<${step}`;
  if (100 * chance > 100 - step) return `>${100 - step}`;
  return (100 * chance).toFixed(digits);
}

export const percent = (chance) => `${percentFigure(chance, 1)}%`;

export function clockTime(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export const sizeName = ({ rows, cols, mines }) => `${rows}×${cols}, ${counted(mines, "mine")}`;
