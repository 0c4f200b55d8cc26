// The games that were played, latest first, so that starting one never loses another.
// Each is `{id, at, game, state, seconds}`, where `game` is the server's record of it.

import { byId } from "../dom.js";
import { keep, recall, recallShared } from "../store.js";
import { clockTime, sizeName } from "../words.js";

const MOST_GAMES = 20;
const STATES = { won: "won", lost: "lost" };

const entriesIn = (saved) =>
  Array.isArray(saved) ? saved.filter((entry) => entry?.game?.moves) : [];

export class Games {
  #entries = entriesIn(recall("games"));
  #list = byId("earlier");

  /** Calls `chosen(entry)` when an earlier game is picked from the list. */
  constructor(chosen) {
    this.#list.onchange = () => {
      const entry = this.#entries.find(({ id }) => id === this.#list.value);
      this.#list.value = "";
      if (entry) chosen(entry);
    };
    this.#show();
  }

  get current() {
    return this.#entries[0];
  }

  /** Make `entry` the current game. Another tab may have added games of its own meanwhile. */
  put(entry) {
    const others = [...this.#entries, ...entriesIn(recallShared("games"))]
      .sort((one, other) => other.at - one.at)
      .filter(({ id }, index, all) => index === all.findIndex((each) => each.id === id))
      .filter(({ id, game }) => id !== entry.id && game.moves.length > 0);
    this.#entries = [{ ...entry, at: Date.now() }, ...others].slice(0, MOST_GAMES);
    keep("games", this.#entries);
    this.#show();
  }

  #show() {
    const option = ({ id, game, state, seconds }) =>
      new Option(`${sizeName(game)}: ${STATES[state] ?? "unfinished"}, ${clockTime(seconds)}`, id);
    const earlier = this.#entries.slice(1).map(option);
    this.#list.replaceChildren(new Option("Earlier games", ""), ...earlier);
    this.#list.disabled = earlier.length === 0;
  }
}
