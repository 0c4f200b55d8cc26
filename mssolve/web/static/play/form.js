// The settings of a game. They describe the one on show, or else say that they are for the next.

import { byId } from "../dom.js";
import { SizeForm } from "../size.js";

export class GameForm {
  #size;
  #shown = null;

  /** Calls `changed()` when a setting is changed. */
  constructor(options, changed) {
    const change = () => {
      this.#tell();
      changed();
    };
    this.#size = new SizeForm(byId("play-size"), options, change);
    Object.assign(this.#size.total, { required: true, placeholder: "" });
    byId("modern").onchange = change;
    byId("no-guess").onchange = change;
    this.show({ ...options.presets.beginner, rule: "modern", no_guess: false });
  }

  /** A game that is yet to be dealt, or null if the form has had to complain. */
  get game() {
    return byId("play-size").reportValidity() ? { ...this.#settings, moves: [] } : null;
  }

  show(game) {
    this.#size.show(game);
    byId("modern").checked = game.rule === "modern";
    byId("no-guess").checked = game.no_guess;
    this.#shown = JSON.stringify(this.#settings);
    this.#tell();
  }

  get #settings() {
    const rule = byId("modern").checked ? "modern" : "classic";
    return { ...this.#size.value, rule, no_guess: byId("no-guess").checked };
  }

  #tell() {
    const differs = JSON.stringify(this.#settings) !== this.#shown;
    byId("pending").textContent = differs ? "Your changes wait for New game." : "";
  }
}
