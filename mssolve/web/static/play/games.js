// The games that were played, in any tab, so that starting one never loses another.
// Each is `{id, at, played, game, deal, state, seconds}`. `game` is the solver's record of it, and
// `deal` stands for its layout. It was last on show `at` one time, and last `played` at another.
// The first is this tab's.

import { byId } from "../dom.js";
import { isPlain } from "../position.js";
import { keep, recall, recallShared } from "../store.js";
import { clockTime } from "./clock.js";

const MOST_GAMES = 20;

const entriesIn = (saved) =>
  Array.isArray(saved) ? saved.filter((entry) => entry?.game?.moves) : [];

const progress = ({ game }) => game.moves.length;

const latestFirst = (one, other) => other.at - one.at;

const goesOnFrom = (one, other) =>
  String(one.game.moves.slice(0, progress(other))) === String(other.game.moves);

/** Whether `one` has every move of `other`. Two tabs may take the same game different ways. */
const holds = (one, other) => one.id === other.id && goesOnFrom(one, other);

/** As `holds`, or `other` is a copy with no move of its own, such as Play on makes. */
const repeats = (one, other) =>
  (one.id === other.id || (one.deal && one.deal === other.deal)) && goesOnFrom(one, other);

const furthestFirst = (one, other) => progress(other) - progress(one) || latestFirst(one, other);

const eachOnce = (entries, isSame) =>
  entries
    .toSorted(furthestFirst)
    .filter((each, index, all) => index === all.findIndex((other) => isSame(other, each)))
    .sort(latestFirst);

export const dateOf = ({ at, played = at }) =>
  new Date(played).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const isOver = ({ state }) => state === "won" || state === "lost";

export class Games {
  #entries = entriesIn(recall("games"));
  #list = byId("earlier");
  #listed = [];

  /** Calls `chosen(entry)` when an earlier game is picked from the list. */
  constructor(chosen) {
    this.#list.onchange = () => {
      const entry = this.#listed[this.#list.selectedIndex - 1];
      this.#list.selectedIndex = 0;
      if (entry) chosen(entry);
    };
    window.addEventListener("storage", () => this.#show());
    this.#show();
  }

  /** This tab's game, as far as any tab has taken it. */
  get current() {
    const [own] = this.#entries;
    return this.#merged(own).find((each) => !own || holds(each, own));
  }

  /** Those that can be reviewed, the latest first. */
  get finished() {
    return eachOnce(this.#merged(), repeats).filter((each) => isOver(each) && isPlain(each.game));
  }

  /** Make `entry` this tab's game. */
  put(entry) {
    const all = this.#merged(entry).slice(0, MOST_GAMES);
    this.#entries = [entry, ...all.filter((each) => each !== entry)];
    keep("games", this.#entries, all);
    this.#show();
  }

  /** Each game once, at its furthest. Of those with no move, only `entry` is worth keeping. */
  #merged(entry) {
    const played = [...this.#entries, ...entriesIn(recallShared("games"))].filter(progress);
    return eachOnce(entry ? [entry, ...played] : played, holds);
  }

  #show() {
    const name = ({ rows, cols, mines, shape, wrap, level }) =>
      level
        ? `Level with ${mines} mines`
        : [`${rows}x${cols}/${mines}`, wrap && "wrapping", shape].filter(Boolean).join(" ");
    const label = (entry) => {
      const outcome = `${isOver(entry) ? entry.state : "unfinished"}, ${clockTime(entry.seconds)}`;
      return `${dateOf(entry)} · ${name(entry.game)}: ${outcome}`;
    };
    const { current } = this;
    const all = eachOnce(this.#merged(), repeats);
    this.#listed = all.filter((each) => !current || !repeats(current, each));
    const options = this.#listed.map((entry) => new Option(label(entry)));
    this.#list.replaceChildren(new Option("Earlier games"), ...options);
    this.#list.disabled = options.length === 0;
  }
}
