// Numbers and cells as people read them.

export const cellName = ([row, col]) => `(${row}, ${col})`;

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text) => capitalised(text) + (/^.*[\w)%]$/.test(text) ? "." : "");

// The solver's messages name options of the command line. The page has controls instead.
const CONTROLS = [
  [/pass --mines-left \d+/, "add the flags to Mines"],
  [/try --ignore-flags/, "take it off"],
  [/give (it with )?--mines/, "give it under Board"],
  [/--mines sets another/, "the Mines field sets another"],
  [/raise --timeout/, "the command line can wait longer"],
  [/--format(?= \w)/g, "format"],
];

export const inPageTerms = (text) =>
  CONTROLS.reduce((result, [option, control]) => result.replace(option, control), text);

/** Only a proved cell reads 0 or 100. */
export function percentFigure(chance, digits = 0) {
  const step = 10 ** -digits;
  if (chance === 0 || chance === 1) return String(100 * chance);
  if (100 * chance < step) return `<${step}`;
  if (100 * chance > 100 - step) return `>${100 - step}`;
  return (100 * chance).toFixed(digits);
}

export const percent = (chance) => `${percentFigure(chance, 1)}%`;
