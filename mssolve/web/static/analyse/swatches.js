// A button for each thing that a cell can show.

import { looksOf } from "../board/looks.js";
import { button, element } from "../dom.js";
import { numberOf, symbolOf } from "../position.js";

const PLAIN = [..."012345678.F"];
const MOST = { orthogonal: 4, hex: 6, triangle: 12 }; // neighbours
const NAMES = { F: "a flag", ".": "covered", "~": "a hole", "+": "an opened cell with no number" };

/** What can be painted on a board. */
export function symbolsFor({ shape, level }) {
  const numbers = Array.from({ length: (MOST[shape] ?? 8) + 1 }, (_, number) => symbolOf(number));
  return level ? [..."F."] : [...".F", ...numbers, ..."+~"];
}

export function swatch(face, label, onclick) {
  return Object.assign(button(face, onclick), {
    className: "swatch",
    ariaLabel: label,
    title: label,
  });
}

/** The buttons by their symbols. Each is labelled with `verb`, and calls `chosen(symbol)`. */
export function swatches(verb, chosen, symbols = PLAIN) {
  const made = (symbol) => {
    const { className, text } = looksOf([symbol])(0, 0);
    const face = element("span", className, symbol === "0" ? symbol : text);
    const label = `${verb} ${NAMES[symbol] ?? numberOf(symbol)}`;
    return [symbol, swatch(face, label, () => chosen(symbol))];
  };
  return new Map(symbols.map(made));
}
