// Turns pointers and keys into edits of a position.

import { button, byId, element, press } from "./dom.js";
import { looksOf } from "./looks.js";
import { painted } from "./position.js";

const ASK = "?";
const BRUSHES = [..."012345678F."];
const NAMES = { F: "a flag", ".": "covered" };
const KEYS = { f: "F", Delete: ".", Backspace: "." };

export class Painter {
  #board;
  #history;
  #on;
  #brush;
  #buttons = new Map();
  #stroke = null;

  /** Calls `on.edit()` at each change, `on.rest()` when a stroke ends, and `on.select()`. */
  constructor(board, history, on) {
    this.#board = board;
    this.#history = history;
    this.#on = on;
    this.#addBrush(ASK, "Why?", "Why? Select a cell to explain it");
    for (const symbol of BRUSHES) {
      const swatch = element(
        "span",
        looksOf([symbol])(0, 0).className,
        symbol in NAMES ? "" : symbol,
      );
      this.#addBrush(symbol, swatch, `Paint ${NAMES[symbol] ?? symbol}`);
    }
    this.#choose("1");

    const { grid } = board;
    grid.onpointerdown = (event) => this.#begin(event);
    grid.onpointermove = (event) => this.#drag(event);
    grid.onpointerup = (event) => this.#end(event);
    grid.onpointercancel = () => this.#end(null);
    grid.oncontextmenu = (event) => event.preventDefault();
  }

  /** Put the brush down, so that a click on a finished position explains it. */
  ask() {
    this.#choose(ASK);
  }

  /** End a stroke whose position has been replaced, perhaps by a smaller one. */
  lift() {
    this.#stroke = null;
  }

  /** Act on a key, and say whether it was one of ours. */
  key(event) {
    const { cursor } = this.#board;
    const symbol = KEYS[event.key] ?? event.key.toUpperCase();
    if (event.key === "Escape") this.#select(null);
    else if (this.#board.steer(event)) this.#on.select();
    else if (symbol === ASK || (BRUSHES.includes(symbol) && !cursor)) this.#choose(symbol);
    else if (BRUSHES.includes(symbol)) this.#dab(cursor, symbol);
    else if (!cursor || event.target !== this.#board.grid) return false;
    else if (event.key !== " " && event.key !== "Enter") return false;
    else if (this.#brush !== ASK) this.#dab(cursor, this.#brush);
    return true;
  }

  #addBrush(symbol, face, label) {
    const made = button(face, () => this.#choose(symbol));
    Object.assign(made, { className: "brush", ariaLabel: label, title: label });
    this.#buttons.set(symbol, made);
    byId("brushes").append(made);
  }

  #choose(brush) {
    this.#brush = brush;
    for (const [symbol, each] of this.#buttons) press(each, symbol === brush);
    this.#board.grid.classList.toggle("painting", brush !== ASK);
  }

  #select(cell) {
    this.#board.select(cell);
    this.#on.select();
  }

  /** Painting a cell with what it already holds clears it. */
  #paintFor([row, col], symbol) {
    return this.#history.current.lines[row][col] === symbol ? "." : symbol;
  }

  #dab(cell, symbol) {
    this.#history.push(painted(this.#history.current, cell, this.#paintFor(cell, symbol)));
    this.#on.edit();
    this.#on.rest();
  }

  #begin(event) {
    const cell = this.#board.cellAt(event);
    if (!cell || !event.isPrimary) return;
    if (event.button !== 0 || this.#brush === ASK) return this.#select(cell);
    this.#board.grid.setPointerCapture(event.pointerId);
    const symbol = this.#paintFor(cell, this.#brush);
    // On a zoomed board a finger may be about to pan, so it paints only when it lifts.
    const tapOnly = this.#board.zoomed && event.pointerType === "touch";
    this.#stroke = { symbol, last: cell, before: this.#history.current, tapOnly };
    this.#drag(event);
  }

  #drag(event) {
    const cell =
      this.#stroke && !this.#stroke.tapOnly && event.isPrimary && this.#board.cellAt(event);
    if (cell) this.#paintTo(cell);
  }

  #paintTo(cell) {
    const { symbol, last, before } = this.#stroke;
    const history = this.#history;
    const unpainted = between(last, cell).filter(
      ([row, col]) => history.current.lines[row][col] !== symbol,
    );
    this.#stroke.last = cell;
    this.#board.select(cell);
    if (!unpainted.length) return;
    const next = unpainted.reduce(
      (position, each) => painted(position, each, symbol),
      history.current,
    );
    if (history.current === before) history.push(next);
    else history.current = next;
    this.#on.edit();
  }

  #end(lifted) {
    if (!this.#stroke) return;
    if (lifted && this.#stroke.tapOnly) this.#paintTo(this.#stroke.last);
    this.#stroke = null;
    this.#on.rest();
  }
}

/** The cells on a straight line, ends included: a quick drag skips some. */
function between([row, col], [toRow, toCol]) {
  const steps = Math.max(Math.abs(toRow - row), Math.abs(toCol - col), 1);
  const along = (from, to, step) => Math.round(from + ((to - from) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => [
    along(row, toRow, step),
    along(col, toCol, step),
  ]);
}
