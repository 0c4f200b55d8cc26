// The grid on screen: its tiles, a cursor, and redrawing what changed.

import { Latest } from "../api.js";
import { element } from "../dom.js";
import { isPlain } from "../position.js";
import { Frame } from "./frame.js";
import { neighbour, shape, sign } from "./polygons.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const PULSE = [
  { scale: [1, 1.6, 1], zIndex: [2, 2] },
  { duration: 350, iterations: 2 },
];
const OF_POLYGONS = ["hex", "triangle"];

export class Board {
  rows = 0;
  cols = 0;
  cursor = null;
  isSteered = false; // whether it was the keyboard that placed the cursor
  #tiles = [];
  #drawn = [];
  #frame;
  #pressed = [];
  #interest = null; // the cell that was last selected or pointed at
  #isLed = false;
  #plans = new Latest();
  #plan = null; // of a board that is no grid of squares
  #spots = []; // the plan's cells, by index
  #signs = [];
  #kind = {};
  #laid = null;
  #lookAt;

  constructor(screen, label) {
    this.grid = element("div", "grid");
    Object.assign(this.grid, {
      id: `${screen.id}-grid`,
      role: "grid",
      ariaLabel: label,
      tabIndex: 0,
    });
    this.grid.oncontextmenu = (event) => event.preventDefault();
    this.#frame = new Frame(screen, this.grid, {
      zoom: () => this.reveal(this.#interest),
      touch: () => this.lead(false),
    });
    screen.querySelector("aside").addEventListener("click", ({ target }) => {
      if (!target.matches(".place:not(button *)")) return;
      this.reveal(target.textContent.match(/\d+/g).map(Number))?.animate(...PULSE);
    });
  }

  /** Show `lookAt(row, col, id)` in every cell. `kind` has any `shape`, `wrap` or `level`. */
  draw(lines, lookAt, kind = {}) {
    const tiling = OF_POLYGONS.includes(kind.shape) ? kind.shape : null;
    const wanted = { rows: lines.length, cols: lines[0].length, shape: tiling, level: kind.level };
    [this.#kind, this.#lookAt] = [kind, lookAt];
    this.grid.classList.toggle("wrapping", Boolean(kind.wrap));
    if (JSON.stringify(wanted) !== this.#laid) this.#lay(wanted);
    this.#paint();
  }

  /** The cell under a pointer, on the grid or on a `likeness` of it; or null. */
  cellAt({ clientX, clientY }, likeness = this.grid) {
    if (this.#plan) {
      const tile = document.elementFromPoint(clientX, clientY)?.closest("[role=gridcell]");
      return this.#tiles.includes(tile) ? this.#cellOf(this.#tiles.indexOf(tile)) : null;
    }
    const box = likeness.getBoundingClientRect();
    const row = Math.floor(((clientY - box.top) / box.height) * this.rows);
    const col = Math.floor(((clientX - box.left) / box.width) * this.cols);
    return this.#has([row, col]) ? [row, col] : null;
  }

  /** Put the cursor on `cell`; null takes it away. */
  select(cell) {
    this.#tileAt(this.cursor)?.removeAttribute("aria-selected");
    this.cursor = cell;
    this.#interest = cell ?? this.#interest;
    this.isSteered = false;
    const tile = this.#tileAt(cell);
    tile?.setAttribute("aria-selected", "true");
    this.grid.setAttribute("aria-activedescendant", tile?.id ?? "");
  }

  /** Move the cursor if `event` is an arrow key, and say whether it was. */
  steer(event) {
    if (!(event.key in ARROWS)) return false;
    if (!this.#tiles.length) return true;
    const [down, right] = this.cursor ? ARROWS[event.key] : [0, 0];
    const [row, col] = this.cursor ?? [0, 0];
    const within = (value, count) => Math.max(0, Math.min(count - 1, value));
    const from = this.cursor && this.#spots[row * this.cols + col];
    const next = this.#kind.level && neighbour(this.#plan.cells, from, event.key).place;
    this.select(next || [within(row + down, this.rows), within(col + right, this.cols)]);
    this.isSteered = true;
    this.lead(false);
    this.grid.focus({ preventScroll: true });
    this.#tileAt(this.cursor).scrollIntoView({ block: "nearest", inline: "nearest" });
    return true;
  }

  /** The user has asked to be shown a cell. That lapses as soon as they touch the board. */
  lead(isLed = true) {
    this.#isLed = isLed;
  }

  /** An answer is about `cell`. The board scrolls to it only if it is being led. */
  point(cell) {
    this.#interest = cell ?? this.#interest;
    if (this.#isLed) this.reveal(cell);
  }

  /** Show `cells` as held down, and no others. */
  depress(cells) {
    for (const tile of this.#pressed) tile.removeAttribute("data-held");
    this.#pressed = cells.map((cell) => this.#tileAt(cell)).filter(Boolean);
    for (const tile of this.#pressed) tile.setAttribute("data-held", "");
  }

  /** The cells that a chord holds down. Only the solver knows the neighbours on other boards. */
  around([row, col]) {
    if (!isPlain(this.#kind)) return [[row, col]];
    const steps = [-1, 0, 1];
    const cells = steps.flatMap((down) => steps.map((right) => [row + down, col + right]));
    return cells.filter((cell) => this.#has(cell));
  }

  /** Scroll to `cell` now, and give its tile. */
  reveal(cell) {
    const tile = this.#tileAt(cell);
    if (tile) this.#frame.reveal(tile);
    return tile;
  }

  #has([row, col]) {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols;
  }

  #cellOf(index) {
    return [Math.floor(index / this.cols), index % this.cols];
  }

  /** `cell` may be an `id`. */
  #tileAt(cell) {
    if (typeof cell === "string") return this.#tiles[this.#spots.findIndex((s) => s?.id === cell)];
    return cell && this.#has(cell) ? this.#tiles[cell[0] * this.cols + cell[1]] : null;
  }

  /** Touches only the tiles whose look changed. */
  #paint() {
    this.#tiles.forEach((tile, index) => {
      const [row, col] = this.#cellOf(index);
      const { id, colour } = this.#spots[index] ?? {};
      const { className, text, label, heat } = this.#lookAt(row, col, id);
      const key = className + text + label;
      if (key === this.#drawn[index]) return;
      this.#drawn[index] = key;
      tile.className = className;
      tile.firstChild.data = text;
      const place = id === undefined ? `row ${row}, column ${col}` : `cell ${id}`;
      tile.ariaLabel = `${place}${colour ? `, ${colour[1]}` : ""}: ${label}`;
      tile.style.setProperty("--chance", heat);
    });
    for (const [id, each] of this.#signs)
      each.className = `sign ${this.#lookAt.marksOn(id).join(" ")}`;
  }

  async #lay(wanted) {
    this.#laid = JSON.stringify(wanted);
    this.#plans.cancel();
    if (!wanted.shape && !wanted.level) return this.#build(wanted);
    this.#build({ rows: 0, cols: 0 });
    const plan = await this.#plans.ask("plan", wanted);
    if (plan?.error) this.#laid = null; // the next drawing asks again
    if (!plan?.cells) return;
    this.#build(wanted, plan);
    this.#paint();
  }

  #build({ rows, cols }, plan = null) {
    this.select(null);
    Object.assign(this, { rows, cols });
    [this.#plan, this.#drawn, this.#tiles, this.#spots] = [plan, [], [], []];
    for (const spot of plan?.cells ?? []) this.#spots[spot.place[0] * cols + spot.place[1]] = spot;
    const lines = Array.from({ length: rows }, () => element("div", "row"));
    for (let index = 0; index < rows * cols; index++) {
      if (plan && !this.#spots[index]) continue;
      const id = `${this.grid.id}-${this.#cellOf(index).join("-")}`;
      this.#tiles[index] = Object.assign(element("div", "", new Text()), { id, role: "gridcell" });
      if (plan) shape(this.#tiles[index], this.#spots[index]);
      lines[Math.floor(index / cols)].append(this.#tiles[index]);
    }
    for (const line of lines) line.role = "row";
    this.#signs = plan?.signs.map((each) => [each.id, sign(each)]) ?? [];
    const signs = this.#signs.map(([, each]) => each);
    this.grid.replaceChildren(...lines.filter((line) => line.firstChild), ...signs);
    this.#frame.hold(rows, cols, plan);
  }
}
