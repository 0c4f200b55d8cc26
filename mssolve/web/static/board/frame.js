// The window onto a grid: square tiles that fit it, or larger ones that scroll in it.

import { element, isPressed, isTouch, press } from "../dom.js";
import { keep, recall } from "../store.js";
import { onPinch } from "./pinch.js";
import { numbersAt } from "./polygons.js";

const LARGEST_TILE = 76;
const FINGER_TILE = 34;
const ROOMY_TILE = 28; // from this up, a per cent sign fits and there is no call to zoom
const FIDDLY_TILE = 24; // below this, a finger misses
const SMALL_TILE = 20; // below this, percentages are hard to read
const TINY_TILE = 10; // below this, they are left out
const AXIS = 18; // room for the row and column numbers

export class Frame {
  #element;
  #grid;
  #zoom;
  #wantsZoom; // until the user says, it depends on the size of the tiles
  #view; // of a board of one `size`: the `tile` that a pinch chose, and the spot in the `middle`
  #sheet = element("div", "sheet");
  #rows = 0;
  #cols = 0;
  #tile = 0;
  #fitted = 0;

  /** Calls `on.zoom()` after a press of Zoom, and `on.touch()` at any input on the board. */
  constructor(screen, grid, on) {
    this.#element = screen.querySelector(".frame");
    this.#grid = grid;
    this.#sheet.append(grid);
    this.#element.append(this.#sheet);
    this.#zoom = screen.querySelector(".zoom");
    this.#wantsZoom = recall(`${screen.id}-zoom`);
    this.#view = recall(`${screen.id}-view`) ?? {};
    this.#zoom.onclick = () => {
      this.#wantsZoom = !isPressed(this.#zoom);
      this.#view.tile = null;
      keep(`${screen.id}-zoom`, this.#wantsZoom);
      this.#fit();
      on.zoom();
    };
    for (const name of ["pointerdown", "wheel", "keydown"]) {
      this.#element.addEventListener(name, on.touch, { passive: true });
    }
    onPinch(this.#element, (from) => this.#pinch(from));
    this.#element.onscroll = () => this.#noteMiddle();
    // A phone may discard a page that is out of sight, with no further event.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.#rows) keep(`${screen.id}-view`, this.#view);
    });
    new ResizeObserver(() => this.#fit()).observe(this.#element, { box: "border-box" });
  }

  hold(rows, cols, plan) {
    const { height = rows, width = cols } = plan ?? {};
    [this.#rows, this.#cols] = [height, width];
    const size = `${height}x${width}`;
    if (rows && size !== this.#view.size) this.#view = { size };
    const [across, down] = plan ? [plan.across, plan.down].map(numbersAt) : [cols, rows].map(upTo);
    const axes = [axis("across", across), axis("down", down)];
    this.#sheet.classList.toggle("planned", Boolean(plan));
    // Taking the grid out would lose the focus.
    for (const old of this.#sheet.querySelectorAll(".axis")) old.remove();
    this.#sheet.prepend(...axes);
    this.#sheet.style.setProperty("--width", width);
    this.#sheet.style.setProperty("--height", height);
    this.#fit();
  }

  /** Centre on `tile`, unless it is in view with its neighbours. */
  reveal(tile) {
    const { left, top, right, bottom } = this.#element.getBoundingClientRect();
    const { x, y, width } = tile.getBoundingClientRect();
    const isWithin = (at, from, to) => at >= from + AXIS + width && at <= to - 2 * width;
    if (isWithin(x, left, right) && isWithin(y, top, bottom)) return;
    this.#bring(this.#spotAt([x + width / 2, y + width / 2]), this.#middle);
    this.#noteMiddle();
  }

  get #middle() {
    const { x, y, width, height } = this.#element.getBoundingClientRect();
    return [x + (width + AXIS) / 2, y + (height + AXIS) / 2];
  }

  /** A spot is a place on the grid, in shares of its width and height. */
  #spotAt([x, y]) {
    const box = this.#grid.getBoundingClientRect();
    return [(x - box.x) / box.width, (y - box.y) / box.height];
  }

  #bring([across, down], [x, y]) {
    const box = this.#grid.getBoundingClientRect();
    const by = [box.x + across * box.width - x, box.y + down * box.height - y];
    this.#element.scrollBy(...by.map(Math.round));
  }

