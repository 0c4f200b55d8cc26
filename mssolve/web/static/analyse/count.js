// The size and the number of mines: their fields, the status line, and the card on any doubt.

import { showCard } from "../answers/cards.js";
import { Latest } from "../api.js";
import { button, byId, element } from "../dom.js";
import { reach } from "../popovers.js";
import { asRequest, blank, counting, resized, sizeOf } from "../position.js";
import { SizeForm } from "../size.js";

export class Count {
  #line = new Latest();
  #fields = byId("analyse-size").elements;
  #size;
  #position;
  #change;

  /** Calls `change(position)`. */
  constructor(options, change) {
    this.#change = change;
    this.#size = new SizeForm(byId("analyse-size"), options, (size, name) =>
      change(this.#edited(size, name)),
    );
  }

  /** The field that is in force. */
  get total() {
    return this.#fields.left.value ? this.#fields.left : this.#fields.mines;
  }

  blame(isAtFault) {
    for (const field of this.#fields) field.ariaInvalid = String(isAtFault && field === this.total);
  }

  fill(position) {
    const { level, mines } = position;
    this.#size.show({ ...(level ? {} : sizeOf(position)), mines });
    for (const field of this.#fields) field.disabled = Boolean(level) && field.name !== "mines";
    this.#fields.left.value = position.left ?? "";
  }

  /** The field that is not in force shows what follows, as its placeholder. Gives the answer. */
  async describe(position) {
    this.#position = position;
    byId("count").inert = true;
    const answer = await this.#line.ask("describe", asRequest(position));
    if (!answer) return;
    const { status = "", card, mines, left } = answer;
    if (byId("status").textContent !== status) byId("status").textContent = status;
    this.#fields.mines.placeholder = mines ?? "?";
    this.#fields.left.placeholder = left ?? "?";
    Object.assign(byId("count"), { hidden: true, inert: false });
    if (card) this.#ask(card, position);
    return answer;
  }

  #ask(card, position) {
    showCard(byId("count"), card, (keys) => this.#change({ ...position, ...keys }));
    if (card.tone !== "plain") return;
    const enter = button("Enter the number", () => reach(this.total));
    byId("count").append(element("div", "buttons for-phones", enter));
  }

  #edited({ mines, ...size }, name) {
    const position = this.#position;
    const { value } = this.#fields.left;
    if (name === "left") return counting(position, { left: value === "" ? null : Number(value) });
    if (name === "mines") return counting(position, { mines });
    if (name === "shape" || name === "wrap") return { ...asRequest(position), [name]: size[name] };
    if (name !== "preset") return resized(position, size);
    const fits = JSON.stringify(size) === JSON.stringify(sizeOf(position));
    return counting(fits ? position : blank(size), { mines });
  }
}
