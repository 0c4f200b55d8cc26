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
      const index = this.#list.selectedIndex;
      this.#list.selectedIndex = 0;
      if (index > 0) chosen(this.#entries[index]);
    };
    this.#show();
  }

  get current() {
    return this.#entries[0];
  }

  /** Make `entry` the current game. Another tab may have added games, or gone further in this. */
  put(entry) {
    const progress = ({ game }) => game.moves.length;
    const others = [...this.#entries, ...entriesIn(recallShared("games"))]
      .filter((each) => progress(each) > (each.id === entry.id ? progress(entry) : 0))
      .sort((one, other) => progress(other) - progress(one))
      .filter(({ id }, index, all) => index === all.findIndex((each) => each.id === id))
      .sort((one, other) => other.at - one.at);
    this.#entries = [{ ...entry, at: Date.now() }, ...others].slice(0, MOST_GAMES);
    keep("games", this.#entries);
    this.#show();
  }

  #show() {
    const option = ({ game, state, seconds }) =>
      new Option(`${sizeName(game)}: ${STATES[state] ?? "unfinished"}, ${clockTime(seconds)}`);
    const earlier = this.#entries.slice(1).map(option);
    this.#list.replaceChildren(new Option("Earlier games"), ...earlier);
    this.#list.disabled = earlier.length === 0;
  }
}