  #noteMiddle() {
    if (isPressed(this.#zoom) && this.#grid.offsetWidth) {
      this.#view.middle = this.#spotAt(this.#middle);
    }
  }

  /** The spot between the fingers stays there. Laying out is slow, so until they lift it stretches. */
  #pinch(from) {
    const spot = this.#spotAt(from);
    const { style } = this.#grid;
    let [at, tile] = [from, this.#tile];
    style.transformOrigin = spot.map((share) => `${100 * share}%`).join(" ");
    this.#element.classList.add("pinched");
    const move = (to, scale) => {
      [at, tile] = [to, Math.max(this.#fitted, Math.min(this.#tile * scale, LARGEST_TILE))];
      style.translate = `${to[0] - from[0]}px ${to[1] - from[1]}px`;
      style.scale = tile / this.#tile;
    };
    const end = () => {
      style.translate = style.scale = "";
      this.#element.classList.remove("pinched");
      this.#view.tile = tile > this.#fitted ? tile : 1; // the least fits any window
      this.#fit();
      this.#bring(spot, at);
      this.#noteMiddle();
    };
    return { move, end };
  }

  /** The size of a tile, if it is not to be the `fitted` one. With `filled`, one way scrolls. */
  #wanted(fitted, filled) {
    if (this.#view.tile) return this.#view.tile;
    const isRisky = isTouch() && this.#element.matches(".live"); // where a miss loses the game
    const isTooSmall = fitted < (isRisky ? FIDDLY_TILE : SMALL_TILE);
    if (fitted >= ROOMY_TILE || !(this.#wantsZoom ?? isTooSmall)) return fitted;
    if (!isTouch()) return ROOMY_TILE;
    return filled >= ROOMY_TILE ? Math.min(filled, FINGER_TILE) : FINGER_TILE;
  }

  #fit() {
    const { width, height } = this.#element.getBoundingClientRect();
    if (!width || !this.#rows) return;
    const rooms = [(width - AXIS) / this.#cols, (height - AXIS) / this.#rows];
    // Whole device pixels keep every tile the same size.
    const whole = (size) => Math.max(1, Math.floor(size * devicePixelRatio)) / devicePixelRatio;
    const fitted = whole(Math.min(...rooms, LARGEST_TILE));
    const tile = Math.max(fitted, whole(this.#wanted(fitted, Math.max(...rooms))));
    const zoomed = tile > fitted;
    [this.#tile, this.#fitted] = [tile, fitted];
    this.#zoom.disabled = !zoomed && fitted >= ROOMY_TILE;
    press(this.#zoom, zoomed);
    this.#element.classList.toggle("zoomed", zoomed);
    this.#sheet.classList.toggle("roomy", tile >= ROOMY_TILE);
    this.#sheet.classList.toggle("small", tile < SMALL_TILE);
    this.#sheet.classList.toggle("tiny", tile < TINY_TILE);
    this.#sheet.style.setProperty("--tile", `${tile}px`);
    this.#sheet.style.setProperty("--unit", `${tile}px`);
    this.#sheet.style.setProperty("--axis", `${AXIS}px`);
    this.#bring(this.#view.middle ?? [0, 0], this.#middle);
  }
}

const upTo = (count) => Array.from({ length: count }, (_, at) => element("span", "", String(at)));

function axis(direction, numbers) {
  return Object.assign(element("div", `axis ${direction}`, ...numbers), { ariaHidden: "true" });
}
