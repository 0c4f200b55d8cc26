// Turns pointers and keys into edits of a position.

import { LONG_PRESS_MS, onGestures } from "../board/gestures.js";
import { byId, press } from "../dom.js";
import { isAmong, painted, sameCell, symbolAt } from "../position.js";
import { swatch, swatches, symbolsFor } from "./swatches.js";

const ASK = "?";
const KEYS = { f: "F", Delete: ".", Backspace: "." };

export class Painter {
  #board;
  #history;
  #on;
  #brush;
  #buttons = new Map([
    [ASK, swatch("Why?", "Why? Select a cell to explain it", () => this.#choose(ASK))],
    ...swatches("Paint", (symbol) => this.#choose(symbol), symbolsFor({ shape: "triangle" })),
  ]);
  #symbols = [];
  #stroke = null;

  /** Calls `on.edit()` at each change, `on.rest()` when a stroke ends, and `on.select()`. */
  constructor(board, history, on) {
    this.#board = board;
    this.#history = history;
    this.#on = on;
    byId("brushes").prepend(...this.#buttons.values());
    onGestures(board, (cell, event) =>
      event.button !== 0 || this.#brush === ASK ? this.#asking(cell) : this.#painting(cell, event),
    );
  }

  /** Take up a brush for an empty board; put it down for a full one, so that a click explains. */
  reset(isBlank) {
    if (!isBlank) this.#choose(ASK);
    else if ((this.#brush ?? ASK) === ASK) this.#choose("1", false);
  }

  /** Offer only the brushes that suit `position`. */
  suit(position) {
    this.#symbols = symbolsFor(position);
    for (const [symbol, each] of this.#buttons) {
      each.hidden = symbol !== ASK && !this.#symbols.includes(symbol);
    }
    if (this.#buttons.get(this.#brush).hidden) this.#choose(ASK);
  }

  /** End the stroke, keeping what it painted. Call this before the position is replaced. */
  lift() {
    if (this.#stroke) this.#history.push(this.#history.current, this.#stroke.before);
    this.#stroke = null;
  }

  /** Act on a key, and say whether it was one of ours. It paints only where keys have led. */
  key(event) {
    const { cursor, grid, isSteered } = this.#board;
    const symbol = KEYS[event.key] ?? event.key.toUpperCase();
    if (event.key === "Escape") this.#select(null);
    else if (this.#board.steer(event)) this.#on.select();
    else if (this.#symbols.includes(symbol) && isSteered) this.#dab(cursor, symbol);
    else if (this.#buttons.get(symbol)?.hidden === false) this.#choose(symbol);
    else if (!cursor || event.target !== grid) return false;
    else if (event.key !== " " && event.key !== "Enter") return false;
    else if (this.#brush !== ASK) this.#dab(cursor, this.#brush);
    return true;
  }

  /** A swipe paints only with a brush that the user `picked`, on a board that does not scroll. */
  #choose(brush, picked = true) {
    this.#brush = brush;
    for (const [symbol, each] of this.#buttons) press(each, symbol === brush);
    this.#board.grid.classList.toggle("painting", picked && brush !== ASK);
  }

  #select(cell) {
    this.#board.select(cell);
    this.#on.select();
  }

  /** Painting one cell with what it already holds clears it, or confirms it if it was unsure. */
  #dab(cell, symbol) {
    const position = this.#history.current;
    const clears = symbolAt(position, cell) === symbol && !isAmong(position.unsure, cell);
    this.#history.push(painted(position, cell, clears ? "." : symbol));
    this.#on.edit();
    this.#on.rest();
  }

  #asking(cell) {
    const end = (event) => {
      // A finger has no Escape key.
      const isAgain = event.pointerType !== "mouse" && sameCell(this.#board.cursor, cell);
      if (sameCell(this.#board.cellAt(event), cell)) this.#select(isAgain ? null : cell);
    };
    return { move: () => {}, end, cancel: () => {} };
  }

  /** A finger may be about to pan or pinch, so it paints nothing until it moves, rests or lifts. */
  #painting(start, { pointerType }) {
    const stroke = { symbol: this.#brush, before: this.#history.current, last: start };
    const whileLive = (act) => (event) => this.#stroke === stroke && act(event);
    this.#stroke = stroke;
    this.#select(null);
    const isMouse = pointerType === "mouse";
    const maySwipe = isMouse || this.#board.grid.matches(".painting:not(.zoomed *)");
    if (isMouse) this.#paintTo(start);
    const hold = () => {
      gesture.isHeld = true;
      this.#paintTo(start);
    };
    if (!maySwipe) setTimeout(whileLive(hold), LONG_PRESS_MS);
    const gesture = {
      move: whileLive((event) => {
        if (!maySwipe && !gesture.isHeld) return gesture.cancel();
        const cell = this.#board.cellAt(event);
        if (!cell || sameCell(cell, stroke.last)) return;
        stroke.isDrag = true;
        this.#paintTo(cell);
      }),
      end: whileLive(() => {
        const isTap = !stroke.isDrag && this.#history.current === stroke.before;
        this.lift();
        if (isTap) this.#dab(start, stroke.symbol);
        else this.#on.rest();
      }),
      cancel: whileLive(() => {
        this.#stroke = null;
        if (this.#history.current !== stroke.before) this.#draft(stroke.before);
      }),
    };
    return gesture;
  }

  #paintTo(cell) {
    const { symbol, last } = this.#stroke;
    const position = this.#history.current;
    const unpainted = between(last, cell).filter((each) => symbolAt(position, each) !== symbol);
    const paint = (draft, each) => painted(draft, each, symbol);
    this.#stroke.last = cell;
    if (unpainted.length) this.#draft(unpainted.reduce(paint, position));
  }

  #draft(position) {
    this.#history.current = position;
    this.#on.edit();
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
