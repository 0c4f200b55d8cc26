// The grid on screen: square tiles that fit the space, a cursor, and redrawing what changed.

import { element, isPressed, onToggle } from "./dom.js";

const LARGEST_TILE = 76;
const ZOOMED_TILE = 36;
const ROOMY_TILE = 28; // from this up, a per cent sign fits and there is no call to zoom
const SMALL_TILE = 20; // below this, only every fifth row and column is numbered
const TINY_TILE = 10; // below this, percentages are left out
const AXIS = 18; // room for the row and column numbers
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  rows = 0;
  cols = 0;
  cursor = null;
  #tiles = [];
  #drawn = [];
  #frame;
  #zoom;
  #sheet = element("div", "sheet");

  constructor(screen, label) {
    this.grid = element("div", "grid");
    Object.assign(this.grid, {
      id: `${screen.id}-grid`,
      role: "grid",
      ariaLabel: label,
      tabIndex: 0,
    });
    this.#frame = screen.querySelector(".frame");
    this.#frame.append(this.#sheet);
    this.#zoom = screen.querySelector(".zoom");
    onToggle(this.#zoom, () => {
      this.#fit();
      this.#centreOnCursor();
    });
    new ResizeObserver(() => this.#fit()).observe(this.#frame, { box: "border-box" });
  }

  get zoomed() {
    return this.#frame.classList.contains("zoomed");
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

  /** The cell under a pointer, or null. */
  cellAt({ clientX, clientY }) {
    const box = this.grid.getBoundingClientRect();
    const row = Math.floor(((clientY - box.top) / box.height) * this.rows);
    const col = Math.floor(((clientX - box.left) / box.width) * this.cols);
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols ? [row, col] : null;
  }

  /** Put the cursor on `cell`; null takes it away. */
  select(cell) {
    this.#tileAt(this.cursor)?.removeAttribute("aria-selected");
    this.cursor = cell;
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
    this.grid.focus({ preventScroll: true });
    this.#tileAt(this.cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  #centreOnCursor() {
    const tile = this.#tileAt(this.cursor)?.getBoundingClientRect();
    if (!tile) return;
    const { x, y, width, height } = this.#frame.getBoundingClientRect();
    this.#frame.scrollBy(tile.x - x - width / 2, tile.y - y - height / 2);
  }

  #cellOf(index) {
    return [Math.floor(index / this.cols), index % this.cols];
  }

  #tileAt(cell) {
    return cell && this.#tiles[cell[0] * this.cols + cell[1]];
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
    this.#sheet.replaceChildren(axis("across", cols), axis("down", rows), this.grid);
    this.#frame.style.setProperty("--shape", `${cols + 0.5} / ${rows + 0.5}`);
    this.#fit();
  }

  #fit() {
    const { width, height } = this.#frame.getBoundingClientRect();
    if (!width || !this.rows) return;
    const room = Math.min((width - AXIS) / this.cols, (height - AXIS) / this.rows, LARGEST_TILE);
    // Whole device pixels keep every tile the same size.
    const fitted = Math.max(1, Math.floor(room * devicePixelRatio)) / devicePixelRatio;
    this.#zoom.disabled = fitted >= ROOMY_TILE;
    const zoomed = isPressed(this.#zoom) && !this.#zoom.disabled;
    const tile = zoomed ? ZOOMED_TILE : fitted;
    this.#frame.classList.toggle("zoomed", zoomed);
    this.#sheet.classList.toggle("roomy", tile >= ROOMY_TILE);
    this.#sheet.classList.toggle("small", tile < SMALL_TILE);
    this.#sheet.classList.toggle("tiny", tile < TINY_TILE);
    this.#sheet.style.setProperty("--tile", `${tile}px`);
    this.#sheet.style.setProperty("--axis", `${AXIS}px`);
  }
}

function axis(direction, count) {
  const numbers = Array.from({ length: count }, (_, index) => element("span", "", String(index)));
  return Object.assign(element("div", `axis ${direction}`, ...numbers), { ariaHidden: "true" });
}
