// The screenshot beside its reading: a close-up of one cell, and a button for each way to mend it.

import { byId, element, isPressed, press, rewind, setProperties } from "../dom.js";
import { isAmong, sameCell, sizeOf, symbolAt } from "../position.js";
import { onToggle } from "../settings.js";
import { swatches } from "./swatches.js";

export class Picture {
  #card = byId("picture");
  #thumbnail = byId("thumbnail");
  #image = this.#thumbnail.querySelector("img");
  #mends;
  #grid;
  #position;
  #cell = null;

  /** Calls `on.select(cell)` for a click on the picture, `on.mend(cell, symbol)` and `on.accept()`. */
  constructor(board, on) {
    this.#grid = board.grid;
    this.#mends = swatches("It is", (symbol) => on.mend(this.#cell, symbol));
    byId("mends").append(...this.#mends.values());
    this.#image.onclick = (event) => on.select(board.cellAt(event, this.#image));
    byId("accept").onclick = on.accept;
    for (const card of [this.#card, byId("count")]) takeSingly(card);
    onToggle(byId("underlay"), () => this.#lay());
  }

  /** The close-up is of the `selected` cell, or else of the first that is unsure. */
  show(position, selected) {
    const { picture, unsure = [] } = position;
    if (picture !== this.#position?.picture && picture) {
      this.#image.src = picture;
      byId("close-up").style.backgroundImage = `url("${picture}")`;
    }
    this.#position = position;
    this.#card.hidden = !picture;
    this.#lay();
    const cell = picture ? (selected ?? unsure[0] ?? null) : null;
    if (!sameCell(cell, this.#cell) && selected) rewind(this.#card);
    this.#cell = cell;
    this.#card.classList.toggle("asking", Boolean(cell));
    if (!picture) return;
    const { rows, cols } = sizeOf(position);
    setProperties(this.#card, { rows, cols, row: this.#cell?.[0], col: this.#cell?.[1] });
    const others = unsure.filter((cell) => !sameCell(cell, this.#cell));
    const outlines = others.map((cell) => outline(cell, "doubted"));
    if (this.#cell) outlines.push(outline(this.#cell, "chosen"));
    this.#thumbnail.replaceChildren(this.#image, ...outlines);
    byId("mend-prompt").replaceChildren(element("span", "", this.#prompt(unsure)));
    byId("accept").textContent = `Accept all ${unsure.length} as the board shows them`;
    byId("accept").parentNode.hidden = unsure.length < 2;
    byId("mends").disabled = !this.#cell;
    const symbol = this.#cell && symbolAt(position, this.#cell);
    for (const [each, mend] of this.#mends) press(mend, each === symbol);
  }

  #prompt(unsure) {
    const cell = this.#cell;
    if (!cell) return "If a cell was misread, select it to mend it.";
    const lead = isAmong(unsure, cell)
      ? `${unsure.length} in doubt, taken as covered until you say.`
      : "Compare the board with your picture.";
    return `${lead} What does (${cell.join(", ")}) show?`;
  }

  #lay() {
    const picture = isPressed(byId("underlay")) && this.#position.picture;
    this.#grid.classList.toggle("pictured", Boolean(picture));
    this.#grid.style.backgroundImage = picture ? `url("${picture}")` : "";
  }
}

/** Each answer brings the next question, which a double click or a held key would answer unseen. */
function takeSingly(card) {
  card.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  card.onkeydown = ({ repeat, key }) => !(repeat && key === "Enter");
}

const outline = ([row, col], kind) => setProperties(element("span", kind), { row, col });
