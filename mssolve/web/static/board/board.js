// The grid on screen: its tiles, a cursor, and redrawing what changed.

import { element } from "../dom.js";
import { Frame } from "./frame.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  rows = 0;
  cols = 0;
  cursor = null;
  isSteered = false; // whether it was the keyboard that placed the cursor
  #tiles = [];
  #drawn = [];
  #frame;
  #pressed = [];
  #interest = null;

  constructor(screen, label) {
    this.grid = element("div", "grid");
    Object.assign(this.grid, {
      id: `${screen.id}-grid`,
      role: "grid",
      ariaLabel: label,
      tabIndex: 0,
    });
    this.grid.oncontextmenu = (event) => event.preventDefault();
    this.#frame = new Frame(screen, this.grid, () => this.reveal(this.cursor ?? this.#interest));
  }

  /** Show `lookAt(row, col)` in every cell, touching only those whose look changed. */
  draw(lines, lookAt) {
    if (lines.length !== this.rows || lines[0].length !== this.cols) {
      this.#build(lines.length, lines[0].length);
    }
    this.#tiles.forEach((tile, index) => {
      const [row, col] = this.#cellOf(index);
      const { className, text, label, heat } = lookAt(row, col);
      const key = className + text + label;
      if (key === this.#drawn[index]) return;
      this.#drawn[index] = key;
      tile.className = className;
      tile.textContent = text;
      tile.ariaLabel = `row ${row}, column ${col}: ${label}`;
      tile.style.setProperty("--chance", heat);
    });
  }

  /** The cell under a pointer, on the grid or on a `likeness` of it; or null. */
  cellAt({ clientX, clientY }, likeness = this.grid) {
    const box = likeness.getBoundingClientRect();
    const row = Math.floor(((clientY - box.top) / box.height) * this.rows);
    const col = Math.floor(((clientX - box.left) / box.width) * this.cols);
    return this.#has([row, col]) ? [row, col] : null;
  }

  /** Put the cursor on `cell`; null takes it away. */
  select(cell) {
    this.#tileAt(this.cursor)?.removeAttribute("aria-selected");
    this.cursor = cell;
    this.isSteered = false;
    const tile = this.#tileAt(cell);
    tile?.setAttribute("aria-selected", "true");
    this.grid.setAttribute("aria-activedescendant", tile?.id ?? "");
  }

  /** Move the cursor if `event` is an arrow key, and say whether it was. */
  steer(event) {
    if (!(event.key in ARROWS)) return false;
    const [down, right] = this.cursor ? ARROWS[event.key] : [0, 0];
    const [row, col] = this.cursor ?? [0, 0];
    const within = (value, count) => Math.max(0, Math.min(count - 1, value));
    this.select([within(row + down, this.rows), within(col + right, this.cols)]);
    this.isSteered = true;
    this.grid.focus({ preventScroll: true });
    this.#tileAt(this.cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  /** If the board scrolls, bring `cell` into view. */
  reveal(cell) {
    this.#interest = cell;
    if (this.#tileAt(cell)) this.#frame.reveal(this.#tileAt(cell));
  }

  /** Show `cells` as held down, and no others. */
  depress(cells) {
    for (const tile of this.#pressed) tile.removeAttribute("data-held");
    this.#pressed = cells.map((cell) => this.#tileAt(cell));
    for (const tile of this.#pressed) tile.setAttribute("data-held", "");
  }

  around([row, col]) {
    const steps = [-1, 0, 1];
    const cells = steps.flatMap((down) => steps.map((right) => [row + down, col + right]));
    return cells.filter((cell) => this.#has(cell));
  }

  #has([row, col]) {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols;
  }

  #cellOf(index) {
    return [Math.floor(index / this.cols), index % this.cols];
  }

  #tileAt(cell) {
    return cell && this.#has(cell) ? this.#tiles[cell[0] * this.cols + cell[1]] : null;
  }

  #build(rows, cols) {
    this.select(null);
    Object.assign(this, { rows, cols });
    this.#drawn = [];
    this.#tiles = Array.from({ length: rows * cols }, (_, index) =>
      Object.assign(element("div"), {
        id: `${this.grid.id}-${this.#cellOf(index).join("-")}`,
        role: "gridcell",
      }),
    );
    const rowOf = (_, row) =>
      Object.assign(element("div", "row", ...this.#tiles.slice(row * cols, (row + 1) * cols)), {
        role: "row",
      });
    this.grid.replaceChildren(...Array.from({ length: rows }, rowOf));
    this.#frame.hold(rows, cols);
  }
}
